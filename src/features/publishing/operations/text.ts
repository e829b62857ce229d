import { flag, oneOf, text, whole } from "../../../engine/input.ts";
import { operation, siteOperation } from "../../../engine/operation.ts";
import { Fault } from "../../../host/fault.ts";
import * as downloads from "../downloads.ts";
import * as exporting from "../export.ts";
import * as library from "../library/build.ts";
import { pasteOf } from "../library/paste.ts";
import * as markup from "../markup/scene-html.ts";
import { subtitleOf } from "../matter.ts";
import { notedChapter } from "../notes.ts";
import * as releasing from "../release.ts";

const strict = flag("refuse if the text has an open blocking finding");

const extent = {
  volume: whole("only this volume").optional(),
  volumeChapters: whole("chapters in a volume, for this file", 1, 10_000).optional(),
  chapters: text("only these chapters, such as 12-20", "a-b").optional(),
  ready: flag("leave out chapters that are unfinished or unapproved"),
  strict,
};

export const exportBook = operation({
  name: "export",
  about: "write the book as one .md, .html, .epub, .docx or .txt file",
  actor: "author",
  effect: "none",
  input: { file: text("where to write it; its ending names the format"), ...extent },
  run: (book, { file, ...options }) => exporting.exportBook(book, file, options),
});

export const download = operation({
  name: "download",
  about: "the bytes of an export, and a name for them",
  actor: "author",
  effect: "none",
  input: { format: oneOf("the format", ["epub", "docx", "html", "md", "txt"], "format"), ...extent },
  run: (book, { format, ...options }) => downloads.exportBytes(book, format, options),
});

export const publishable = operation({
  name: "publishable",
  about: "how many volumes have text, and whether an image model is set up to paint covers",
  actor: "author",
  effect: "none",
  input: {},
  run: (book, _, { worker }) => ({
    volumes: downloads.volumeCount(book),
    hasArtist: downloads.hasArtist(book, worker),
    subtitles: Array.from({ length: downloads.volumeCount(book) }, (_, i) => subtitleOf(book.view, i + 1)),
  }),
});

export const buildLibrary = operation({
  name: "library",
  about: "write the reading site, EPUBs, paste-ready chapters and release pack",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: { volumeChapters: whole("chapters in a volume, from now on", 1, 10_000).optional() },
  run: library.buildLibrary,
});

export const release = operation({
  name: "release",
  about: "mark chapters as published, so that nothing changes them without --force",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: {
    through: whole("the last chapter to release", 0, undefined, "chapter"),
    force: flag("take back the release of later chapters"),
    strict,
  },
  run: (book, input) => releasing.release(book, input.through, input),
});

export const proseHtml = siteOperation({
  name: "prose-html",
  about: "story text as the HTML that the library would show",
  actor: "author",
  effect: "none",
  input: { text: text("the text") },
  run: (_, input) => markup.sceneHtml(input.text),
});

export const paste = operation({
  name: "paste",
  about: "a chapter and its notes, ready for a serial site's editor",
  actor: "author",
  effect: "none",
  input: { chapter: whole("the chapter") },
  run({ view }, { chapter }) {
    const noted = notedChapter(view, chapter);
    if (!noted) throw new Fault(`Chapter ${chapter} is not written.`);
    return pasteOf(noted);
  },
});
