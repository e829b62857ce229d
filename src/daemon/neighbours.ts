import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { Neighbours } from "../roles/role.ts";
import { type Book, openBook } from "../store/open.ts";
import { bookFiles } from "../store/shelf.ts";

/** A prompt has room for no more, and a new book on a shelf of a thousand should not open them all. */
const MOST_BOOKS = 24;
const MOST_NAMES = 60;

const born = (path: string): number => statSync(path, { throwIfNoEntry: false })?.birthtimeMs ?? 0;

/** The titles and main names of the newest other books in this one's folder. Those in `open` are not opened again. */
export function neighboursOf({ path }: Book, open: readonly Book[] = []): Neighbours {
  const found: Neighbours = { titles: [], names: [] };
  const others = bookFiles(dirname(path))
    .filter((file) => file !== path)
    .map((file) => ({ file, at: born(file) }))
    .sort((a, b) => a.at - b.at);
  for (const { file } of others.slice(-MOST_BOOKS)) {
    const lent = open.find((each) => each.path === file);
    let other: Book | undefined;
    try {
      other = lent ?? openBook(file);
      const title = other.view.book.field("listing")?.title ?? other.view.book.field("title");
      if (title) found.titles.push(title);
      found.names.push(...other.view.ledger.mainCast(1).map(({ name }) => name));
    } catch {
      // A foreign or damaged file is no neighbour, and no concern of this book's.
    } finally {
      if (!lent) other?.db.close();
    }
  }
  return { titles: found.titles, names: [...new Set(found.names)].slice(-MOST_NAMES) };
}
