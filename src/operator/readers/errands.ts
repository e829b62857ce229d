import { requireRoute, type Worker } from "../../daemon/worker.ts";
import { chooseModel } from "../../model/choice.ts";
import { opened } from "../../schedule/readings.ts";
import type { Job } from "../../story/job.ts";
import { act } from "../act.ts";
import { ceilingsFor, type Forecast, forecast, type Work } from "../forecast.ts";

/** A measurement that has been worked out and priced, and not yet ordered. */
export interface Measurement<Result> {
  /** What is still to be asked. Whatever the book already holds is not bought again. */
  jobs: Job[];
  work: Work;
  cost: Forecast;
  /** As far as it has been answered. */
  result(): Result;
}

/** It needs no key, so that a cost can be asked for without one. Throws a Fault if no model is chosen. */
export const modelFor = (worker: Worker, role: string): string =>
  chooseModel(role, worker, worker.config)?.spec ?? requireRoute(worker.routes, role).model;

export function priced(worker: Worker, work: Work, inputs?: Record<string, number>): { work: Work; cost: Forecast } {
  const cost = forecast(worker.book, worker, work, inputs);
  // A ceiling in dollars over a model with no price is refused here, before anything is ordered.
  ceilingsFor(worker.book, cost, worker.ceilings);
  return { work, cost };
}

/** Opens the errands, which any worker may then do. A missing key is found first, so that it leaves none behind. */
export function order({ book, routes }: Worker, { jobs, work }: Measurement<unknown>): void {
  for (const role of Object.keys(work)) requireRoute(routes, role);
  act(book, () => jobs.filter(({ key }) => !book.view.pending.isErrand(key)).map(opened));
}
