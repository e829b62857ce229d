import { openJobs } from "../../jobs/queue.ts";
import { readFrontier } from "../../schedule/frontier.ts";
import { next, standingKeys } from "../../schedule/next.ts";
import type { Book } from "../../store/open.ts";

/** The parked jobs that the book still has a use for, each with the take that policy parked, if that is why. */
export function parkedJobs({ db, view }: Book) {
  const frontier = readFrontier(view);
  const keys = [...next(frontier).jobs.map(({ key }) => key), ...standingKeys(frontier)];
  return openJobs(db)
    .filter(({ key, state }) => state === "parked" && (keys.includes(key) || view.pending.isErrand(key)))
    .map((job) => {
      const { scene = 0 } = job.args as { scene?: number };
      const last = view.judgements.decisions(scene).findLast((each) => each.job === job.key);
      return { job, take: last?.verdict === "park" ? last : undefined };
    });
}

export const parkedTakes = (book: Book) => parkedJobs(book).flatMap(({ take }) => take ?? []);
