import type { SpanEdit } from "../prose/edits.ts";
import type { Change } from "./events.ts";
import { job } from "./job.ts";
import { recordKind } from "./records.ts";

/** What the author said of the prose, or did to it. The scene is 0 for a remark on the whole book. */
export interface Lesson {
  scene: number;
  feedback: string;
  edits: SpanEdit[];
}

/** By place in the log. */
export const LESSONS = recordKind<Lesson>("lesson");

export const recordLesson = (position: number, lesson: Lesson): Change =>
  LESSONS.write(String(position), position, lesson);

export const learnFrom = (position: number): Change => ({
  type: "errand.opened",
  job: job("learner", `lesson-${position}`, 0, { position }),
});
