import { clip } from "../prose/words.ts";
import { isAboutTheHead } from "../story/approval.ts";
import { type Job, job, type Wait } from "../story/job.ts";
import type { Edge, Frontier, Ordered } from "./frontier.ts";

export interface Schedule {
  jobs: Job[];
  waits: Wait[];
}

/** A job with the subject that a proposal may hold up. */
type Step = [subject: string, job: Job];

const step = (role: string, subject: string, chapter: number, args: object, ...hardInputs: unknown[]): Step => [
  subject,
  job(role, subject, chapter, args, ...hardInputs),
];

function stepAtEdge({ scene, arc, chapter, outline, contract, previous, locks, final, takes }: Edge): Step {
  if (!outline) {
    return step("director", `arc-${arc.number}`, chapter.number, { arc, final, take: takes.arc }, locks.arc, previous);
  }
  if (!contract) {
    const args = { chapter, from: scene, final, take: takes.chapter };
    return step("planner", `chapter-${chapter.number}`, chapter.number, args, outline, locks.chapter, previous);
  }
  return step(
    "scene",
    `scene-${scene}`,
    chapter.number,
    { scene, take: takes.scene },
    contract,
    locks.chapter,
    previous,
  );
}

const orderedStep = ({ kind, scene, chapter, take, past }: Ordered): Step =>
  kind === "reread"
    ? step("reread", `reread-${scene}`, chapter, { scene }, past)
    : step("rewrite", `scene-${scene}`, chapter, { scene, take }, past);

const noteStep = ({ id, heads }: NonNullable<Frontier["note"]>): Step =>
  step("interpreter", `note-${id}`, 0, { id }, heads);

/** The keys of the steps whose hard inputs still hold, whether or not it is their turn. */
export const standingKeys = ({ edge, ordered, note }: Frontier): string[] =>
  [edge && stepAtEdge(edge), ordered && orderedStep(ordered), note && noteStep(note)].flatMap(
    (each) => each?.[1].key ?? [],
  );

/**
 * The story's own next steps. Each is wanted only once everything that it reads has committed, so the book is the
 * same whatever the timing. Steps that are returned together read nothing of each other's.
 */
function storySteps(frontier: Frontier): Step[] {
  const { grownThrough, growable, worldTake: take, unread, edge, ordered, note } = frontier;
  if (!frontier.listed) return [step("listing", "listing", 0, {})];
  if (grownThrough === null) return [step("architect", "world", 0, { take })];

  if (ordered && !(unread && unread.scene <= ordered.scene)) return [orderedStep(ordered)];

  const awaited = frontier.proposals.some(({ subject }) => isAboutTheHead(subject));
  const upkeep = frontier.summaries
    .slice(0, awaited ? 0 : 1)
    .map((due) => step("summary", `summary-${due.level}-${due.number}`, due.level === "chapter" ? due.number : 0, due));
  if (unread && upkeep.length === 0) {
    return [step("intake", `intake-${unread.scene}`, unread.chapter, { scene: unread.scene }, unread.hash)];
  }
  if (awaited) return [];
  if (growable !== null && grownThrough < growable && !unread) {
    upkeep.push(["world", job("growth", `growth-${growable}`, growable, { chapter: growable, take })]);
  }
  if (upkeep.length > 0) return upkeep;
  if (note) return [noteStep(note)];
  return edge && !edge.restraint ? [stepAtEdge(edge)] : [];
}

/** What should be running, and what stands in the way of the rest. Pure. */
export function next(frontier: Frontier): Schedule {
  const held = new Set(frontier.proposals.map(({ subject }) => subject));
  const steps = storySteps(frontier).filter(([subject]) => !held.has(subject));
  const waits = frontier.proposals.map(
    ({ subject, hash }): Wait => ({
      kind: "person",
      reason: `A proposal for ${subject} is waiting for you.`,
      fix: subject === "world" ? "serialist world accept" : `serialist approve ${hash.slice(0, 12)}`,
    }),
  );
  const { edge, ordered, unread, blocker } = frontier;
  if (edge?.restraint) waits.push(edge.restraint);
  if (blocker) {
    const reason = `A blocking finding on scene ${blocker.scene} holds the work: ${clip(blocker.message, 200)}`;
    waits.unshift({ kind: "person", reason, fix: `serialist dismiss ${blocker.id} --reason TEXT` });
  }
  if (frontier.paused) waits.unshift(PAUSED);
  // A recheck waits for the past to settle, or it would be bought twice.
  const errands = frontier.errands.filter(({ role }) => role !== "recheck" || !(ordered || unread));
  const jobs = [...errands, ...steps.map(([, each]) => each)];
  // Work that the operator has ordered on the text is how a finding gets mended, so that goes on.
  return { jobs: blocker ? jobs.filter(({ role }) => ordered && MENDING.includes(role)) : jobs, waits };
}

const MENDING = ["rewrite", "reread", "intake", "summary", "architect", "listing"];

/** A paused book still wants its jobs, so that what is in flight may commit. It only starts no call. */
export const PAUSED: Wait = { kind: "person", reason: "The book is paused.", fix: "serialist resume" };

/** The one rule that covers replans, reverts and races: a job may spend or commit only while this holds. */
export const wanted = (frontier: Frontier, key: string): boolean =>
  next(frontier).jobs.some((each) => each.key === key);
