import type { Config } from "../host/config.ts";
import type { Router } from "../models/router.ts";
import { type BookFile, openBookFile } from "../store/open.ts";
import type { View } from "../store/view.ts";
import type { Change } from "../story/events.ts";
import type { Job, Wait } from "../story/job.ts";
import type { Need } from "../story/need.ts";
import type { JobKind } from "./job-kind.ts";
import type { Result } from "./result.ts";

/** What one feature plugs into the engine. The engine knows the story through these alone. */
export interface Feature {
  jobs?: readonly JobKind[];
  /** What stands in the way of work, as the book is now. Its cost must not grow with the book. */
  holds?(view: View): Hold[];
  /** What it has for the inbox. `status` asks, so this too must not cost more in a longer book. */
  needs?(book: Book): Need[];
  /** Throws a Fault if these models must not work on this book. */
  admit?(book: Book, routes: Router): void;
  /**
   * What follows from changes that have just been appended, such as errands, in the same transaction. A job's commit and
   * an author's act both come through here, so neither has to know what comes after it.
   */
  follow?(book: Book, changes: readonly Change[], commit?: { kind: JobKind; routes: Router }): Change[];
  /** What the clock has made due, with no job and no act. An idle worker asks often, so this must cost little. */
  timed?(view: View): Change[];
  /** Brings something outside the book into line with changes that have committed. */
  afterChanges?(book: Book, changes: readonly Change[]): Promise<void>;
  afterTurn?(book: Book, result: Result, config: Config): Promise<void>;
  /** For work that is too dear to do after every change, when a run or a tick has done all that it will. */
  atRest?(book: Book, after: "run" | "tick"): Promise<unknown>;
}

/** Something that keeps some jobs from running. */
export interface Hold {
  /** Without one, it ends when other work does, and is not worth a word. */
  wait?: Wait;
  stops(kind: JobKind, job: Job): boolean;
}

/** Where a book is, or is to be, with the features that work it. */
export interface Site {
  path: string;
  features: readonly Feature[];
  /** Chooses a new book's path by its title, in place of `path`. */
  pathFor?(title: string): string;
}

/** An open book. */
export interface Book extends BookFile, Site {
  /** Hears of each act that is made through this handle, in the act's transaction. */
  onAct?(changes: readonly Change[]): void;
}

export const openBookWith = (features: readonly Feature[], path: string, now?: () => number): Book => ({
  ...openBookFile(path, now),
  features,
});

export const isOnBranch = ({ db }: BookFile): boolean => db !== db.trunk;

export const kindsOf = ({ features }: Book): JobKind[] => features.flatMap(({ jobs = [] }) => jobs);

/** Undefined for an errand that a later release opened. */
export const kindOfJob = (book: Book, job: Job): JobKind | undefined => kindsOf(book).find((kind) => kind.is(job));
