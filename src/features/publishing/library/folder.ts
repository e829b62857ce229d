import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Content, writeWhole } from "../../../host/write-file.ts";
import { digest } from "../../../text/digest.ts";

/**
 * A book's folder is named for its file, which no other book on the shelf can have and a new title does not change.
 * Any name but a plain one gains a digest, so that "A b.db" and "a-b.db" stay apart.
 */
export function folderName(file: string): string {
  const plain = /^([a-z0-9]+(?:[-_][a-z0-9]+)*)\.db$/.exec(file)?.[1];
  const stem = file.toLowerCase().replace(/\.[^.]*$/, "");
  return (
    plain ??
    `${
      stem
        .match(/[a-z0-9]+/g)
        ?.join("-")
        .slice(0, 60) ?? "book"
    }--${digest(file).slice(0, 8)}`
  );
}

/** Undefined for a file that is missing or damaged: the library writes it again. */
export function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** A site within a book's folder that goes no further than some chapter. */
export interface Tier {
  name: "public" | "advance";
  through: number;
}

/** One book's part of the library, or a tier of that. Write to it only while holding the book's lock. */
export function folderOf(bookPath: string, tier?: Tier) {
  const root = join(dirname(bookPath), "library", folderName(basename(bookPath)));
  // A tier is uploaded whole, so what we know of it is kept outside it.
  const at = (path: string) =>
    path.startsWith(".state")
      ? join(root, ".state", tier?.name ?? "", path.slice(".state".length))
      : join(root, tier?.name ?? "", path);
  const has = (path: string) => existsSync(at(path));
  const remove = (path: string) => rmSync(at(path), { force: true });
  const namesIn = (folder: string) => (has(folder) ? readdirSync(at(folder)) : []);
  return {
    bookPath,
    bookFile: basename(bookPath),
    tier,
    at,
    has,
    remove,
    read: <T>(path: string) => readJson<T>(at(path)),
    lockPath(): string {
      mkdirSync(at(".state"), { recursive: true });
      return at(".state/lock");
    },
    /** Leaves alone a file that would not change, so that whatever syncs the library sends only what is new. */
    write(path: string, content: Content): void {
      const bytes = typeof content === "string" ? Buffer.from(content) : content;
      if (bytes instanceof Uint8Array && has(path) && readFileSync(at(path)).equals(bytes)) return;
      writeWhole(at(path), bytes, join(root, ".state/partial"));
    },
    /** The paths of a folder's files that are named as ours are. */
    list: (folder: string, pattern: RegExp): string[] =>
      namesIn(folder).flatMap((name) => (pattern.test(name) ? `${folder}/${name}` : [])),
    /** Removes the files whose number, the first group of `pattern`, is above `last`. Other files are not ours. */
    prune(folder: string, pattern: RegExp, last: number): void {
      for (const name of namesIn(folder)) if (Number(pattern.exec(name)?.[1]) > last) remove(join(folder, name));
    },
  };
}

export type Folder = ReturnType<typeof folderOf>;
