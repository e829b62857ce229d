import { Fault } from "../host/fault.ts";
import { type JobState, listJobs, openJobs, requeue } from "../jobs/queue.ts";
import type { Book } from "../store/open.ts";
import { act } from "./act.ts";

export const JOB_STATES: readonly JobState[] = ["queued", "running", "parked", "done", "dropped"];

/** The latest jobs, oldest first. */
export function jobs({ db }: Book, state?: JobState, limit = 200) {
  return listJobs(db, state, limit)
    .reverse()
    .map(({ key, role, state: status, chapter, wait, crashes }) => ({
      id: key,
      role,
      status,
      chapter,
      reason: wait?.reason,
      fix: wait?.fix,
      crashes,
    }));
}

/** Puts a parked job back in the queue, by its id or the start of it. A scene that policy parked gets a fresh take. */
export function revive(book: Book, id: string): string {
  const { db, view } = book;
  return db.write(() => {
    const [job, ...others] = openJobs(db).filter(
      ({ key, state }) => state === "parked" && id && (key === id || key.startsWith(`${id}-`)),
    );
    if (!job || others.length > 0)
      throw new Fault(`No one parked job is called "${id}". \`serialist jobs --status parked\` lists them.`);
    requeue(db, job.key);
    const { scene = 0 } = job.args as { scene?: number };
    const last = view.judgements.decisions(scene).at(-1);
    if (last?.verdict === "park" && last.job === job.key) {
      act(book, () => [{ type: "retake.ordered", subject: `scene-${scene}`, by: "operator", note: "" }]);
    }
    return job.key;
  });
}
