import type { View } from "../store/view.ts";
import { markChapter } from "../story/approval.ts";
import type { Change } from "../story/events.ts";
import type { Job } from "../story/job.ts";
import type { Worker } from "./worker.ts";

const PLANNING_ROLES = ["director", "planner", "interpreter"];

const hold = (job: Job, changes: Change[]): Change => ({
  type: "proposal.held",
  proposal: { subject: job.key.slice(0, job.key.lastIndexOf("-")), changes, basis: job.key },
});

function heldScene(view: View, job: Job, changes: Change[]): Change[] {
  const { approval } = view.book.settings();
  const from = changes.findIndex((change) => change.type === "decision.made" && change.decision.verdict === "accept");
  if (from < 0 || approval === "never") return changes;
  // A chapter's scenes build on each other, so they enter the head, and the chapter waits as a whole.
  const waitsWhole = approval === "chapter" && (job.role === "scene" || !view.judgements.isApproved(job.chapter));
  if (waitsWhole) return [...changes, markChapter(job.chapter, false)];
  return [...changes.slice(0, from), hold(job, changes.slice(from))];
}

/** A job's changes as they commit: as they are, or wrapped in a proposal where the operator has the last word. */
export function held({ book: { view }, proposeWorld }: Worker, job: Job, changes: Change[]): Change[] {
  const asks = view.book.settings().approval !== "never";
  const world = changes.find((change) => change.type === "world.accepted");
  if (world) {
    const addsAnything = world.delta.definitions.length + world.delta.claims.length > 0;
    const waits = proposeWorld || (asks && addsAnything);
    return waits ? [{ type: "proposal.held", proposal: { subject: "world", changes } }] : changes;
  }
  if (job.role === "scene" || job.role === "rewrite") return heldScene(view, job, changes);
  const isPlan = PLANNING_ROLES.includes(job.role) && changes.some(({ type }) => type === "plan.revised");
  return asks && isPlan ? [hold(job, changes)] : changes;
}
