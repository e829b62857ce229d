import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Neighbours } from "../roles/role.ts";
import { type Book, openBook } from "../store/open.ts";

const MOST_NAMES = 60;

/** The titles and main names of the other books in this one's folder. */
export function neighboursOf({ path }: Book): Neighbours {
  const found: Neighbours = { titles: [], names: [] };
  const files = readdirSync(dirname(path)).filter((file) => /\.(?:db|sqlite3?)$/.test(file));
  for (const file of files.sort().map((each) => join(dirname(path), each))) {
    if (file === path) continue;
    let other: Book | undefined;
    try {
      other = openBook(file);
      const title = other.view.book.field("listing")?.title ?? other.view.book.field("title");
      if (title) found.titles.push(title);
      found.names.push(...other.view.ledger.mainCast(1).map(({ name }) => name));
    } catch {
      // A foreign or damaged file is no neighbour, and no concern of this book's.
    } finally {
      other?.db.close();
    }
  }
  return { titles: found.titles, names: [...new Set(found.names)].slice(-MOST_NAMES) };
}
