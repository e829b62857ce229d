import { Fault } from "../host/fault.ts";
import { drop, type JobState, listJobs, requeue } from "../jobs/queue.ts";
import type { Book } from "../store/open.ts";
import { blocking } from "../story/finding.ts";
import { act } from "./act.ts";
import { remark } from "./direction/guards.ts";
import { parkedJobs } from "./direction/parked.ts";
import { authorsNote, retake } from "./direction/plans.ts";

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

/**
 * Puts a parked job back in the queue, by its id or the start of it. A scene that policy parked gets a fresh take,
 * unless all that blocked it has been dismissed: then the same take is judged again, from its stored answers.
 */
export function revive(book: Book, id: string, typed?: string): string {
  const { db, view } = book;
  const note = remark(typed, "The note", false);
  return db.write(() => {
    const [found, ...others] = parkedJobs(book).filter(({ job: { key } }) => key === id || key.startsWith(`${id}-`));
    if (!found || others.length > 0)
      throw new Fault(
        `No one parked job is called ${JSON.stringify(id)}. \`serialist jobs --status parked\` lists them.`,
      );
    const { job, take } = found;
    if (note && !take)
      throw new Fault(`${job.key} is not a parked take, so no writer would read a note. Leave it out.`);
    // Dropping it forgets what it had read of the book, which includes the dismissals.
    if (take) drop(db, job.key);
    requeue(db, job.key);
    const isCleared = take && blocking(take.findings).every((each) => view.judgements.isDismissed(each.id));
    if (take && (note || !isCleared)) act(book, () => [retake(`scene-${take.scene}`, authorsNote(note))]);
    return job.key;
  });
}
