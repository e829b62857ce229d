import type { Reply, Request } from "../model/port.ts";
import type { View } from "../store/view.ts";
import type { Change } from "../story/events.ts";
import type { Job } from "../story/job.ts";

/** The outside world, as a role meets it. Each step has a name, happens once, and gives the same result after a restart. */
export interface Steps {
  call(step: string, request: Request): Promise<Pick<Reply, "text" | "stop">>;
  /** Reads the book in mid-role. The result must be plain data. */
  look<T>(step: string, read: (view: View) => T): T;
  /** The context window, in tokens, of the model that serves a role, less the room it needs to think. */
  window(role: string): number;
  /** The model that serves a role, or undefined where an optional one is not configured. */
  model(role: string): string | undefined;
  /** How often a person has put this job back in the queue. */
  revivals: number;
}

/** What the other books in the folder have already used. */
export interface Neighbours {
  titles: string[];
  names: string[];
}

export interface Outcome {
  changes: Change[];
  /** Commits the changes, then leaves the job for a person, with this reason. */
  park?: string;
}

/** A kind of job, in two halves. */
export interface Role<Args = unknown, Input = unknown> {
  /** Raise it when `Input` changes shape, so that a job frozen by an older release gathers again. */
  version: number;
  /** Synchronous. Its result is plain data, and is stored when the job is first claimed. */
  gather(view: View, job: Job<Args>, neighbours: () => Neighbours): Input;
  /** Has no database, clock or randomness, so a restart builds the same requests. */
  run(input: Input, steps: Steps): Promise<Outcome>;
}

export const defineRole = <Args, Input>(role: Role<Args, Input>): Role<Args, Input> => role;

/** Thrown when no further call would help. The job parks with this message, and keeps its answers. */
export class Stuck extends Error {}
