import * as z from "zod";
import { type ChapterId, issuer, type LastIds, type SceneId } from "./identity.ts";
import { spare, type Worth } from "./spare.ts";

/** Text that a model must really supply. */
export const prose = (about: string) => z.string().trim().min(1).describe(about);
export const optionalProse = (about: string) => spare("cheap", z.string().trim().describe(`${about} Or "".`));
export const list = (about: string, worth: Worth = "dear") =>
  spare(worth, z.array(z.string().trim().min(1)).describe(about));

export const PRESSURES = ["raise", "hold", "lower"] as const;

export const seriesSchema = z.object({
  question: prose("The question that the whole serial asks."),
  opposition: prose("Who or what stands against the answer, and why it will not simply lose."),
  destination: prose("Where the story is bound in the end."),
  peaks: list("The emotional peaks of this volume and the next, in order."),
});
export type Series = z.infer<typeof seriesSchema>;

/** A chapter's length, against the others of its arc. */
export const LENGTHS = { short: 0.7, usual: 1, long: 1.3 };
export const lengthSchema = z.enum(["short", "usual", "long"]);

export const outlinedChapterSchema = z.object({
  events: prose("What happens, and the choice that it turns on, in two to four firm sentences."),
  pressure: z.enum(PRESSURES),
  length: lengthSchema.optional(),
});

export const outlineSchema = z.object({
  title: prose("The arc's title."),
  question: prose("The arc's own question."),
  answer: prose("How its last chapter answers that question."),
  cost: prose("What the answer costs, and whom."),
  advance: prose("How it moves the series plan."),
  chapters: z.array(outlinedChapterSchema),
});
export type Outline = z.infer<typeof outlineSchema>;

/** Where an arc lies in the book. Code decides this, never a model. */
export interface ArcLayout {
  number: number;
  firstChapter: number;
  firstScene: number;
  /** Scenes in each of its chapters. */
  sizes: number[];
}

/** An arc as it is stored. It knows what it holds and not where it lies, so a change to one arc leaves the others be. */
export interface ArcPlan {
  /** An imported arc has none, and neither has one that is waiting to be planned again. */
  outline: Outline | null;
  /** With the scenes that are not yet written. An arc whose chapters were all deleted keeps its number, and has none. */
  chapters: { id: ChapterId; scenes: SceneId[] }[];
}

export interface Arc extends ArcLayout, ArcPlan {}

export const contractSchema = z.object({
  viewpoint: prose("The id of the viewpoint character."),
  cast: list("Ids of the other characters present."),
  setting: prose("Where and when, and how long after the scene before."),
  involves: list("Ids of the places, items, factions and rules that matter here.", "cheap"),
  opposition: prose("Who or what resists the viewpoint character, and what it wants."),
  beats: list("Two to five things that happen on the page, in order, each saying what causes it."),
  mustChange: list("One or two things that are different when the scene ends."),
  mustNotChange: list("What has to be left as it is, for later scenes' sake. May be empty."),
  learns: list(
    "Facts from earlier pages that the viewpoint is told or finds out here, in full. Usually empty.",
    "cheap",
  ),
  tested: prose("What is put to the test, and by what: a skill, a plan, a belief, a bond or someone's contradiction."),
  turn: prose("What turns the scene, and through whose doing."),
  reveals: list("Ids of secrets that this scene may bring into the open. Usually empty."),
  shows: list("Ids of secrets whose surface this scene shows, unexplained. Usually empty.", "cheap"),
  plants: list("New promises to the reader, each as the question it raises. Usually empty."),
  pays: list("Ids of open promises that this scene pays off."),
  shift: prose("The viewpoint character's emotional shift: from what, to what."),
  question: prose("What the reader is left wondering."),
  exit: prose("Where everyone and everything stands at the last line."),
  type: z.enum([
    "action",
    "confrontation",
    "discovery",
    "negotiation",
    "intimacy",
    "work",
    "comedy",
    "aftermath",
    "travel",
  ]),
  pressure: z.enum(PRESSURES),
  incident: z.enum(["small", "medium", "large"]),
  runsOn: z.boolean().describe("True if the next scene continues this one with no break in time."),
  lookups: list("Earlier moments that the scene retells or quotes, each as a search phrase. Often empty.", "cheap"),
  preferences: list("Ids of the author's preferences that bear on this scene, if any are shown.", "cheap"),
  direction: optionalProse("One note to the writer on how to play it."),
  words: z.int().describe("Its length. The chapter's scenes should differ."),
});
/** A contract of format 1 has no `learns`. */
export const storedContractSchema = () => contractSchema.partial({ learns: true });
export type Contract = z.infer<ReturnType<typeof storedContractSchema>> & {
  /** What an author's note made different in the story, after later plans had been laid on the old version. */
  changed?: string;
  /** What its writer is to do in place of the book's habits. */
  advice?: string[];
};

