import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Fault } from "../../host/fault.ts";
import { openBookFile } from "../../store/open.ts";
import { slug } from "../../text/words.ts";
import { requireFolder, shelfFiles } from "./shelf.ts";

/** The books within a console's reach. They are named by file, and a name that is not among them leads nowhere. */
export interface Desk {
  /** The folder, or undefined for a desk of one book. */
  shelf?: string;
  /** Where its one book is or is to be. On a shelf, where one might be. */
  path: string;
  paths(): string[];
  /** A free path for a new book, named after some words about it. */
  placeFor(words: string): string;
}

const NAME_WORDS = 5;

export function deskOfShelf(given: string): Desk {
  const shelf = requireFolder(given);
  return {
    shelf,
    path: join(shelf, "book.db"),
    paths: () => shelfFiles(shelf),
    placeFor(words) {
      const name = slug(words).split("-").slice(0, NAME_WORDS).join("-") || "book";
      for (let n = 1; ; n++) {
        const path = join(shelf, `${name}${n > 1 ? `-${n}` : ""}.db`);
        if (!existsSync(path)) return path;
      }
    },
  };
}

/** The book need not exist yet. If there is a file, it must be a book. */
export function deskOfBook(given: string): Desk {
  const path = resolve(given);
  if (existsSync(path)) openBookFile(given).db.close();
  else if (!existsSync(dirname(path))) throw new Fault(`There is no folder ${dirname(given)}. Check --database.`);
  return {
    path,
    paths: () => (existsSync(path) ? [path] : []),
    placeFor() {
      if (!existsSync(path)) return path;
      throw new Fault(`${basename(path)} already holds a book. For several, run \`serialist web --shelf DIR\`.`);
    },
  };
}
