import { jobKind, type Steps, Stuck, type Wanted } from "../../../engine/job-kind.ts";
import type { View } from "../../../store/view.ts";
import { authorsNote, type Change, type SceneChange } from "../../../story/events.ts";
import type { Finding } from "../../../story/finding.ts";
import type { SceneId } from "../../../story/identity.ts";
import { type Job, type Take, takesOf } from "../../../story/job.ts";
import type { Delta } from "../../../story/ledger.ts";
import { closeOrder, openOrder } from "../../../story/order.ts";
import { type Contract, contractOf } from "../../../story/plan.ts";
import { digestOf } from "../../../text/digest.ts";
import { approvedAsScene, writtenScene } from "../../book/index.ts";
import {
  type Candidate,
  compose,
  freshTake,
  gatherTakeUnder,
  repair,
  settle,
  type TakeInput,
} from "../../drafting/index.ts";
import { contractFrom } from "../contracts.ts";
import { carried, withNewWords } from "../edited-facts.ts";
import { faultsOf } from "../faults.ts";
import { fulfilment, planChanges } from "../fulfilment.ts";
import { lacksTerms, orderDue, rewriteOn } from "../orders.ts";
import { factsMoved } from "../stale.ts";

interface Input {
  take: TakeInput;
  text: string;
  /** What the old text established. */
  delta?: Delta;
  faults: Finding[];
  /** The ids of facts that the old text may not have been audited against. */
  moved?: string[];
  /** What goes with the new text. A job that format 1 began has only its order to close. */
  onAccept?: Change[];
}

async function patched(steps: Steps, { take, text, faults }: Input): Promise<Candidate | undefined> {
  const mended = faults.length > 0 ? await repair(steps, "repair-0", take.drafting, text, faults, false) : undefined;
  return mended?.action === "patch" ? { text: mended.text, stop: "end" } : undefined;
}

/** As after an edit, the words that a patch left alone keep their facts, or every later scene would be rechecked. */
function keepingFacts({ text: before, delta }: Input, change: SceneChange): SceneChange {
  const { version } = change;
  if (!delta || !version?.extraction) return change;
  const kept = withNewWords(carried(delta, before, version.text), version.extraction.delta, before, version.text);
  return { ...change, version: { ...version, extraction: { ...version.extraction, delta: kept } } };
}

function rewriteDue(view: View): Wanted<{ scene: SceneId; take: Take }> | undefined {
  const order = orderDue(view);
  if (!order || order.kind === "reread" || lacksTerms(view, order)) return undefined;
  const { scene, chapter } = order;
  const restsOn = [...order.restsOn, ...(order.terms ? [digestOf(planChanges(view, order))] : [])];
  return { args: { scene, take: view.pending.take(takesOf.scene(scene)) }, chapter, scene, restsOn };
}

/** Drafts an accepted scene again from the state at its entry, or patches it. The old text stands until the new passes. */
export const rewriteJob = jobKind({
  name: "rewrite",
  lane: "story",
  subject: ({ scene }) => `scene-${scene}`,
  step: { turn: "orders", due: rewriteDue },
  approval: approvedAsScene,
  afresh: freshTake,
  dispensable: {
    piece: ({ scene }) => `repair-${scene}`,
    lack: (view, { scene }) =>
      rewriteOn(view, scene)?.unasked ? `the repair of scene ${view.places.ofScene(scene)}` : undefined,
    // Its finding stays open, and the inbox has that.
    standIn: (_, { scene }) => [closeOrder(scene)],
    reopen: (_, { scene }) => [openOrder({ kind: "repair", scene, note: "" })],
  },
  version: 1,

  gather(view, job: Job<{ scene: SceneId; take: Take }>): Input {
    const { scene: id, take } = job.args;
    const scene = writtenScene(view, id);
    const { number } = scene;
    const chapter = view.plan.chapterAt(number);
    const order = rewriteOn(view, id);
    if (!chapter || !order) throw new Stuck(`Scene ${number} is not to be rewritten.`);
    const { terms } = order;
    const contract: Contract = terms?.contract ?? contractOf(chapter, number) ?? contractFrom(view, scene);
    const commission = terms && order.note ? { note: order.note, asks: terms.asks, before: scene.text } : undefined;
    const note = [!commission && authorsNote(order.note), take.note].filter(Boolean).join(" ");
    const args = { scene: id, take: { ...take, note } };
    // The hook was planned for the old version, so a revised contract says for itself how its scene closes.
    const frame = terms || contract.changed ? { ...chapter, hook: null } : chapter;
    return {
      take: gatherTakeUnder(view, { ...job, args }, frame, contract, terms && { contract, commission }),
      onAccept: fulfilment(view, id),
      text: scene.text,
      delta: scene.extraction?.delta,
      faults: order.kind === "repair" && take.failures === 0 ? faultsOf(view, scene) : [],
      moved: factsMoved(view, number),
    };
  },

  async run(input, steps) {
    const { id, scene } = input.take;
    const { onAccept = [closeOrder(id)] } = input;
    const patch = await patched(steps, input);
    const { take, text, faults, moved = [] } = input;
    const outcome = patch
      ? await settle(steps, { ...take, mending: { text, faults, moved } }, patch)
      : await settle(steps, take, await compose(steps, take.drafting, take.passes));
    const changes = outcome.changes.flatMap((change): Change[] => {
      if (change.type !== "manuscript.revised") return [change];
      const reason = `Scene ${scene} was ${input.text ? "rewritten" : "written"}.`;
      const scenes = patch ? change.changes.map((each) => keepingFacts(input, each)) : change.changes;
      return [{ ...change, reason, changes: scenes }, ...onAccept];
    });
    return { ...outcome, changes };
  },
});
