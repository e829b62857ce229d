import { ending } from "../prose/blocks.ts";
import type { View } from "../store/view.ts";
import { RESERVED } from "../story/ledger.ts";
import type { Chapter, Contract } from "../story/plan.ts";
import { redactor } from "../story/secrets.ts";
import { bookPart, lockParts, locksFor, voiceParts } from "./book.ts";
import {
  clockParts,
  entityPart,
  holdsSecret,
  openSecrets,
  rulesParts,
  type SecretState,
  secretState,
} from "./ledger.ts";
import { storySoFar } from "./memory.ts";
import { bullets, cached, fields, type Part, part, partIf } from "./pack.ts";
import { contractPart } from "./plan.ts";

/** A scene as its writer may see it. Nothing else reaches a drafter or a repair. */
export interface WritersView {
  system: Part[];
  user: Part[];
  /** The secrets that were kept out, to keep them out of anything added later. */
  hidden: SecretState[];
}

const PREVIOUS_CHAPTER_WORDS = 500;
const MOST_ENTITIES = 16;

/** Ids of the entities that a contract lists or names, the viewpoint first. */
export function focusOf(view: View, scene: number, contract: Contract): string[] {
  const { viewpoint, cast, involves, setting, opposition, beats, mustChange, mustNotChange, exit, lookups } = contract;
  const text = [setting, opposition, ...beats, ...mustChange, ...mustNotChange, exit, ...lookups].join("\n");
  return [...new Set([viewpoint, ...cast, ...involves, ...view.ledger.mentioned(text, scene)])].slice(0, MOST_ENTITIES);
}

function precedingProse(view: View, scene: number, chapter: Chapter): { earlier: Part[]; sofar: Part[] } {
  const previous = view.manuscript.scene(chapter.firstScene - 1)?.text ?? "";
  return {
    earlier: partIf(
      "previous-chapter-ending",
      ending(previous, PREVIOUS_CHAPTER_WORDS),
      "the end of the last chapter",
      "core",
    ),
    sofar: view.manuscript
      .scenes(chapter.firstScene, scene - 1)
      .map(({ number, text }) => part(`chapter-so-far scene ${number}`, text, "the chapter so far", "core")),
  };
}

function secretParts(secrets: SecretState[], contract: Contract, present: string[]): Part[] {
  return secrets.flatMap((secret) => {
    const { id, truth, surface } = secret;
    if (contract.reveals.includes(id))
      return [part("reveal", `This comes into the open in this scene: ${truth}`, "the contract reveals it")];
    const shown = contract.shows.includes(id) && surface;
    const concerns = shown || [...secret.about, ...Object.keys(secret.stances)].some((each) => present.includes(each));
    if (!holdsSecret(secret, contract.viewpoint) || !concerns) {
      return partIf(
        "show",
        fields({ "Let this be seen in passing, unexplained": shown }),
        "the contract shows its surface",
      );
    }
    const body = fields({
      "The viewpoint character knows this. It steers what they do and avoid, and is not to be stated, even in thought":
        truth,
      "Let this be seen in passing": shown,
    });
    return [part("unspoken", body, "the viewpoint's own secret", "core")];
  });
}

export function writersView(view: View, scene: number, chapter: Chapter, contract: Contract): WritersView {
  const { ledger } = view;
  const { viewpoint, cast } = contract;
  const open = openSecrets(view, scene);
  const told = contract.reveals
    .filter((id) => !open.some((secret) => secret.id === id))
    .flatMap((id) => ledger.definition("secret", id, scene) ?? [])
    .map((secret) => secretState(view, secret, scene));
  const hidden = open.filter((secret) => !holdsSecret(secret, viewpoint) && !contract.reveals.includes(secret.id));
  const clean = redactor(hidden);
  const cleaned = (each: Part): Part => ({ ...each, text: clean(each.text) });

  const focus = focusOf(view, scene, contract);
  const lines: string[] = [];
  const sheets = focus.flatMap((id, rank) => {
    const entity = ledger.definition("entity", id, scene);
    if (!entity) return [];
    const claims = ledger.claims(id, scene, { viewpoint });
    const present = id === viewpoint || cast.includes(id);
    const said = present ? claims.filter(({ predicate }) => predicate === RESERVED.said).slice(0, 3) : [];
    lines.push(...said.map(({ value }) => `${entity.name}: ${value}`));
    const reason = present ? "in the scene" : "named in the contract";
    return entityPart(entity, claims, { profile: present, clean, reason, need: present ? "core" : rank });
  });
  const payoffs = contract.pays.flatMap((id) => ledger.definition("promise", id, scene)?.text ?? []);
  const { earlier, sofar } = precedingProse(view, scene, chapter);
  const budget = view.book.settings().contextTokens;
  return {
    hidden,
    system: cached([
      bookPart(view),
      ...voiceParts(view),
      ...rulesParts(view, scene).map(cleaned),
      ...lockParts(locksFor(view, "prose", chapter.number)),
    ]),
    user: [
      ...cached([...storySoFar(view, chapter.number, budget * 0.22, clean), ...earlier]),
      ...cached(sofar),
      ...sheets,
      ...partIf("recent-lines", clean(bullets(lines)), "how the speakers have sounded lately", "core"),
      ...clockParts(view, scene),
      ...secretParts([...open, ...told], contract, focus),
      contractPart(contract, clean),
      ...partIf(
        "payoff",
        clean(bullets(payoffs.map((text) => `The reader has been waiting for this, and gets it here: ${text}`))),
        "promises that the scene pays",
      ),
    ],
  };
}
