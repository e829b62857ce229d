import { joined } from "../../models/port.ts";
import { bookPart, lockParts, locksFor, voiceParts } from "../../prompt/book.ts";
import { calendarFor } from "../../prompt/calendar.ts";
import { absenceParts, learnedIn, unknownTo } from "../../prompt/knowledge.ts";
import {
  clockParts,
  concerns,
  holdsSecret,
  openSecrets,
  rulesParts,
  type SecretState,
  secretState,
  touchedRules,
  touchedSecrets,
} from "../../prompt/ledger.ts";
import { storySoFar, touchedScenes } from "../../prompt/memory.ts";
import { bullets, cached, fields, type Part, part, partIf, uncached } from "../../prompt/pack.ts";
import { contractPart, focusOf, termsOf } from "../../prompt/plan.ts";
import { claimLine, entityPart, type Recalled, recall } from "../../prompt/sheet.ts";
import { distinct, type Touched, touchedBy } from "../../prompt/touched.ts";
import type { View } from "../../store/view.ts";
import { type Entity, knows, RESERVED } from "../../story/ledger.ts";
import type { Chapter, Contract } from "../../story/plan.ts";
import { givesAway, redactor } from "../../story/secrets.ts";
import { ending } from "../../text/blocks.ts";
import { count } from "../../text/figures.ts";
import { writersGame } from "./game.ts";

/** A scene as its writer may see it. Nothing else reaches a drafter or a repair. */
export interface WritersView {
  system: Part[];
  user: Part[];
  /** The secrets that were kept out, to keep them out of anything added later. */
  hidden: SecretState[];
  /** All that was kept out because the viewpoint does not know it, in words for the operator. */
  withheld?: string[];
}

type Clean = (text: string) => string;

const PREVIOUS_CHAPTER_WORDS = 500;

/** The lines of fact that the characters present share between them, so that a crowded scene keeps to its budget. */
const CAST_LINES = 130;
/** The viewpoint and the next two present come with their wants and fears; the rest only with their voices. */
const WHOLE_PROFILES = 3;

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

/** How a character can stand toward a secret that they do not hold. */
const HALF_KNOWN: Record<string, string> = {
  suspects: "The viewpoint character suspects that something lies behind this, and does not know what",
  misreads: "The viewpoint character has a wrong explanation for this, and believes it",
};
const UNLEARNED =
  "Earlier pages may have told the reader what lies behind this. The viewpoint character is not known to have learned it, so keep it out of their thoughts";

/** How the viewpoint stands toward a secret that is not about to come out. */
function stanceParts(secret: SecretState, viewpoint: string, hidden: boolean): Part[] {
  const { truth, surface } = secret;
  const told = secret.reader === "knows";
  if (hidden) {
    const lead = HALF_KNOWN[secret.stances[viewpoint] ?? ""] ?? (told && UNLEARNED);
    return partIf("unknown", lead ? `${lead}: ${surface}` : "", "what the viewpoint does not know", 3);
  }
  if (told) return [part("known", `The reader already knows this: ${truth}`, "a secret that is out", 5)];
  const lead =
    "The viewpoint character knows this. It steers what they do and avoid, and is not to be stated, even in thought";
  return [part("unspoken", `${lead}: ${truth}`, "the viewpoint's own secret", "core")];
}

/** What one scene owes: its contract, and the secrets and promises that it moves. `of` says which scene, among several. */
function dutyParts(view: View, scene: number, contract: Contract, of: string, secrets: SecretState[], clean: Clean) {
  const payoffs = contract.pays.flatMap((id) => view.ledger.definition("promise", id, scene)?.text ?? []);
  return [
    ...secrets.flatMap(({ id, truth, surface }) => {
      if (contract.reveals.includes(id))
        return part(`reveal${of}`, `This comes into the open in this scene: ${truth}`, "the contract reveals it");
      const shown = contract.shows.includes(id) && surface;
      const body = fields({ "Unexplained, and only as far as the beats call for, let this be seen": shown });
      return partIf(`show${of}`, body, "the contract shows its surface");
    }),
    contractPart(contract, clean, `contract${of}`),
    // No term of the contract, so no audit holds the scene to it.
    ...partIf(`this-time${of}`, clean(bullets(contract.advice ?? [])), "what to do in place of a habit", "core"),
    ...partIf(
      `payoff${of}`,
      clean(bullets(payoffs.map((text) => `The reader has been waiting for this, and gets it here: ${text}`))),
      "promises that the scene pays",
    ),
  ];
}

