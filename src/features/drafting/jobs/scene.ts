import { jobKind, type Outcome, type Steps, Stuck, type Wanted } from "../../../engine/job-kind.ts";
import type { View } from "../../../store/view.ts";
import type { Change } from "../../../story/events.ts";
import { blocking, type Decision, decision, type Finding } from "../../../story/finding.ts";
import type { SceneId } from "../../../story/identity.ts";
import { type Job, type Take, takesOf } from "../../../story/job.ts";
import { type Chapter, type Contract, chapterEntry, contractOf } from "../../../story/plan.ts";
import { digest, digestOf } from "../../../text/digest.ts";
import { FATAL_RULES } from "../../../text/gates.ts";
import { shifted } from "../../../text/replacing.ts";
import { approvedAsScene } from "../../book/index.ts";
import { edgeOf, locksDigest } from "../../planning/index.ts";
import { type Commission, isAuthors, unchangedFindings } from "../commission.ts";
import { type Candidate, type Drafting, gatherDrafting } from "../drafter.ts";
import { evaluate } from "../evaluation.ts";
import { type Examination, type Examining, examine, gatherExamining, type Revised, withBoxesSet } from "../examine.ts";
import { gateFindings } from "../gating.ts";
import { compose, gatherPasses, type Passes } from "../passes.ts";
import { repair, writersNote } from "../repair.ts";
import { gatherSitting, Sitting, type SittingInput, suits } from "../sitting/sitting.ts";
import { type Mending, sparing } from "../sparing.ts";

const REPAIRS = 2;
/** Fresh takes that policy orders before it parks. */
const RETAKES = 1;

export interface TakeInput {
  job: string;
  id: SceneId;
  scene: number;
  take: Take;
  chapter: Chapter;
  contract: Contract;
  commission?: Commission;
  drafting: Drafting;
  passes: Passes;
  examining: Examining;
  /** Digests of the texts already rejected under this contract. */
  rejected: string[];
  mayReplan: boolean;
  acceptUnmendable: boolean;
  /** For a new scene, unless the book goes a scene at a time. */
  sitting?: SittingInput;
  /** For a patch to an accepted scene. */
  mending?: Mending;
}

type TakeJob = Job<{ scene: SceneId; take: Take }>;

function gatherTake(view: View, job: TakeJob): TakeInput {
  const scene = view.places.ofScene(job.args.scene) ?? 0;
  const chapter = view.plan.chapterAt(scene);
  const contract = chapter && contractOf(chapter, scene);
  if (!chapter || !contract) throw new Stuck(`Scene ${scene} has no contract to draft from.`);
  return { ...gatherTakeUnder(view, job, chapter, contract), sitting: gatherSitting(view, chapter, scene, contract) };
}

export function gatherTakeUnder(
  view: View,
  { key, args }: TakeJob,
  chapter: Chapter,
  contract: Contract,
  revised?: Revised,
): TakeInput {
  const { scene: id, take } = args;
  const scene = view.places.ofScene(id) ?? 0;
  // A take that is judged again after a dismissal meets its own candidates, which are no repeats.
  const rejected = view.judgements
    .decisions(id)
    .filter((each) => each.verdict !== "accept" && each.contract === digestOf(contract) && each.job !== key);
  return {
    job: key,
    id,
    scene,
    take,
    chapter,
    contract,
    commission: revised?.commission,
    drafting: gatherDrafting(view, scene, chapter, contract, take, revised?.commission),
    passes: gatherPasses(view, scene, chapter, contract),
    examining: gatherExamining(view, scene, revised),
    rejected: rejected.map(({ text }) => digest(text)),
    mayReplan: scene > view.manuscript.accepted() && view.pending.take(takesOf.contract(id)).number === 1,
    acceptUnmendable: view.book.settings().unmendable === "accept",
  };
}

/** One candidate, and what was found in it. It is examined only if it passes the gates. */
interface Judged {
  round: number;
  text: string;
  findings: Finding[];
  examination?: Examination;
}

