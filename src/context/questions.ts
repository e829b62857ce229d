import { digestOf } from "../prose/digest.ts";
import type { PlacedClaim, View } from "../store/view.ts";
import type { Questions } from "../story/events.ts";
import { isMoment } from "../story/ledger.ts";
import { type Contract, contractOf } from "../story/plan.ts";
import { focusOf, termsOf } from "./drafting.ts";
import { type Recalled, recall } from "./sheet.ts";

const PREVIOUS = "previous";
const ABOUT = "about:";
const MOST_ENTITIES = 24;

/** The ledger at a scene's entry for what its contract and its text involve, whoever knows it; or for `only` one of those. */
export function involvedIn(
  view: View,
  scene: number,
  contract: Contract | undefined,
  text: string,
  only?: string,
): Recalled[] {
  const focus = contract ? focusOf(view, scene, contract) : [];
  const ids = [...new Set([...focus, ...view.ledger.mentioned(text, scene)])];
  const entities = ids.flatMap((id) => view.ledger.definition("entity", id, scene) ?? []).slice(0, MOST_ENTITIES);
  const texts = [ids.join("\n"), contract ? termsOf(contract) : "", text];
  return recall(view, scene, only ? entities.filter(({ id }) => id === only) : entities, texts);
}

function byValue(id: string, claims: readonly PlacedClaim[]): string {
  const slots = claims
    .filter(({ entity, predicate }) => entity === id && !isMoment(predicate))
    .map(({ predicate, object, value, ended, knownTo }) => JSON.stringify([predicate, object, value, ended, knownTo]));
  return digestOf(slots.sort()).slice(0, 12);
}

function answerFrom(view: View, scene: number, recalled: Recalled[], question: string): string {
  if (question === PREVIOUS) return view.manuscript.hash(scene - 1).slice(0, 12);
  const id = question.slice(ABOUT.length);
  return byValue(id, recalled.find(({ entity }) => entity.id === id)?.claims ?? view.ledger.claims(id, scene));
}

function involvedNow(view: View, scene: number, only?: string): Recalled[] {
  const chapter = view.plan.chapterAt(scene);
  return involvedIn(view, scene, chapter && contractOf(chapter, scene), view.manuscript.scene(scene)?.text ?? "", only);
}

/**
 * A digest of today's answer to one of a scene's questions. A question about an entity, secret or promise covers the
 * slots that its auditor would be shown today, so a fact that a rewrite added counts too. It goes by value: new evidence
 * for the same fact is the same answer.
 */
export const answer = (view: View, scene: number, question: string): string =>
  answerFrom(
    view,
    scene,
    question === PREVIOUS ? [] : involvedNow(view, scene, question.slice(ABOUT.length)),
    question,
  );

/** The questions that a text asks by involving these entities, secrets and promises, given what was recalled for it. */
export function questionsOf(view: View, scene: number, recalled: Recalled[], ids: readonly string[]): Questions {
  const questions = [PREVIOUS, ...ids.map((id) => ABOUT + id)];
  return Object.fromEntries(questions.map((question) => [question, answerFrom(view, scene, recalled, question)]));
}

/** The same, for the text that the head has for the scene. */
export const questionsAbout = (view: View, scene: number, ids: readonly string[]): Questions =>
  questionsOf(view, scene, involvedNow(view, scene), ids);