/** What a line editor needs of it: how the book sounds and what the author has fixed, and nothing of the world. */
export const editorsView = ({ system }: WritersView): Part[] =>
  uncached(system.filter(({ name }) => ["book", "voice", "locks", "note"].includes(name)));

const MOST_REPEATED = 24;

/** The told secrets that a writer's material may repeat, though the scene has nothing to do with them. */
export function secretsRepeatedIn(view: View, scene: number, parts: Part[], recalled: Recalled[]): SecretState[] {
  const facts = recalled.flatMap(({ entity, claims }) => [
    entity.description,
    ...claims.flatMap(({ value, was }) => [value, was?.value ?? ""]),
  ]);
  return touchedSecrets(view, touchedBy(view, scene, [joined(parts), [...new Set(facts)].join("\n\n")]), MOST_REPEATED);
}

/** Once the reader knows a secret, a contract allows it simply by turning on it. */
const allows = (contract: Contract, secret: SecretState): boolean =>
  contract.reveals.includes(secret.id) || (secret.reader === "knows" && givesAway(termsOf(contract), secret));

/** The secrets in play at a scene, and those of them or of `repeated` that its writer may not be told. */
function secretsAt(view: View, touched: Touched, contract: Contract, repeated: SecretState[]) {
  const scene = touched.before;
  const followed = [...openSecrets(view, scene), ...touchedSecrets(view, touched)];
  const older = contract.reveals
    .filter((id) => !followed.some((secret) => secret.id === id))
    .flatMap((id) => view.ledger.definition("secret", id, scene) ?? [])
    .map((secret) => secretState(view, secret, scene));
  return {
    secrets: [...followed, ...older],
    hidden: distinct([...followed, ...repeated]).filter(
      (secret) => !holdsSecret(secret, contract.viewpoint) && !allows(contract, secret),
    ),
  };
}

/** The facts that the viewpoint knows, those that the scene tells them, and how many others there are. */
function factsFor(view: View, touched: Touched, entities: Entity[], contract: Contract) {
  const { viewpoint } = contract;
  const all = recall(view, touched, entities);
  const learned = learnedIn(contract, all);
  const isKnown = ({ claims }: Recalled) =>
    claims.every((each) => knows(viewpoint, each) && knows(viewpoint, each.was ?? each));
  return {
    recalled: all.every(isKnown) ? all : recall(view, touched, entities, viewpoint),
    // Without their history, which is not what is told.
    learned: learned.map(({ was: _, ...claim }) => claim),
    withheld: all.flatMap((each) => {
      const unknown = unknownTo(viewpoint, [each]).filter((claim) => !learned.includes(claim));
      return unknown.length > 0 ? `${count(unknown.length, "fact")} about ${each.entity.id}` : [];
    }),
  };
}

function focusFor(view: View, scene: number, contracts: Contract[]) {
  const focus = [...new Set(contracts.flatMap((contract) => focusOf(view, scene, contract)))];
  return {
    focus,
    touched: touchedBy(view, scene, contracts.map(termsOf), focus),
    entities: focus.flatMap((id) => view.ledger.definition("entity", id, scene) ?? []),
  };
}

/** What has come out in a sitting's earlier scenes stays out. */
export const afterScenes = (earlier: Contract[], contract: Contract): Contract => ({
  ...contract,
  reveals: [...earlier, contract].flatMap(({ reveals }) => reveals),
});

/**
 * Whether a later scene's writer may see no more than this one's. Only then can one call draft both: a writer who has
 * been told what is coming lets it show.
 */
export function seesNoMore(view: View, scene: number, contract: Contract, later: Contract): boolean {
  if (later.reveals.some((id) => !contract.reveals.includes(id))) return false;
  const { touched, entities } = focusFor(view, scene, [contract, later]);
  const recalled = recall(view, touched, entities);
  const learned = learnedIn(contract, recalled);
  const { hidden } = secretsAt(view, touched, contract, []);
  return (
    learnedIn(later, recalled).every((claim) => learned.includes(claim)) &&
    !hidden.some((secret) => allows(later, secret))
  );
}