async function judge(
  steps: Steps,
  input: TakeInput,
  candidate: Candidate,
  round: number,
  cleared: string[],
  sitting?: Sitting,
): Promise<Judged> {
  const { text } = candidate;
  const { scene, chapter, contract } = input;
  const weighed = (step: string, found: Finding[]): Finding[] => {
    if (blocking(found).length === 0) return found;
    const dismissed = steps.look(step, (view) => found.map(({ id }) => id).filter(view.judgements.isDismissed));
    return found.map((each) => (dismissed.includes(each.id) && text ? { ...each, severity: "note" } : each));
  };
  const gated = steps.look(`gates-${round}`, (view) => gateFindings(view, scene, candidate, contract));
  const proven = [...gated, ...unchangedFindings(input.id, text, input.commission)];
  const findings = [...weighed(`gate-dismissals-${round}`, proven)];
  // Each stage costs more than the one before, and runs only if nothing blocks yet.
  if (blocking(findings).length === 0) {
    const evaluated = await evaluate(steps, round, input.id, { scene, chapter: chapter.number, contract, text });
    findings.push(...weighed(`evaluator-dismissals-${round}`, evaluated));
  }
  if (blocking(findings).length > 0) return { round, text, findings };
  const { steps: reading, examining } = (await sitting?.examining(input.examining, text, round)) ?? { ...input, steps };
  const set = examining.game?.printsBoxes ? await withBoxesSet(reading, examining, text, round) : undefined;
  const examination = await examine(reading, examining, set?.text ?? text, round, set?.extraction, cleared);
  const moved = findings.map((each) => ({ ...each, span: each.span && shifted(each.span, set?.changes ?? []) }));
  const examined = set?.text ?? text;
  const found = examination.findings.map((each) => sparing(input.mending, examined, each));
  return { round, text: examined, findings: [...moved, ...weighed(`dismissals-${round}`, found)], examination };
}

function decide(input: TakeInput, { round, text, findings }: Judged, verdict: Decision["verdict"], reason: string) {
  const { id: scene, job, take, contract } = input;
  const made = decision({
    scene,
    job,
    take: take.number,
    round,
    verdict,
    by: "policy",
    reason,
    text,
    contract: digestOf(contract),
    findings,
  });
  return { type: "decision.made", decision: made } as const;
}

function accept(input: TakeInput, judged: Judged, { extraction, questions }: Examination, reason: string): Change[] {
  const { id: scene } = input;
  const asked = input.commission ? ` It was held to the author's note: ${input.commission.note}` : "";
  const made = decide(input, judged, "accept", reason + asked);
  const version = { text: judged.text, origin: "model", decision: made.decision.id, extraction } as const;
  return [
    made,
    { type: "manuscript.revised", reason: `Scene ${input.scene} was accepted.`, changes: [{ scene, version }] },
    { type: "scene.checked", scene, questions, findings: judged.findings },
  ];
}

/** The end of a take that could not be mended: a fresh take, an exception, or a person. */
function giveUp(input: TakeInput, judged: Judged, why: string): Outcome {
  const faults = blocking(judged.findings);
  const reason = `${why} ${faults.map(({ rule, message }) => `${rule}: ${message}`).join(" ")}`.trim();
  if (input.take.failures < RETAKES) {
    const note = `The last take failed. ${faults.map((each) => writersNote({ ...each, quote: "" }, input.drafting)).join(" ")}`;
    return {
      changes: [
        decide(input, judged, "retake", reason),
        { type: "retake.ordered", subject: takesOf.scene(input.id), by: "policy", note },
      ],
    };
  }
  const onlyJudgement = faults.every((each) => each.source === "model" && !isAuthors(each));
  if (input.acceptUnmendable && onlyJudgement && judged.examination) {
    return { changes: accept(input, judged, judged.examination, `Accepted with an exception. ${reason}`) };
  }
  return {
    changes: [decide(input, judged, "park", reason)],
    park: `Scene ${input.scene} could not be mended. ${reason}`,
    // Another take may be rid of any other fault. Two that break a lock or a note suggest that the plan does, which is the author's to settle.
    freshStarts: faults.some(isAuthors) ? undefined : input.take.failures - RETAKES,
  };
}

