import type { Steps } from "../../engine/job-kind.ts";
import { joined, type Reply } from "../../models/port.ts";
import { askText, task } from "../../prompt/ask.ts";
import { instructions, type Part, type Prompt } from "../../prompt/pack.ts";
import { preferenceParts } from "../../prompt/preferences.ts";
import type { View } from "../../store/view.ts";
import type { Take } from "../../story/job.ts";
import { type Chapter, type Contract, contractOf } from "../../story/plan.ts";
import { redactor } from "../../story/secrets.ts";
import { endOfTurn } from "../../text/chat-template.ts";
import { unwrap } from "../../text/unwrap.ts";
import { estimateTokens } from "../../text/words.ts";
import { styleParts } from "../instruments/index.ts";
import { type Commission, notePart, oldTextParts, REVISE } from "./commission.ts";
import { DRAFTER_PROMPT } from "./prompts/drafter.ts";
import { type WritersView, writersView } from "./writers-view.ts";

/** Told the same thing each time, a drafter ends every scene with a parting and a dry last word. So code takes these in turn. */
const EXITS = [
  "Stop the moment the turn has happened, with everyone still where they are.",
  "Go a little past the turn, and stop on its first practical consequence.",
  "Stop on something said or done.",
  "Stop on what the viewpoint character now means to do, or wrongly believes.",
  "Stop while the talk or the work is still going on, on something meant in earnest.",
];

/** How a scene is to open and close. */
export function placing(scene: number, chapter: Chapter, contract: Contract): string[] {
  const before = contractOf(chapter, scene - 1);
  const opening = () => {
    if (scene === 1) return "This opens the book.";
    if (scene === chapter.firstScene)
      return "This opens a chapter. Do not retell the end of the last one, and do not open as it did.";
    return before?.runsOn
      ? "It follows the last line of the scene before with no break: carry straight on, as the next paragraph."
      : "It follows a scene break. Do not recap.";
  };
  const closing = () => {
    if (scene === chapter.lastScene)
      return `It ends the chapter, on this: ${chapter.hook?.text ?? contract.question} Stop as soon as that has landed.`;
    return contract.runsOn
      ? "The next scene carries straight on, so stop at the end of an ordinary sentence in mid-action, with no closing note."
      : (EXITS[scene % EXITS.length] ?? "");
  };
  return [opening(), closing()];
}

/** How to write a scene, as against what it holds. */
export const adviceParts = (view: View, scene: number, contract: Contract): Part[] => [
  ...preferenceParts(view, contract),
  ...styleParts(view, scene, contract),
];

export function refrainsLine(view: View): string {
  const { refrains } = view.book.settings();
  return refrains.length > 0 ? `These refrains may recur word for word: ${refrains.join(" / ")}` : "";
}

export interface Drafting {
  /** What the drafter and the repair may see. */
  writer: WritersView;
  prompt: Prompt;
}

export function gatherDrafting(
  view: View,
  scene: number,
  chapter: Chapter,
  contract: Contract,
  take: Take,
  commission?: Commission,
): Drafting {
  const seen = writersView(view, scene, chapter, contract);
  const note = commission ? [notePart(commission, redactor(seen.hidden))] : [];
  const writer = { ...seen, system: [...seen.system, ...note] };
  const old = commission ? oldTextParts(commission) : [];
  const { contextTokens } = view.book.settings();
  const orders = [
    `Write scene ${scene}, in chapter ${chapter.number}, "${chapter.title}". Length: about ${contract.words} words.`,
    ...placing(scene, chapter, contract),
    refrainsLine(view),
    old.length > 0
      ? `${REVISE} ${take.note}`
      : take.number > 1 && `This is take ${take.number}: start afresh. ${take.note}`,
  ];
  const user = [
    ...writer.user,
    ...adviceParts(view, scene, contract),
    ...old,
    task("drafter", redactor(writer.hidden)(orders.filter(Boolean).join("\n"))),
  ];
  const system = [instructions(DRAFTER_PROMPT), ...writer.system];
  const budget = contextTokens + estimateTokens(joined(old));
  const maxTokens = 500 + contract.words * 3;
  return { writer, prompt: { role: "drafter", system, user, maxTokens, budget, withheld: writer.withheld } };
}

export interface Candidate {
  text: string;
  /** How the reply that held it ended. */
  stop: Reply["stop"];
}

export async function draft(steps: Steps, { prompt }: Drafting): Promise<Candidate> {
  const { text, stop } = await askText(steps, "draft", prompt);
  // A model that runs on past the end of its turn meets the token limit with its scene already whole.
  const ranOn = stop === "length" && endOfTurn(text) !== undefined;
  return { text: unwrap(text), stop: ranOn ? "end" : stop };
}
