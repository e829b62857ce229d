import { callsInBatches } from "../store/batched-calls.ts";
import type { Job, Wait } from "../story/job.ts";
import { batchWaits } from "./batches/parcels.ts";
import { isLifted } from "./ceilings.ts";
import type { Book } from "./feature.ts";
import { isAbandoned, openJobs } from "./queue.ts";
import { schedule } from "./schedule.ts";

export interface Outlook {
  /** Of the jobs that the book wants now. */
  jobs: { queued: number; running: number; parked: number };
  waits: Wait[];
}

/** What a book is doing and what it is waiting for. It only reads. */
export function outlook(book: Book, only: (job: Job) => boolean = () => true, asked?: readonly Job[]): Outlook {
  const { db } = book;
  return db.read(() => {
    const { jobs, waits } = schedule(book, asked);
    const open = openJobs(db);
    const seen: Outlook = { jobs: { queued: 0, running: 0, parked: 0 }, waits: [...waits] };
    const keys = jobs.filter(only).map(({ key }) => key);
    for (const key of keys) {
      const job = open.find((each) => each.key === key);
      if (job?.state === "running" && !isAbandoned(job, db.now())) seen.jobs.running++;
      else {
        seen.jobs[job?.state === "parked" ? "parked" : "queued"]++;
        const wait = job?.wait;
        if (wait && !isLifted(book, wait) && !seen.waits.some(({ reason }) => reason === wait.reason))
          seen.waits.push(wait);
      }
    }
    seen.waits.push(...batchWaits(callsInBatches(db).filter(({ job }) => keys.includes(job))));
    return seen;
  });
}
