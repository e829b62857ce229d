import type { View } from "../../store/view.ts";
import type { Chapter, Contract } from "../../story/plan.ts";
import type { Steps } from "../role.ts";
import { type Candidate, type Drafting, draft } from "./drafter.ts";
import { tellsPass } from "./tells-pass.ts";

/** The optional passes that are on for a scene. */
export interface Passes {
  scene: number;
  tells: boolean;
}

export function gatherPasses(view: View, scene: number, _chapter: Chapter, _contract: Contract): Passes {
  return { scene, tells: view.book.settings().tellsPass };
}

/** A first candidate: the draft, with whatever passes come before and after it. */
export async function compose(steps: Steps, drafting: Drafting, passes: Passes): Promise<Candidate> {
  const candidate = await draft(steps, drafting);
  if (!passes.tells || candidate.stop !== "end") return candidate;
  return { ...candidate, text: await tellsPass(steps, drafting, passes.scene, candidate.text) };
}
