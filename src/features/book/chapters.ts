import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import type { Scene } from "../../store/manuscript.ts";
import type { View } from "../../store/view.ts";
import { type Chapter, contractOf } from "../../story/plan.ts";
import { oneLine } from "../../text/html.ts";

export interface ChapterText {
  number: number;
  title: string;
  /** As a reader sees it: "Chapter 3: The Ferry". */
  heading: string;
  complete: boolean;
  /** The scenes as one text, with a break between two unless the first runs on. */
  text: string;
  scenes: ChapterScene[];
}

export interface ChapterScene extends Pick<Scene, "id" | "number" | "text" | "words" | "hash" | "origin"> {
  /** A scene break stands before it. */
  afterBreak: boolean;
}

/** What a reader sees in place of a chapter's place: "Chapter 12", or "Interlude". */
export const chapterLabel = ({ kind, ordinal }: Pick<Chapter, "kind" | "ordinal">): string =>
  ordinal === null ? kind.replace(/^./, (letter) => letter.toUpperCase()) : `Chapter ${ordinal}`;

export const headingOf = (chapter: Chapter): string =>
  oneLine(chapter.heading ?? "") || oneLine(`${chapterLabel(chapter)}${chapter.title && `: ${chapter.title}`}`);

/** A chapter as far as it is written, or undefined if none of it is. */
export function chapterText(view: View, number: number): ChapterText | undefined {
  const chapter = view.plan.chapter(number);
  const written = chapter ? view.manuscript.scenes(chapter.firstScene, chapter.lastScene) : [];
  if (!chapter || written.length === 0) return undefined;
  // A place that is kept for a scene that the model is yet to write has no text.
  const told = written.filter(({ text }) => text);
  const runsOn = ({ id, number }: Scene) => contractOf(chapter, number)?.runsOn || chapter.runOns?.includes(id);
  const scenes = told.map(({ id, number, text, words, hash, origin }, i) => {
    const before = told[i - 1];
    return { id, number, text, words, hash, origin, afterBreak: before !== undefined && !runsOn(before) };
  });
  return {
    number,
    title: chapter.title,
    heading: headingOf(chapter),
    complete: written.at(-1)?.number === chapter.lastScene,
    text: scenes.map(({ text, afterBreak }) => (afterBreak ? `* * *\n\n${text}` : text)).join("\n\n"),
    scenes,
  };
}

/** The last chapter that has any text. */
export const lastWritten = (view: View): number => view.plan.chapterAt(view.manuscript.accepted())?.number ?? 0;

/** Only a chapter that is complete, and approved where the book asks for that, is put before readers. */
export const isReady = (view: View, number: number): boolean =>
  (view.plan.chapter(number)?.lastScene ?? Number.POSITIVE_INFINITY) <= view.manuscript.accepted() &&
  view.judgements.isApproved(number);

/** The last of the unbroken run of ready chapters, given that those up to `known` are ready. */
export function readyThrough(view: View, known = 0, most = Number.POSITIVE_INFINITY): number {
  let through = Math.min(known, most);
  while (through < most && isReady(view, through + 1)) through++;
  return through;
}

export const lastChapter = ({ view }: Book): number => lastWritten(view);

export function readChapter(book: Book, number: number): ChapterText {
  const chapter = chapterText(book.view, number);
  if (chapter) return chapter;
  const last = lastChapter(book);
  throw new Fault(
    `There is no chapter ${number}: ${last === 0 ? "none is written yet" : `the book has chapters 1 to ${last}`}.`,
  );
}
