import type { Steps } from "../../../engine/job-kind.ts";
import { sideBySide } from "../../../prompt/ask.ts";
import { under, withAnswers } from "../../../prompt/steps.ts";
import type { View } from "../../../store/view.ts";
import type { Change } from "../../../story/events.ts";
import type { ChapterId, SceneId } from "../../../story/identity.ts";
import { type Chapter, type Contract, contractOf } from "../../../story/plan.ts";
import { digest } from "../../../text/digest.ts";
import { formerParts, summarisedAhead } from "../../ledger/index.ts";
import type { Check } from "../auditor.ts";
import type { Candidate, Drafting } from "../drafter.ts";
import { checksFor, type Examining, stepOf } from "../examine.ts";
import { compose, edited, lookedUp, type Passes } from "../passes.ts";
import { contractsTogether, DRAFT_STEP, type Draft, draftsOf, draftTogether, following } from "./draft.ts";
import { examineTogether, goesWithAuditor, hasDoubts } from "./examine.ts";
import { draftedAhead, revisionsOf, termsAt } from "./footing.ts";
import { type Ahead, DRAFTED_AHEAD, NEXT, SITTING } from "./records.ts";

/** A model with less room than this works a scene at a time. */
const LEAST_WINDOW = 64_000;

interface Seat {
  id: SceneId;
  scene: number;
  contract: Contract;
  terms: string;
  checks: Check[];
  /** No earlier text of it introduced anything. Otherwise its extractor has more to be told. */
  isNew: boolean;
}

/** The scenes, from a take's own on, that are drafted and examined together. */
export interface SittingInput {
  seats: Seat[];
  /** Their candidates, if an earlier scene's take drafted them. */
  ahead: Ahead[];
  /** Otherwise, for more than one scene, what will. */
  drafts: Draft[];
  revisions: number;
  /** If they reach the chapter's end: the hashes of its accepted scenes, and its summary if there is one yet. */
  closes?: { chapter: ChapterId; hashes: string[]; summary?: string };
}

export function gatherSitting(view: View, chapter: Chapter, scene: number, first: Contract): SittingInput | undefined {
  if (view.book.settings().scenesPerCall === 1) return undefined;
  const { ahead, summary } = draftedAhead(view, chapter, scene);
  const contracts =
    ahead.length > 0
      ? ahead.flatMap((_, i) => contractOf(chapter, scene + i) ?? [])
      : contractsTogether(view, chapter, scene, first);
  const later = contracts.slice(1);
  const hashes = view.manuscript.scenes(chapter.firstScene, scene - 1).map(({ hash }) => hash);
  return {
    seats: contracts.map((contract, i) => ({
      id: view.places.sceneId(scene + i),
      scene: scene + i,
      contract,
      terms: termsAt(view, chapter, scene + i),
      checks: checksFor(view, scene + i, contract),
      isNew: formerParts(view, scene + i).length === 0,
    })),
    ahead,
    drafts: ahead.length === 0 && later.length > 0 ? draftsOf(view, chapter, scene, contracts) : [],
    revisions: revisionsOf(view),
    closes: scene + later.length === chapter.lastScene ? { chapter: chapter.id, hashes, summary } : undefined,
  };
}

/** Whether to use it. A take that has begun a scene at a time, as under an earlier release, goes on so. */
export function suits(steps: Steps, { seats, ahead }: SittingInput): boolean {
  return steps.look("sitting", () => {
    const isRoomy = ["drafter", "auditor"].every((role) => steps.window(role) >= LEAST_WINDOW);
    const isBegun = ["extract", "audit", ...(seats.length > 1 ? ["draft"] : [])].some(steps.answered);
    return ahead.length > 0 || (isRoomy && (steps.answered(DRAFT_STEP) !== undefined || !isBegun));
  });
}

/**
 * One take's share of a sitting. The take settles its own scene in the ordinary way, from answers that were given for
 * several scenes at once, and hands the rest on to the next scene's take.
 */
export class Sitting {
  #candidates: Ahead[];
  #summary: string | undefined;

  constructor(
    private readonly steps: Steps,
    private readonly job: string,
    private readonly input: SittingInput,
  ) {
    this.#candidates = input.ahead;
    this.#summary = input.closes?.summary;
  }

  /** The take's first candidate. */
  async draft(drafting: Drafting, passes: Passes): Promise<Candidate> {
    const { steps, input } = this;
    for (const [i, draft] of input.drafts.entries()) {
      const more = await this.#draftNext(stepOf(DRAFT_STEP, i), draft, drafting, passes);
      this.#candidates = [...this.#candidates, ...more];
      if (more.length < draft.scenes) break;
    }
    const [own] = this.#candidates;
    return own ? { text: own.text, stop: "end" } : compose(steps, drafting, passes);
  }

