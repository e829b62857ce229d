import type { Part } from "../../context/pack.ts";
import type { View } from "../../store/view.ts";
import type { Chapter, Contract } from "../../story/plan.ts";
import type { Steps } from "../role.ts";
import { type Candidate, type Drafting, draft } from "./drafter.ts";
import { lookUp } from "./lookups.ts";
import { tellsPass } from "./tells-pass.ts";

/** What comes before and after a scene's draft. */
export interface Passes {
  scene: number;
  contract: Contract;
  /** The chapter so far is in the prompt already, so searches stop short of it. */
  firstScene: number;
  tells: boolean;
}

export function gatherPasses(view: View, scene: number, chapter: Chapter, contract: Contract): Passes {
  return { scene, contract, firstScene: chapter.firstScene, tells: view.book.settings().tellsPass };
}

/** Puts more material before the contract, which stays close to the task. */
function adding(drafting: Drafting, parts: Part[]): Drafting {
  const { user } = drafting.prompt;
  const at = user.findIndex(({ name }) => name === "contract");
  return { ...drafting, prompt: { ...drafting.prompt, user: user.toSpliced(at, 0, ...parts) } };
}

/** A first candidate: the draft, with whatever passes come before and after it. */
export async function compose(steps: Steps, drafting: Drafting, passes: Passes): Promise<Candidate> {
  const { scene, contract, firstScene } = passes;
  const asker = { before: firstScene, writer: { viewpoint: contract.viewpoint, hidden: drafting.writer.hidden } };
  const passages = await lookUp(steps, "lookup", contract.lookups, asker);
  const candidate = await draft(steps, adding(drafting, passages));
  if (!passes.tells || candidate.stop !== "end") return candidate;
  return { ...candidate, text: await tellsPass(steps, drafting, scene, candidate.text) };
}
