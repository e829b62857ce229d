// What stands around the story: the author's notes, and a volume's front and back matter.

import { flag, oneOf, text, whole } from "../../../engine/input.ts";
import { operation } from "../../../engine/operation.ts";
import { SIDES } from "../../../story/author-note.ts";
import * as matter from "../matter.ts";
import { notesOn, writeNote } from "../notes.ts";

const chapter = whole("the chapter");
const changing = { actor: "author", effect: "library", mainLineOnly: true } as const;

export const authorNote = operation({
  name: "author-note",
  about: "put a note to your readers before or after a chapter; no model sees it",
  ...changing,
  input: { chapter, side: oneOf("where it stands", SIDES, "side"), text: text("the note; an empty one removes it") },
  run(book, { chapter, side, text }) {
    writeNote(book, chapter, side, text);
    return { chapter, ...notesOn(book.view, chapter) };
  },
});

export const authorNotes = operation({
  name: "author-notes",
  about: "the notes that stand before and after a chapter",
  actor: "author",
  effect: "none",
  input: { chapter },
  run: ({ view }, { chapter }) => ({ chapter, ...notesOn(view, chapter) }),
});

export const listMatter = operation({
  name: "matter",
  about: "the book's front and back matter, and which of it is exported",
  actor: "author",
  effect: "none",
  input: {},
  run: ({ view }) => matter.matterOf(view).map(({ at: _, ...page }) => page),
});

export const addMatter = operation({
  name: "matter add",
  about: "add a page such as a dedication, or replace the one with that title",
  ...changing,
  input: { title: text("its title"), text: text("its text"), back: flag("put it after the story") },
  run(book, { back, ...page }) {
    matter.addMatter(book, { ...page, place: back ? "back" : "front" });
    return listMatter(book);
  },
});

const showing = (isShown: boolean) =>
  operation({
    name: isShown ? "matter show" : "matter hide",
    about: isShown ? "put a page in the exports" : "leave a page out of the exports",
    ...changing,
    input: { page: whole("its number, from `matter`") },
    run(book, { page }) {
      matter.showMatter(book, page, isShown);
      return listMatter(book);
    },
  });

export const showMatter = showing(true);
export const hideMatter = showing(false);

export const nameVolume = operation({
  name: "subtitle",
  about: "give a volume a subtitle, for its title page",
  ...changing,
  input: { volume: whole("the volume").default(1), subtitle: text("its subtitle; an empty one removes it") },
  run(book, { volume, subtitle }) {
    matter.nameVolume(book, volume, subtitle);
    return { volume, subtitle: matter.subtitleOf(book.view, volume) };
  },
});
