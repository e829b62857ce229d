import { openJobs } from "../jobs/queue.ts";
import type { Book } from "../store/open.ts";

/** The dollars that calls in flight hold at their worst case. Usage counts them, and will get most of them back. */
export function heldUsd({ db, view }: Book): number {
  const calls = openJobs(db).flatMap(({ key, state }) => (state === "running" ? view.calls.ofJob(key) : []));
  return calls.reduce((sum, { state, micro_usd }) => sum + (state === "reserved" ? (micro_usd ?? 0) : 0), 0) / 1e6;
}
