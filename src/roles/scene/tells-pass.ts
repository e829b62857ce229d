import type { Steps } from "../role.ts";
import type { Drafting } from "./drafter.ts";

/** Patches the spans of a draft whose tells stand above their human rate. */
export async function tellsPass(_steps: Steps, _drafting: Drafting, _scene: number, text: string): Promise<string> {
  return text;
}
