import { Fault } from "../host/fault.ts";
import { type ChapterText, chapterText, lastWritten } from "../library/chapter.ts";
import type { Book } from "../store/open.ts";

export const lastChapter = ({ view }: Book): number => lastWritten(view);

export function readChapter(book: Book, number: number): ChapterText {
  const chapter = chapterText(book.view, number);
  if (chapter) return chapter;
  const last = lastChapter(book);
  throw new Fault(
    `There is no chapter ${number}: ${last === 0 ? "none is written yet" : `the book has chapters 1 to ${last}`}.`,
  );
}