export const hookSchema = z.object({
  kind: z.enum(["danger", "revelation", "decision", "arrival", "reversal", "question", "promise", "quiet"]),
  strength: z.enum(["soft", "firm", "hard"]),
  text: prose("What the chapter closes on."),
});

export interface ChapterLayout {
  number: number;
  arc: number;
  firstScene: number;
  lastScene: number;
}

export const CHAPTER_KINDS = ["chapter", "interlude", "prologue", "epilogue"] as const;

/** A chapter as it is stored. */
export interface ChapterPlan {
  /** Only a "chapter" uses up a number. */
  kind: (typeof CHAPTER_KINDS)[number];
  title: string;
  shape: string;
  hook: z.infer<typeof hookSchema> | null;
  /** By position. Null for a scene that the author wrote. One past the end is the author's too, or still to be planned. */
  contracts: (Contract | null)[];
  /** Of the scenes with no contract: those that the next continues with no break. */
  runOns?: SceneId[];
  /** Of an imported chapter: its heading as the author wrote it, such as "Prologue" or "Book II, Chapter 4". */
  heading?: string;
  /** Of an imported chapter: how many numbers its author's count passes over before it. */
  skips?: number;
  /** The author gave the title, so no planner changes it. */
  retitled?: true;
}

export interface Chapter extends ChapterLayout, ChapterPlan {
  id: ChapterId;
  /** The number that a reader sees, if its kind has one. */
  ordinal: number | null;
}

/** A constraint or veto, in the operator's exact words. */
export interface Lock {
  id: string;
  kind: "constraint" | "veto";
  text: string;
  from: number;
  through: number | null;
  plannerOnly: boolean;
}

/** One step of plan history sets some of these. A null plan removes the entry. */
export type PlanChange =
  | { slot: "series"; id: 0; plan: Series | null }
  | { slot: "arc"; id: number; plan: ArcPlan | null }
  | { slot: "chapter"; id: ChapterId; plan: ChapterPlan | null }
  | { slot: "lock"; id: string; plan: Lock | null };

export const arcEntry = ({ number, outline, chapters }: ArcPlan & { number: number }): PlanChange => ({
  slot: "arc",
  id: number,
  plan: { outline, chapters },
});

export function chapterEntry(chapter: ChapterPlan & { id: ChapterId }): PlanChange {
  const { id, kind, title, shape, hook, contracts, runOns, heading, skips, retitled } = chapter;
  const authors = {
    ...(runOns?.length && { runOns }),
    ...(heading && { heading }),
    ...(skips && { skips }),
    ...(retitled && { retitled }),
  };
  return { slot: "chapter", id, plan: { kind, title, shape, hook, contracts, ...authors } };
}

/** Chapters of these sizes, with new ids. */
export function newChapters(sizes: readonly number[], last: LastIds): ArcPlan["chapters"] {
  const issue = issuer(last);
  return sizes.map((size) => ({ id: issue.chapter(), scenes: Array.from({ length: size }, issue.scene) }));
}

export const lastChapterOf = (arc: ArcLayout): number => arc.firstChapter + arc.sizes.length - 1;

export const lastSceneOf = (arc: ArcLayout): number => arc.sizes.reduce((sum, size) => sum + size, arc.firstScene - 1);

export function chaptersOf(arc: ArcLayout): ChapterLayout[] {
  let next = arc.firstScene;
  return arc.sizes.map((size, i) => {
    next += size;
    return { number: arc.firstChapter + i, arc: arc.number, firstScene: next - size, lastScene: next - 1 };
  });
}

export const contractOf = (chapter: Chapter, scene: number): Contract | undefined =>
  chapter.contracts[scene - chapter.firstScene] ?? undefined;

export const locksOn = (locks: readonly Lock[], first: number, last = first): Lock[] =>
  locks.filter((lock) => lock.from <= last && first <= (lock.through ?? first));
