import type { Status } from "./status.ts";

export type Standing = "paused" | "needs you" | "writing" | "waiting" | "ready" | "complete";

/** A book's status in a word. */
export function standing({ paused, jobs, waiting }: Status): Standing {
  if (paused) return "paused";
  if (jobs.running > 0) return "writing";
  if (waiting.some(({ kind }) => kind === "person")) return "needs you";
  if (waiting.length > 0) return "waiting";
  return jobs.queued > 0 ? "ready" : "complete";
}
