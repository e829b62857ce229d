import type { Lease } from "../jobs/queue.ts";
import { Stuck } from "../roles/role.ts";
import { aftermath } from "./aftermath.ts";
import { claim } from "./claim.ts";
import { commit } from "./commit.ts";
import { neighboursOf } from "./neighbours.ts";
import type { Result } from "./result.ts";
import { setBack } from "./setback.ts";
import { beginTurn } from "./turn.ts";
import type { Worker } from "./worker.ts";

/** One bounded unit: reconcile, claim, gather, run, commit. Undefined when nothing is ready. */
export async function tick(worker: Worker): Promise<Result | undefined> {
  const lease = claim(worker);
  return lease && work(worker, lease);
}

export async function work(worker: Worker, lease: Lease): Promise<Result> {
  const result = await attempt(worker, lease);
  await aftermath(worker, result);
  return result;
}

/** A turn up to its commit or its setback. Whoever calls this owes it an `aftermath`. */
export async function attempt(worker: Worker, lease: Lease): Promise<Result> {
  const { job } = lease;
  const turn = beginTurn(worker, lease);
  try {
    // Loaded here, so that an idle tick never pays for the roles.
    const role = (await import("../roles/table.ts")).ROLES[job.role];
    if (!role) throw new Stuck(`This release has no role called ${job.role}.`);
    const input = turn.steps.look(`gather ${role.version}`, (view) =>
      role.gather(view, job, () => neighboursOf(worker.book, worker.shelfmates?.())),
    );
    const outcome = await role.run(input, turn.steps);
    const changes = commit(worker, lease, outcome);
    return outcome.park ? { kind: "parked", job, reason: outcome.park } : { kind: "committed", job, changes };
  } catch (error) {
    return setBack(worker, lease, turn, error);
  } finally {
    turn.end();
  }
}
