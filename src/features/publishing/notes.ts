import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import type { View } from "../../store/view.ts";
import { AUTHOR_NOTES, noteKey, notesWritten, SIDES, type Side } from "../../story/author-note.ts";
import { figure } from "../../text/figures.ts";
import { normalize } from "../../text/words.ts";
import { type ChapterText, chapterText } from "../book/index.ts";

export type Notes = Record<Side, string>;

/** A chapter as its readers get it. */
export type Noted = ChapterText & { notes: Notes };

const LONGEST_NOTE = 20_000;

export function notesOn({ plan, records }: View, chapter: number): Notes {
  const id = plan.chapter(chapter)?.id;
  const [before = "", after = ""] = SIDES.map((side) => id && records.get(AUTHOR_NOTES, noteKey(id, side)));
  return { before, after };
}

export function notedChapter(view: View, number: number): Noted | undefined {
  const chapter = chapterText(view, number);
  return chapter && { ...chapter, notes: notesOn(view, number) };
}

/** An empty text removes the note. A note is no part of the story, so a released chapter may have one. */
export function writeNote(book: Book, chapter: number, side: Side, typed: string): void {
  const text = normalize(typed);
  if (text.length > LONGEST_NOTE) throw new Fault(`The note is over ${figure(LONGEST_NOTE)} characters. Shorten it.`);
  act(book, () => {
    const id = book.view.plan.chapter(chapter)?.id;
    if (!id) throw new Fault(`Chapter ${chapter} is not planned yet, so it can have no note. Give an earlier chapter.`);
    return notesOn(book.view, chapter)[side] === text ? [] : notesWritten(id, { [side]: text });
  });
}
