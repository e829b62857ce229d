import type { Steps } from "../../../engine/job-kind.ts";
import { joined } from "../../../models/port.ts";
import { askText, task } from "../../../prompt/ask.ts";
import { instructions, type Part, type Prompt, part, uncached } from "../../../prompt/pack.ts";
import { contractPart } from "../../../prompt/plan.ts";
import type { View } from "../../../store/view.ts";
import { takesOf } from "../../../story/job.ts";
import { type Chapter, type Contract, contractOf } from "../../../story/plan.ts";
import { redactor } from "../../../story/secrets.ts";
import { scenesAtOnce } from "../../../story/settings.ts";
import { unwrap } from "../../../text/unwrap.ts";
import { estimateTokens } from "../../../text/words.ts";
import { adviceParts, placing, refrainsLine } from "../drafter.ts";
import { DRAFTER_PROMPT } from "../prompts/drafter.ts";
import { SITTING_ORDERS } from "../prompts/sitting.ts";
import { afterScenes, type Company, seesNoMore, writersView } from "../writers-view.ts";

/** Past this, models thin their scenes to fit a reply. */
const MOST_WORDS = 5000;

const wordsIn = (contracts: Contract[]) => contracts.reduce((sum, { words }) => sum + words, 0);

/** The contracts of the scenes that make a sitting, from `scene` on. */
export function contractsTogether(view: View, chapter: Chapter, scene: number, first: Contract): Contract[] {
  const most = scenesAtOnce({ ...view.book.settings(), chapterScenes: chapter.contracts.length });
  const hasNote = (place: number) => view.pending.take(takesOf.scene(view.places.sceneId(place))).note !== "";
  if (hasNote(scene)) return [first];
  const together = [first];
  for (let place = scene + 1; place <= chapter.lastScene && together.length < most; place++) {
    const next = contractOf(chapter, place);
    if (!next || hasNote(place) || wordsIn([...together, next]) > MOST_WORDS) break;
    if (next.viewpoint !== first.viewpoint) break;
    together.push(next);
  }
  return together;
}

const markOf = (scene: number | string) => `=== Scene ${scene} ===`;
const MARK = /^[\s*#]*={2,} *Scene (\d+) *={2,}[\s*]*$/im;

/** The same line for two scenes is said once, and one that is for some of them says which. */
function adviceFor(view: View, scene: number, contracts: Contract[]): Part[] {
  const given = contracts.flatMap((contract, i) =>
    adviceParts(view, scene, contract).map((advice) => ({ advice, place: scene + i })),
  );
  return [...new Map(given.map(({ advice }) => [advice.text, advice])).values()].map((advice) => {
    const places = given.filter((each) => each.advice.text === advice.text).map(({ place }) => place);
    if (places.length === contracts.length) return advice;
    return { ...advice, text: advice.text.replace("\n", `\nFor scene ${places.join(" and ")}:\n`) };
  });
}

/** One call's share of a sitting. */
export interface Draft {
  prompt: Prompt;
  scenes: number;
}

/** A scene whose writer must be told more than the last one's begins another call. */
export function draftsOf(view: View, chapter: Chapter, scene: number, contracts: Contract[]): Draft[] {
  const drafts: Draft[] = [];
  for (let from = 0; from < contracts.length; from += drafts.at(-1)?.scenes ?? 1) {
    const earlier = contracts.slice(0, from);
    const [first, ...rest] = contracts.slice(from) as [Contract, ...Contract[]];
    const end = rest.findIndex((next) => !seesNoMore(view, scene, afterScenes(earlier, first), next));
    const later = end < 0 ? rest : rest.slice(0, end);
    drafts.push({ prompt: promptFor(view, chapter, scene, first, { earlier, later }), scenes: 1 + later.length });
  }
  return drafts;
}

function promptFor(view: View, chapter: Chapter, unwritten: number, first: Contract, company: Company): Prompt {
  const { earlier, later } = company;
  const scene = unwritten + earlier.length;
  const contracts = [first, ...later];
  const writer = writersView(view, unwritten, chapter, first, company);
  const orders = [
    `Write ${later.length > 0 ? `scenes ${scene} to ${scene + later.length}` : `scene ${scene}`}, in chapter ${chapter.number}, "${chapter.title}".`,
    earlier.length > 0 &&
      `The notes and numbers stand as they were before scene ${unwritten}. Where the chapter so far has changed them, go by the page.`,
    `Begin each with the line "${markOf("N")}", where N is its number.`,
    ...contracts.map(
      (contract, i) =>
        `- Scene ${scene + i}: about ${contract.words} words. ${placing(scene + i, chapter, contract).join(" ")}`,
    ),
    later.length > 0 && SITTING_ORDERS,
    refrainsLine(view),
  ];
  return {
    role: "drafter",
    system: [instructions(DRAFTER_PROMPT), ...writer.system],
    user: [
      ...uncached(writer.user),
      ...adviceFor(view, scene, contracts),
      task("drafter", redactor(writer.hidden)(orders.filter(Boolean).join("\n"))),
    ],
    maxTokens: 500 + wordsIn(contracts) * 3,
    budget: view.book.settings().contextTokens + estimateTokens(joined(later.map((each) => contractPart(each)))),
    withheld: writer.withheld,
  };
}

export const DRAFT_STEP = "draft-scenes";

/** Gives a prompt the sitting's earlier drafts, from `scene` on, just before what it is to write. */
export function following(prompt: Prompt, texts: string[], scene: number): Prompt {
  const sofar = texts.map((text, i) => part(`chapter-so-far scene ${scene + i}`, text, "the chapter so far", "core"));
  const at = prompt.user.findIndex(({ name }) => /^(?:reveal|show|contract) /.test(name));
  return {
    ...prompt,
    user: prompt.user.toSpliced(at, 0, ...sofar),
    budget: prompt.budget + estimateTokens(joined(sofar)),
  };
}

/** The scenes that the reply has whole and in order. A model that cannot keep to the form gives none. */
export async function draftTogether(
  steps: Steps,
  step: string,
  { prompt, scenes: most }: Draft,
  scene: number,
): Promise<string[]> {
  const { text, stop } = await askText(steps, step, prompt);
  const [opening = "", ...rest] = text.split(MARK);
  // The first mark is the one that a model leaves out.
  const pieces =
    Number(rest[0]) === scene + 1 || (most === 1 && rest.length === 0) ? [String(scene), opening, ...rest] : rest;
  const texts: string[] = [];
  for (let i = 0; i < pieces.length && Number(pieces[i]) === scene + texts.length; i += 2) {
    const isCut = stop !== "end" && i + 2 >= pieces.length;
    const prose = unwrap(pieces[i + 1] ?? "");
    if (isCut || !prose) break;
    texts.push(prose);
  }
  return texts.slice(0, most);
}
