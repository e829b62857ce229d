import { rebuildLibrary } from "../daemon/library.ts";
import { lastWritten, readyThrough } from "../library/chapter.ts";
import { editionOf, type Volume, volumesThrough } from "../library/edition.ts";
import { folderOf } from "../library/folder.ts";
import type { Book } from "../store/open.ts";
import { act } from "./act.ts";
import { checkSettings } from "./settings.ts";

export interface Library {
  folder: string;
  /** The book's page, and the shelf's. */
  page: string;
  shelf: string;
  chapters: number;
  /** Chapters that have text, and are unfinished or unapproved or follow one that is. */
  withheld: number;
  volumes: Volume[];
  /** Why the cover lacks its lettering or its art, if it does. */
  problem?: string;
}

/** Writes the whole library. A new size of volume is kept as the book's setting, or the next tick would undo it. */
export async function buildLibrary(book: Book, { volumeChapters }: { volumeChapters?: number } = {}): Promise<Library> {
  const { view } = book;
  if (volumeChapters !== undefined && volumeChapters !== view.book.settings().volumeChapters) {
    act(book, () => [{ type: "settings.changed", settings: checkSettings({ volumeChapters }) }]);
  }
  const covers = await rebuildLibrary(book);
  const { at } = folderOf(book.path);
  const chapters = readyThrough(view);
  return {
    folder: at("."),
    page: at("index.html"),
    shelf: at("../index.html"),
    chapters,
    withheld: lastWritten(view) - chapters,
    volumes: volumesThrough(editionOf(view), chapters),
    problem: covers.find(({ inUse, problem }) => inUse && problem)?.problem,
  };
}
