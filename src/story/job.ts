import { digestOf } from "../prose/digest.ts";

/** A unit of work that the book wants done. */
export interface Job<Args = unknown> {
  /** Holds every hard input: when one changes, this is another job, and the old one may not commit. */
  key: string;
  role: string;
  args: Args;
  /** The chapter that its cost is counted under, or 0. */
  chapter: number;
}

/** `subject` is what the job is about, such as "scene-12". It keeps keys and exchange files readable. */
export function job<Args>(
  role: string,
  subject: string,
  chapter: number,
  args: Args,
  ...hardInputs: unknown[]
): Job<Args> {
  return { key: `${subject}-${digestOf([role, args, hardInputs]).slice(0, 6)}`, role, args, chapter };
}

/** Why nothing is happening. */
export interface Wait {
  /** A short wait passes by itself in moments; `run --until-idle` sits through those alone. */
  kind: "short" | "outage" | "ceiling" | "person";
  reason: string;
  /** Milliseconds since the epoch, if known. */
  until?: number;
  /** The command that ends it, if a person can. */
  fix?: string;
}

/** A wait as JSON shows it, with its time in ISO 8601. */
export type ShownWait = Omit<Wait, "until"> & { until?: string };

export const shownWait = ({ until, ...wait }: Wait): ShownWait => ({
  ...wait,
  until: until ? new Date(until).toISOString() : undefined,
});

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
