import type { View } from "../store/view.ts";
import { contractOf } from "../story/plan.ts";

export interface ChapterText {
  number: number;
  title: string;
  /** As a reader sees it: "Chapter 3: The Ferry". */
  heading: string;
  complete: boolean;
  /** The scenes as one text, with a break between two unless the first runs on. */
  text: string;
  scenes: { number: number; text: string; words: number }[];
}

/** A chapter as far as it is written, or undefined if none of it is. */
export function chapterText(view: View, number: number): ChapterText | undefined {
  const chapter = view.plan.chapter(number);
  const scenes = chapter ? view.manuscript.scenes(chapter.firstScene, chapter.lastScene) : [];
  if (!chapter || scenes.length === 0) return undefined;
  const joint = (after: number) =>
    contractOf(chapter, after)?.runsOn || chapter.runOns?.includes(after) ? "\n\n" : "\n\n* * *\n\n";
  return {
    number,
    title: chapter.title,
    heading: chapter.heading ?? `Chapter ${number}${chapter.title && `: ${chapter.title}`}`,
    complete: scenes.at(-1)?.number === chapter.lastScene,
    text: scenes.map((scene, i) => (i === 0 ? "" : joint(scene.number - 1)) + scene.text).join(""),
    scenes: scenes.map(({ number, text, words }) => ({ number, text, words })),
  };
}
