import * as z from "zod";
import { ceilingsSchema } from "./ceilings.ts";
import { SCHEDULE_FORM, scheduleIn } from "./schedule.ts";

const text = (about: string, initial = "") => z.string().trim().max(2000).default(initial).describe(about);
const count = (about: string, initial: number, least: number, most: number) =>
  z.int().min(least).max(most).default(initial).describe(about);
const limit = (about: string) => z.int().min(0).nullable().default(null).describe(about);
const toggle = (about: string, initial = false) => z.boolean().default(initial).describe(about);

/** What shapes the story and its budget. It lives in the book, so that a cron line is just `tick`. */
export const settingsSchema = z.object({
  audience: text("Who the book is for. The listing fills it in if it is empty."),
  genre: text("The genre. The listing fills it in if it is empty."),
  tone: text("The tone. The listing fills it in if it is empty."),
  contentLimits: text("What the book must not show."),
  language: text("The language of the prose. The listing fills it in if it is empty."),
  person: text("Grammatical person, such as first or close third. The listing fills it in if it is empty."),
  tense: text("Past or present. The listing fills it in if it is empty."),
  penName: text("The author's name on covers and in EPUBs."),
  refrains: z.array(z.string().min(1)).default([]).describe("Passages that may recur word for word."),

  sceneWords: count("Words in an average scene.", 900, 100, 5000),
  chapterScenes: count("Scenes in a chapter.", 4, 1, 12),
  arcChapters: count("Chapters in an arc.", 6, 1, 20),
  volumeChapters: count("Chapters in a packaged volume.", 50, 1, 10_000),
  continuous: toggle("Go on arc after arc, without `extend`."),
  maxOpenPromises: count("Promises that may stand open at once.", 10, 1, 50),

  scenesPerCall: count("The most scenes of a chapter that are drafted in one call, and examined in one.", 4, 1, 12),
  growthChapters: count("Chapters after which the world grows, if nothing calls for it sooner.", 3, 1, 20),
  contextTokens: count("The budget of a drafter's prompt.", 16_000, 2000, 500_000),
  ledger: z
    .enum(["off", "advisory", "required"])
    .default("required")
    .describe("Whether facts are extracted, and whether breaking one blocks a scene."),
  unmendable: z
    .enum(["park", "accept"])
    .default("park")
    .describe("What becomes of a scene that only a model's judgement still stands against."),
  disagreements: z
    .enum(["ask", "page"])
    .default("ask")
    .describe("Where the outline or the bible disagrees with the text: wait for the author, or let the page stand."),
  readThrough: toggle("Read each arc whole when it closes, for contradictions, habits and debts.", true),
  scout: toggle("Search the book for evidence before each draft."),
  stage: toggle("Let each character propose an action before each draft."),
  polish: toggle("Give each draft an editor's polish."),
  tellsPass: toggle("Patch machine-prose tells that stand above their human rate."),

  approval: z.enum(["never", "chapter", "scene"]).default("never").describe("What waits for the author's approval."),
  backlog: limit("Chapters that may be written ahead of the last release."),
  chaptersPerDay: limit("Chapters that may be finished in a UTC day."),
  cascadeScenes: count("Later scenes that one change may have rechecked.", 50, 0, 100_000),
  learn: toggle("Propose preferences from the author's feedback and edits."),
  readers: toggle("Ask the steering readers at each chapter's end."),
  auditImports: toggle("Audit imported scenes as they are read, at about five times the cost."),

  advanceChapters: limit("Keep a public site of the released chapters, and an advance one with so many more."),
  releaseSchedule: z
    .string()
    .trim()
    .max(200)
    .overwrite((given) => (/^(?:none|off)$/i.test(given) ? "" : given))
    .refine((given) => given === "" || scheduleIn(given) !== undefined, SCHEDULE_FORM)
    .default("")
    .describe('When to release the next finished chapter, such as "Mon Thu 18:00 Europe/London".'),
  copyright: text("The words of the copyright page, in place of the year and the pen name."),
  aiStatement: z
    .enum(["front", "copyright", "back"])
    .default("front")
    .describe("Where an export has its statement of AI authorship."),
  library: toggle("Keep the library folder beside the book current.", true),

  ...ceilingsSchema.shape,
});

export type Settings = z.infer<typeof settingsSchema>;

/** A setting's name as an operator types it. */
export const settingName = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The most scenes that one call drafts. Approving scenes, the scout and the stage each need the last one settled. */
export const scenesAtOnce = ({ scenesPerCall, chapterScenes, approval, scout, stage }: Settings): number =>
  approval === "scene" || scout || stage ? 1 : Math.min(scenesPerCall, chapterScenes);

/** The most of an imported manuscript that one call reads. */
export const STRETCH = { words: 9000, scenes: 12 };
