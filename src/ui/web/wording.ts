// The console's words for what the rest of the product names as a terminal does.

import { settingsSchema } from "../../story/settings.ts";
import { spaced } from "./parts.ts";

const LABELS: Record<string, string> = {
  maxUsd: "Dollars in all",
  maxUsdPerDay: "Dollars a day",
  maxCallsPerDay: "Calls a day",
  maxTokensPerDay: "Tokens a day",
  chaptersPerDay: "Chapters a day",
  sceneWords: "Words in a scene",
  chapterScenes: "Scenes in a chapter",
  arcChapters: "Chapters in an arc",
  volumeChapters: "Chapters in a volume",
  maxOpenPromises: "Open promises",
  scenesPerCall: "Scenes to a call",
  growthChapters: "Chapters between growths",
  contextTokens: "Prompt size",
  cascadeScenes: "Scenes to recheck",
  aiStatement: "AI statement",
  unmendable: "A scene that cannot be mended",
  learn: "Learn from my edits",
};

const keyOf = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** For "max-usd" or "maxUsd". */
export const settingLabel = (name: string): string =>
  LABELS[keyOf(name)] ?? spaced(name).replace(/^./, (first) => first.toUpperCase());

const FOR_A_TERMINAL = /`[^`]*`|\bserialist [a-z]|(?<![\w-])--[a-z]|\{ input =/;
const SUBJECT = /(?<=A proposal for )[a-z-]+\d+/;
const SETTING = /\b[a-z]+(?:-[a-z]+){1,3}\b/g;

/** A message without its advice for a terminal. Its first sentence is the cause, and always stays. */
export function plainly(message: string): string {
  const [cause = "", ...rest] = message.split(/(?<=[.?!]"?) (?=[A-Z`-])/);
  const kept = [
    cause.replace(/(?<![\w-])--([a-z-]+)/g, (_, flag) => `“${spaced(flag)}”`).replaceAll("`", ""),
    ...rest.filter((each) => !FOR_A_TERMINAL.test(each)),
  ];
  return kept
    .join(" ")
    .replace(SUBJECT, spaced)
    .replace(SETTING, (name) => (keyOf(name) in settingsSchema.shape ? `“${settingLabel(name)}”` : name));
}

const STEPS: Record<string, string> = {
  listing: "Writing the listing",
  architect: "Building the world",
  growth: "Bringing the world up to date",
  director: "Outlining the arc",
  planner: "Planning the chapter",
  scene: "Writing a scene",
  summary: "Summarising",
  intake: "Reading your text",
  reread: "Reading your text",
  recheck: "Rechecking a scene",
  sweep: "Finding what a change touches",
  rewrite: "Rewriting a scene",
  interpreter: "Reading your direction",
  "read-through": "Reading the arc through",
  cover: "Painting a cover",
  doctor: "Testing the connection",
};

/** What a kind of job does. */
export const stepLabel = (role: string): string => STEPS[role] ?? settingLabel(role);

interface Said {
  predicate: string;
  /** As an author would call it. */
  object: string;
  speaker?: string | null;
}

/** These say all in their value. Their object is only a key that tells one from another. */
const KEYED: Record<string, string> = {
  past: "",
  did: "",
  said: "says",
  location: "is at",
  life: "is",
  promise: "",
  reader: "the reader:",
  shown: "shown through",
  said_to_be: "is said to be",
};

/** The words that lead up to a fact's value, such as "owes Ibby". */
export function factLead({ predicate, object, speaker }: Said): string {
  if (speaker) return `${speaker} says`;
  if (predicate === "detail") return `${object}:`;
  if (predicate === "stance") return `— ${object}`;
  if (predicate === "told_to") return `— ${object} learns:`;
  if (predicate.startsWith("time")) return "time:";
  return Object.hasOwn(KEYED, predicate)
    ? (KEYED[predicate] ?? "")
    : `${spaced(predicate)} ${object}`.trim().concat(":");
}
