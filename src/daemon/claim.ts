import { drop, enqueue, isAbandoned, type Lease, lease, openJobs, type QueuedJob, reclaim } from "../jobs/queue.ts";
import { readFrontier } from "../schedule/frontier.ts";
import { next } from "../schedule/next.ts";
import type { Book } from "../store/open.ts";
import { refuseRehearsal, type Worker } from "./worker.ts";

/** Makes the queue agree with the schedule, and returns the wanted jobs in the schedule's order. Call it in a transaction. */
export function reconcile({ db, view }: Book): QueuedJob[] {
  const { jobs } = next(readFrontier(view));
  const open = openJobs(db);
  for (const job of open) {
    const abandoned = isAbandoned(job, db.now());
    if (abandoned) reclaim(db, job);
    // A live holder finds out for itself, before its next call or at its commit.
    if ((abandoned || job.state !== "running") && !jobs.some(({ key }) => key === job.key)) drop(db, job.key);
  }
  for (const job of jobs) if (!open.some(({ key }) => key === job.key)) enqueue(db, job);
  const queue = openJobs(db);
  return jobs.flatMap(({ key }) => queue.find((job) => job.key === key) ?? []);
}

/** Leases the first wanted job that is ready, if there is one. */
export function claim(worker: Worker): Lease | undefined {
  const { book, resting, only = () => true } = worker;
  const { db, view } = book;
  return db.write(() => {
    const now = db.now();
    const ready = (job: QueuedJob) =>
      job.state === "queued" && Math.max(job.notBefore, resting.get(job.key) ?? 0) <= now && only(job);
    const job = reconcile(book).find(ready);
    if (!job || view.book.field("paused")) return undefined;
    refuseRehearsal(worker);
    resting.delete(job.key);
    return lease(db, job);
  });
}