function sendBack(input: TakeInput, judged: Judged, why: string): Outcome {
  const { id, scene, chapter } = input;
  const note = `The contract for scene ${scene} could not be kept. ${why}`;
  const plan = { ...chapter, contracts: chapter.contracts.slice(0, scene - chapter.firstScene) };
  const retake = (subject: string, note: string): Change => ({ type: "retake.ordered", subject, by: "policy", note });
  return {
    changes: [
      decide(input, judged, "retake", note),
      retake(takesOf.contract(id), ""),
      retake(takesOf.scene(id), ""),
      retake(takesOf.chapter(chapter.id), note),
      { type: "plan.revised", reason: note, changes: [chapterEntry(plan)] },
    ],
  };
}

/** Judges a candidate, and repairs it until it can be accepted or the take is over. */
export async function settle(steps: Steps, input: TakeInput, first: Candidate, sitting?: Sitting): Promise<Outcome> {
  const repairs: Change[] = [];
  const ending = (outcome: Outcome): Outcome => ({ ...outcome, changes: [...repairs, ...outcome.changes] });
  const rejected = new Set(input.rejected);
  let cleared: string[] = [];
  for (let round = 0, candidate = first; ; round++) {
    const judged = await judge(steps, input, candidate, round, cleared, sitting);
    cleared = judged.examination?.cleared ?? cleared;
    const faults = blocking(judged.findings);
    if (faults.length === 0 && judged.examination)
      return ending({
        changes: [
          ...accept(input, judged, judged.examination, "Nothing blocks it."),
          ...(sitting?.handOn(judged.text) ?? []),
        ],
      });
    if (faults.some(({ rule }) => FATAL_RULES.has(rule))) return ending(giveUp(input, judged, "No patch can mend it."));
    if (round === REPAIRS) return ending(giveUp(input, judged, `${REPAIRS} repairs did not clear it.`));

    rejected.add(digest(judged.text));
    const mended = await repair(steps, `repair-${round + 1}`, input.drafting, judged.text, faults, input.mayReplan);
    if (!mended) return ending(giveUp(input, judged, "The repair gave no usable reply."));
    if (mended.action === "replan") return ending(sendBack(input, judged, mended.reason));
    if (mended.action !== "patch")
      return ending(giveUp(input, judged, `The repair asked for a fresh take: ${mended.reason}`));
    if (rejected.has(digest(mended.text)))
      return ending(giveUp(input, judged, "The repair returned a text that was already rejected."));
    repairs.push(decide(input, judged, "repair", mended.reason));
    candidate = { text: mended.text, stop: "end" };
  }
}

/**
 * A take that only lacked a usable reply goes on. One that policy parked is over, unless the author has dismissed all
 * that blocked it: then it is judged again.
 */
export function freshTake({ judgements }: View, { key, args: { scene, take } }: TakeJob): Change[] | undefined {
  const last = judgements.decisions(scene).findLast(({ job }) => job === key);
  if (last?.verdict !== "park") return undefined;
  const isCleared = last.text !== "" && blocking(last.findings).every(({ id }) => judgements.isDismissed(id));
  return isCleared ? [] : [{ type: "retake.ordered", subject: takesOf.scene(scene), by: "policy", note: take.note }];
}

function sceneDue(view: View): Wanted<TakeJob["args"]> | undefined {
  const edge = edgeOf(view);
  if (!edge?.outline || !edge.contract) return undefined;
  const { chapter, contract, previous } = edge;
  const scene = view.places.sceneId(edge.scene);
  return {
    args: { scene, take: view.pending.take(takesOf.scene(scene)) },
    scene,
    restsOn: [digestOf(contract), locksDigest(view, chapter.number), previous],
    chapter: chapter.number,
  };
}

async function runTake(input: TakeInput, steps: Steps): Promise<Outcome> {
  const { drafting, passes } = input;
  if (!input.sitting || !suits(steps, input.sitting))
    return settle(steps, input, await compose(steps, drafting, passes));
  const sitting = new Sitting(steps, input.job, input.sitting);
  return settle(steps, input, await sitting.draft(drafting, passes), sitting);
}

/** One take at a scene: draft, gates, extractor and auditor, repairs, and a decision. */
export const sceneJob = jobKind({
  name: "scene",
  lane: "story",
  subject: ({ scene }) => `scene-${scene}`,
  step: { turn: "writing", due: sceneDue },
  approval: approvedAsScene,
  afresh: freshTake,
  version: 1,
  gather: gatherTake,
  run: runTake,
});
