import { dirname, extname, join, resolve } from "node:path";
import type { Book } from "../../engine/feature.ts";
import { asFault, Fault } from "../../host/fault.ts";
import { type Content, writeWhole } from "../../host/write-file.ts";
import { isBook } from "../../store/open.ts";
import { count } from "../../text/figures.ts";
import { type Edition, editionOf, lastWritten, readyThrough, volumeAt, volumeOf } from "../book/index.ts";
import { coverOf, designOf, drawCover } from "../covers/index.ts";
import { type Copy, copyOf, type Extent } from "./copy/copy.ts";
import { sourceOf } from "./library/keep.ts";
import { type Strictness, type Unsound, unsoundIn } from "./unsound.ts";

export interface ExportOptions extends Strictness {
  /** One volume, in place of the whole serial. */
  volume?: number;
  /** A range, "12-20", or one chapter. */
  chapters?: string;
  /** In place of the book's setting, for this file alone. */
  volumeChapters?: number;
  /** Leave out chapters that are unfinished or unapproved. */
  ready?: boolean;
}

export interface Exported {
  path: string;
  chapters: number;
  /** Why the cover lacks its lettering or its art, if it does. */
  problem?: string;
  /** What still blocks in its text. A draft is expected to have faults, so only `ready` or `strict` looks. */
  blocking: Unsound[];
}

const FORMATS: Record<string, () => Promise<(copy: Copy, cover: Uint8Array) => Content>> = {
  ".md": async () => (await import("./copy/markdown.ts")).markdownCopy,
  ".html": async () => (await import("./copy/page.ts")).htmlCopy,
  ".epub": async () => (await import("./copy/epub.ts")).epubCopy,
  ".docx": async () => (await import("./copy/word.ts")).wordCopy,
  ".txt": async () => (await import("./copy/text.ts")).textCopy,
};

function rangeIn(typed: string, through: number): Extent {
  const [, first, last = first] = (/^ *(\d+) *(?:[-–] *(\d+) *)?$/.exec(typed) ?? []).map((each) =>
    each ? Number(each) : undefined,
  );
  if (!first || !last || last < first) throw new Fault("Give --chapters as a number or a rising range, such as 12-20.");
  if (last > through)
    throw new Fault(`There is no chapter ${last} to export: the last is ${through}. Correct --chapters.`);
  return { first, last };
}

function extentOf({ view }: Book, edition: Edition, { volume, chapters, ready }: ExportOptions): Extent {
  const through = ready ? readyThrough(view) : lastWritten(view);
  if (through === 0) {
    const fix = lastWritten(view) > 0 ? "Leave out --ready to export the draft." : "`serialist run` writes the first.";
    throw new Fault(`No chapter is ${ready ? "complete and approved" : "written"} yet. ${fix}`);
  }
  if (chapters !== undefined && volume !== undefined) throw new Fault("Give --chapters or --volume, and not both.");
  if (chapters !== undefined) return rangeIn(chapters, through);
  if (volume === undefined) return through;
  const last = volumeOf(edition, through);
  if (volume > last) throw new Fault(`There is no volume ${volume}: the book has ${count(last, "volume")} so far.`);
  const found = volumeAt(edition, volume, through);
  return { ...found, inProgress: found.inProgress || found.last > view.manuscript.completeChapters() };
}

/** Writes the book as one file, in the format that the path's ending names. */
export async function exportBook(book: Book, path: string, options: ExportOptions = {}): Promise<Exported> {
  const extension = extname(path).toLowerCase();
  const format = await FORMATS[extension]?.();
  if (!format) throw new Fault(`Cannot export to ${path}. End its name in .md, .html, .epub, .docx or .txt.`);
  if (isBook(resolve(path))) throw new Fault(`${path} is a book, and was left as it is. Choose another path.`);
  const source = sourceOf(book);
  const edition = editionOf(book.view, options.volumeChapters);
  const cover = extension === ".epub" ? coverOf(book.view, options.volume ?? 0) : undefined;
  const fonts = join(dirname(book.path), "fonts");
  const drawn = cover && (await drawCover(designOf(source, edition, cover, fonts), "fullCover"));
  return book.db.read(() => {
    const extent = extentOf(book, edition, options);
    const { first, last } = typeof extent === "number" ? { first: 1, last: extent } : extent;
    const blocking = options.ready || options.strict ? unsoundIn(book.view, first, last, options) : [];
    try {
      writeWhole(path, format(copyOf(source, edition, extent, cover?.art.by), drawn?.image ?? new Uint8Array()));
    } catch (error) {
      // The machine would name the partial file, which the author never asked for.
      throw asFault(Object.assign(error as Error, { path })) ?? error;
    }
    return { path, chapters: last - first + 1, problem: drawn?.problem, blocking };
  });
}
