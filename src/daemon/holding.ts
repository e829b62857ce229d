import type { Change } from "../story/events.ts";
import type { Job } from "../story/job.ts";
import type { Worker } from "./worker.ts";

/** A job's changes as they commit: as they are, or wrapped in a proposal where the operator has the last word. */
export function held(worker: Worker, _job: Job, changes: Change[]): Change[] {
  const isWorld = changes.some(({ type }) => type === "world.accepted");
  return isWorld && worker.proposeWorld
    ? [{ type: "proposal.held", proposal: { subject: "world", changes } }]
    : changes;
}
