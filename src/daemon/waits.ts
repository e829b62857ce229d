import { isAbandoned, openJobs } from "../jobs/queue.ts";
import { readFrontier } from "../schedule/frontier.ts";
import { next } from "../schedule/next.ts";
import type { Book } from "../store/open.ts";
import type { Job, Wait } from "../story/job.ts";

export interface Outlook {
  /** Of the jobs that the book wants now. */
  jobs: { queued: number; running: number; parked: number };
  waits: Wait[];
}

/** What a book is doing and what it is waiting for. It only reads. */
export function outlook({ db, view }: Book, only: (job: Job) => boolean = () => true): Outlook {
  return db.read(() => {
    const schedule = next(readFrontier(view));
    const open = openJobs(db);
    const seen: Outlook = { jobs: { queued: 0, running: 0, parked: 0 }, waits: [...schedule.waits] };
    for (const { key } of schedule.jobs.filter(only)) {
      const job = open.find((each) => each.key === key);
      if (job?.state === "running" && !isAbandoned(job, db.now())) seen.jobs.running++;
      else {
        seen.jobs[job?.state === "parked" ? "parked" : "queued"]++;
        if (job?.wait && !seen.waits.some(({ reason }) => reason === job.wait?.reason)) seen.waits.push(job.wait);
      }
    }
    return seen;
  });
}
