import { requireRoute, type Worker } from "../../daemon/worker.ts";
import { opened } from "../../schedule/readings.ts";
import type { Book } from "../../store/open.ts";
import type { Job } from "../../story/job.ts";
import { act } from "../act.ts";
import { ceilingsFor, type Forecast, forecast, type Work } from "../forecast.ts";

/** A measurement that has been worked out and priced, and not yet ordered. */
export interface Measurement<Result> {
  /** What is still to be asked. Whatever the book already holds is not bought again. */
  jobs: Job[];
  cost: Forecast;
  /** As far as it has been answered. */
  result(): Result;
}

/** Throws a Fault if no model serves the role. */
export const modelFor = (worker: Worker, role: string): string => requireRoute(worker.routes, role).model;

export function costOf(worker: Worker, work: Work): Forecast {
  const cost = forecast(worker.book, worker, work);
  // A ceiling in dollars over a model with no price is refused here, before anything is ordered.
  ceilingsFor(worker.book, cost, worker.ceilings);
  return cost;
}

/** Opens the errands, which any worker may then do. */
export function order(book: Book, jobs: Job[]): void {
  act(book, () => jobs.filter(({ key }) => !book.view.pending.isErrand(key)).map(opened));
}
