import { digestOf } from "../prose/digest.ts";
import type { View } from "../store/view.ts";
import type { Questions } from "../story/events.ts";
import { RESERVED } from "../story/ledger.ts";

const PREVIOUS = "previous";
const ABOUT = "about:";

/** These colour a prompt, as summaries do, but no later scene's soundness rests on them. */
const NOT_STATE = new Set<string>([RESERVED.did, RESERVED.said, RESERVED.shown]);

/**
 * A digest of today's answer to one of a scene's questions. A question about an entity, secret or promise covers all of
 * its slots, empty ones too, and goes by value: new evidence for the same fact is the same answer.
 */
export function answer(view: View, scene: number, question: string): string {
  if (question === PREVIOUS) return view.manuscript.hash(scene - 1).slice(0, 12);
  const slots = view.ledger
    .claims(question.slice(ABOUT.length), scene)
    .filter(({ predicate }) => !NOT_STATE.has(predicate))
    .map(({ predicate, object, value, ended, knownTo }) => JSON.stringify([predicate, object, value, ended, knownTo]));
  return digestOf(slots.sort()).slice(0, 12);
}

/** The questions that a scene asks by involving these entities, secrets and promises. */
export function questionsAbout(view: View, scene: number, ids: readonly string[]): Questions {
  const questions = [PREVIOUS, ...ids.map((id) => ABOUT + id)];
  return Object.fromEntries(questions.map((question) => [question, answer(view, scene, question)]));
}
