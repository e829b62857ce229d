import { log } from "../host/log.ts";
import { collectBatches } from "./batches/collect.ts";
import { hasCallsInBatches } from "./batches/parcels.ts";
import { sendBatches } from "./batches/send.ts";
import { claim } from "./claim.ts";
import { commit } from "./commit.ts";
import { kindOfJob } from "./feature.ts";
import { afterChanges, outsideTheBook } from "./follow.ts";
import { Stuck } from "./job-kind.ts";
import { neighboursOf } from "./neighbours.ts";
import type { Lease } from "./queue.ts";
import type { Result } from "./result.ts";
import { setBack } from "./setback.ts";
import { actOnTime } from "./timed.ts";
import { beginTurn } from "./turn.ts";
import type { Worker } from "./worker.ts";

/** One bounded unit: reconcile, claim, gather, run, commit. Undefined when nothing is ready. */
export async function takeTurn(worker: Worker): Promise<Result | undefined> {
  const lease = claim(worker);
  return lease && work(worker, lease);
}

/** Collects the batches that have ended, takes some turns, and sends together the calls that those left for a batch. */
export async function betweenBatches<T>(worker: Worker, turns: () => Promise<T>): Promise<T> {
  await actOnTime(worker.book);
  if (hasCallsInBatches(worker)) await collectBatches([{ worker }]);
  const result = await turns();
  if (hasCallsInBatches(worker)) await sendBatches([{ worker }]);
  return result;
}

/** All that a cron line need do: one turn, and the batches' comings and goings. */
export const tick = (worker: Worker): Promise<Result | undefined> => betweenBatches(worker, () => takeTurn(worker));

export async function work(worker: Worker, lease: Lease): Promise<Result> {
  const result = await attempt(worker, lease);
  await afterTurn(worker, result);
  return result;
}

/** A turn up to its commit or its setback. Whoever calls this owes it an `afterTurn`. */
export async function attempt(worker: Worker, lease: Lease): Promise<Result> {
  const { book } = worker;
  const { job } = lease;
  const turn = beginTurn(worker, lease);
  try {
    const kind = kindOfJob(book, job);
    if (!kind) throw new Stuck(`This release has no kind of job called ${job.role}.`);
    const input = turn.steps.look(`gather ${kind.version}`, (view) =>
      kind.gather(view, job, neighboursOf(book, worker.shelfmates?.())),
    );
    const outcome = await kind.run(input, turn.steps);
    return await commit(worker, lease, kind, outcome, turn.dropped);
  } catch (error) {
    return await setBack(worker, lease, turn, error);
  } finally {
    turn.end();
  }
}

export async function afterTurn({ book, config }: Worker, result: Result): Promise<void> {
  log("info", result.kind, { job: result.job.key });
  if (result.kind === "committed") await afterChanges(book, result.changes);
  await actOnTime(book);
  await outsideTheBook(book, (feature) => feature.afterTurn?.(book, result, config));
}
