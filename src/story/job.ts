import type { Remedy } from "../text/remedy.ts";
import type { Ceilings } from "./ceilings.ts";
import type { ChapterId, SceneId } from "./identity.ts";

/** A unit of work that the book wants done. */
export interface Job<Args = unknown> {
  /** Holds every hard input: when one changes, this is another job, and the old one may not commit. */
  key: string;
  /** The name of its kind, such as "scene". It is no model role: that job calls the drafter and several others. */
  role: string;
  args: Args;
  /** The place of the chapter that its cost is counted under, or 0. */
  chapter: number;
  /** The scene that it writes, or reads in. */
  scene?: SceneId;
}

/** Why nothing is happening. */
export interface Wait {
  /** A short wait passes by itself in moments; `run --until-idle` sits through those alone. A retry is a parked job's. */
  kind: "short" | "outage" | "retry" | "batch" | "ceiling" | "person";
  reason: string;
  /** Milliseconds since the epoch, if known. */
  until?: number;
  /** What ends it, in words, if a person can. */
  fix?: string;
  /** The same, where it is one operation. */
  remedy?: Remedy;
  /** The service that is being backed off from, if that is the cause. */
  service?: string;
  /** For a ceiling: its setting as it was stored then. Once that changes, the wait no longer holds. */
  under?: { key: keyof Ceilings; value: number | null; isShelfs: boolean };
}

/** A wait as JSON shows it, with its time in ISO 8601. */
export type ShownWait = Omit<Wait, "until" | "under"> & { until?: string };

export const shownWait = ({ until, under: _, ...wait }: Wait): ShownWait => ({
  ...wait,
  until: until ? new Date(until).toISOString() : undefined,
});

/** A part of a model's reply that could not be used, and that the work went on without. */
export interface Loss {
  /** Its path in the reply, such as "facts.3". Empty for the whole reply. */
  at: string;
  /** As the model gave it, in JSON. */
  entry: string;
  reason: string;
}

/** The attempts at one creative subject. */
export interface Take {
  /** Only rises. */
  number: number;
  /** Takes that policy has ended since a person last stepped in. */
  failures: number;
  /** What the next attempt should know about the last. */
  note: string;
}

export const FIRST_TAKE: Take = { number: 1, failures: 0, note: "" };

/** The subjects under which takes are counted. */
export const takesOf = {
  world: "world",
  arc: (number: number) => `arc-${number}`,
  chapter: (id: ChapterId) => `chapter-${id}`,
  contract: (id: SceneId) => `contract-${id}`,
  scene: (id: SceneId) => `scene-${id}`,
};