/** Where a scene is drafted in a sitting. */
export interface Company {
  /** The sitting's earlier scenes, which are drafted and not yet in the book. */
  earlier: Contract[];
  /** Those that the same call drafts. They add to what is relevant, never to what may be seen. */
  later: Contract[];
}

/** `scene` is the first that is not in the book. */
export function writersView(
  view: View,
  scene: number,
  chapter: Chapter,
  own: Contract,
  company?: Company,
): WritersView {
  const { earlier: drafted = [], later = [] } = company ?? {};
  const contract = afterScenes(drafted, own);
  const { viewpoint } = contract;
  const contracts = [own, ...later];
  const cast = [...new Set(contracts.flatMap((each) => each.cast))];
  const budget = view.book.settings().contextTokens;
  const { focus, touched, entities } = focusFor(view, scene, contracts);
  const { recalled, learned, withheld } = factsFor(view, touched, entities, contract);
  const rules = rulesParts(view, scene);
  const memory = storySoFar(view, chapter.number, budget * 0.22);
  const older = [...touchedScenes(view, touched, chapter.number, viewpoint), ...touchedRules(view, touched)];
  const repeated = secretsRepeatedIn(view, scene, [...rules, ...memory, ...older], recalled);
  const { secrets, hidden } = secretsAt(view, touched, contract, repeated);
  const clean = redactor(hidden);
  const cleaned = (each: Part): Part => ({ ...each, text: clean(each.text) });

  const present = (id: string) => id === viewpoint || cast.includes(id);
  const share = Math.min(50, Math.floor(CAST_LINES / Math.max(...contracts.map((each) => each.cast.length + 1))));
  const leading = contracts.flatMap((each) => [...new Set([viewpoint, ...each.cast])].slice(0, WHOLE_PROFILES));
  const sheets = recalled.map((each, rank) =>
    present(each.entity.id)
      ? entityPart(each, {
          profile: leading.includes(each.entity.id) ? "whole" : "voice",
          lines: share,
          audience: cast,
          clean,
          reason: "in the scene",
          need: "core",
        })
      : entityPart(each, { lines: 20, clean, reason: "named in the contract", need: rank }),
  );
  const lines = recalled
    .filter(({ entity }) => present(entity.id))
    .flatMap(({ entity, claims }) =>
      claims
        .filter(({ predicate }) => predicate === RESERVED.said)
        .slice(0, 3)
        .map(({ value }) => `${entity.name}: ${value}`),
    );
  const felt = secrets.filter(
    (secret) =>
      !contract.reveals.includes(secret.id) &&
      (concerns(secret, focus) || contracts.some(({ shows }) => shows.includes(secret.id))),
  );
  const of = (i: number) => (company ? ` scene ${scene + drafted.length + i}` : "");
  const { earlier, sofar } = precedingProse(view, scene, chapter);
  const game = writersGame(view, scene, viewpoint);
  return {
    hidden,
    withheld: [...withheld, ...hidden.map(({ id }) => id)],
    system: cached([
      ...game.system.map(cleaned),
      bookPart(view),
      ...voiceParts(view, viewpoint),
      ...rules.map(cleaned),
      ...lockParts(locksFor(view, "prose", chapter.number)),
    ]),
    user: [
      ...cached([...memory.map(cleaned), ...earlier]),
      ...cached(sofar),
      ...older.map(cleaned),
      ...absenceParts(view, scene, chapter, viewpoint),
      ...sheets,
      ...partIf(
        `learns${of(0)}`,
        clean(
          bullets(
            learned.map((claim) => `The viewpoint learns this in the scene, and not before: ${claimLine(claim)}`),
          ),
        ),
        "facts that the contract has the viewpoint learn",
        "core",
      ),
      ...game.user.map(cleaned),
      ...partIf("recent-lines", clean(bullets(lines)), "how the speakers have sounded lately", "core"),
      ...clockParts(view, scene).map(cleaned),
      ...calendarFor(view, scene, { recalled, viewpoint }).parts.map(cleaned),
      ...felt.flatMap((secret) => stanceParts(secret, viewpoint, hidden.includes(secret))),
      ...contracts.flatMap((each, i) => dutyParts(view, scene, each, of(i), secrets, clean)),
    ],
  };
}