  async #draftNext(step: string, { prompt, scenes }: Draft, drafting: Drafting, passes: Passes): Promise<Ahead[]> {
    const { steps, job } = this;
    const drafted = this.#candidates.map(({ text }) => text);
    const seats = this.input.seats.slice(drafted.length, drafted.length + scenes);
    const lookups = seats.flatMap(({ contract }) => contract.lookups);
    const looking = drafted.length > 0 ? under(steps, step) : steps;
    const informed = await lookedUp(
      looking,
      { ...drafting, prompt: following(prompt, drafted, passes.scene) },
      passes,
      lookups,
    );
    const texts = await draftTogether(steps, step, { prompt: informed.prompt, scenes }, passes.scene + drafted.length);
    return sideBySide(
      seats.slice(0, texts.length).map(async ({ scene, contract, terms }, i) => ({
        terms,
        text: await edited(
          under(steps, `ahead-${drafted.length + i}`),
          drafting,
          { ...passes, scene, contract },
          texts[i] ?? "",
        ),
        calls: [{ job, step }],
      })),
    );
  }

  /** How to examine a candidate for the take's own scene, with the answers that the sitting has for it. */
  async examining(own: Examining, text: string, round: number): Promise<{ steps: Steps; examining: Examining }> {
    if (text !== this.#candidates[0]?.text) {
      // The later scenes passed against words that are gone. What they establish has not changed, and nor has what was
      // doubted in them, which a second auditor might miss.
      const later = this.#candidates
        .slice(1)
        .map(({ audit, ...rest }) => (hasDoubts(audit) ? { ...rest, audit } : rest));
      this.#candidates = [{ terms: "", text, calls: [] }, ...later];
      this.#summary = undefined;
    }
    if (this.#candidates[0]?.audit === undefined) await this.#examineAll(own, stepOf("examine", round));
    const { audit, extract, cited } = this.#candidates[0] ?? {};
    return {
      steps: withAnswers(this.steps, { [stepOf("audit", round)]: audit, [stepOf("extract", round)]: extract }),
      examining: { ...own, cited },
    };
  }

  async #examineAll(own: Examining, step: string): Promise<void> {
    const { steps, job } = this;
    const { seats, closes } = this.input;
    const extracts = own.extractor !== null && goesWithAuditor(steps, "extractor");
    // A scene in doubt may be repaired too, so the audit of those after it can wait.
    const doubted = this.#candidates.findIndex(({ audit }) => hasDoubts(audit));
    const sitters = seats
      .slice(0, doubted < 0 ? undefined : doubted)
      .flatMap(({ scene, contract, checks, isNew }, i) => {
        const { text, extract } = this.#candidates[i] ?? {};
        return text ? { scene, contract, checks, text, extracts: extracts && isNew && extract === undefined } : [];
      });
    const isChapter = closes?.hashes.length === 0 && sitters.length === seats.length;
    const summarises = isChapter && goesWithAuditor(steps, "summary");
    const { scenes, summary } = await examineTogether(steps, step, own, sitters, summarises);
    this.#summary = summary;
    const examined = this.#candidates.slice(0, sitters.length).map((each, i) => ({
      ...each,
      ...scenes[i],
      cited: {
        labels: { ...each.cited?.labels, ...scenes[i]?.cited?.labels },
        unknown: scenes[i]?.cited?.unknown ?? [],
      },
      calls: [...each.calls, { job, step }],
    }));
    this.#candidates = [...examined, ...this.#candidates.slice(examined.length)];
  }

  /** What is kept for the scenes to come, once the take's own is accepted with this text. */
  handOn(accepted: string): Change[] {
    const { seats, ahead, revisions, closes } = this.input;
    const summary = this.#summary;
    const later = seats.slice(1, this.#candidates.length);
    if (later.length === 0)
      return closes && summary ? [summarisedAhead(closes.chapter, [...closes.hashes, digest(accepted)], summary)] : [];
    return [
      ...later.flatMap(({ id }, i) => {
        const candidate = this.#candidates[i + 1];
        return candidate && candidate !== ahead[i + 1] ? DRAFTED_AHEAD.write(String(id), id, candidate) : [];
      }),
      SITTING.write(NEXT, 0, { scenes: later.map(({ id }) => id), follows: digest(accepted), revisions, summary }),
    ];
  }
}
