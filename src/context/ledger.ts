import type { PlacedClaim, View } from "../store/view.ts";
import { COMMON_PREDICATES, type Entity, type Predicate, RESERVED, type Secret, STORY } from "../story/ledger.ts";
import type { Known } from "../story/world.ts";
import { bullets, fields, type Need, type Part, part, partIf } from "./pack.ts";

export function predicatesAt(view: View, before: number): Predicate[] {
  const all = [...COMMON_PREDICATES, ...view.ledger.definitions("predicate", before, 60)];
  return [...new Map(all.map((each) => [each.id, each])).values()];
}

export const knownAt = (view: View, before: number): Known => ({
  entity: (name) => view.ledger.resolve(name, before),
  predicates: predicatesAt(view, before),
  has: (kind, id) => view.ledger.definition(kind, id, before) !== undefined,
});

export function predicatesPart(predicates: readonly Predicate[]): Part {
  const lines = predicates.map(({ id, meaning, values, fixed, type }) => {
    const traits = [values === "many" && "many", fixed && "fixed", type === "number" && "number"].filter(Boolean);
    return `${id}${traits.length > 0 ? ` (${traits.join(", ")})` : ""}: ${meaning}`;
  });
  return part("predicates", bullets(lines), "what the ledger records");
}

export function rulesParts(view: View, before: number): Part[] {
  const founding = view.ledger
    .definitions("rule", 1, 10)
    .flatMap(({ id }) => view.ledger.definition("rule", id, before) ?? []);
  const rules = new Map([...founding, ...view.ledger.definitions("rule", before, 8)].map((rule) => [rule.id, rule]));
  const lines = [...rules.values()].map(({ id, text, cost }) => `${id}: ${text} Cost: ${cost}`);
  return partIf("rules", bullets(lines), "the world's rules", "core");
}

/** How a prompt cites a claim. */
export const labelOf = (claim: PlacedClaim): string => claim.id.slice(0, 6);

function claimLine(claim: PlacedClaim, labelled: boolean): string {
  const { predicate, object, value, ended, flashback, knownTo, scene } = claim;
  const slot = predicate === RESERVED.did ? `did in scene ${scene}` : `${predicate}${object && ` ${object}`}`;
  const notes = [
    ended && "no longer so",
    flashback && "in the past",
    knownTo.length > 0 && `known only to ${knownTo.join(", ")}`,
  ];
  const note = notes.filter(Boolean).join("; ");
  return `${labelled ? `[${labelOf(claim)}] ` : ""}${slot}: ${value}${note && ` (${note})`}`;
}

/** How many of a predicate's slots a prompt shows; the latest come first. */
const SHOWN: Record<string, number> = { [RESERVED.did]: 3, [RESERVED.said]: 0 };
const SHOWN_BY_DEFAULT = 10;

export function claimsShown(claims: readonly PlacedClaim[]): PlacedClaim[] {
  const counts = new Map<string, number>();
  return claims.filter(({ predicate }) => {
    const count = (counts.get(predicate) ?? 0) + 1;
    counts.set(predicate, count);
    return count <= (SHOWN[predicate] ?? SHOWN_BY_DEFAULT);
  });
}

export interface Sheet {
  /** Whether to show a main character's want, fear and voice. */
  profile?: boolean;
  /** Whether to give each claim a label to cite. */
  labelled?: boolean;
  clean?: (text: string) => string;
  reason: string;
  need: Need;
}

export function entityPart(entity: Entity, claims: readonly PlacedClaim[], sheet: Sheet): Part {
  const { labelled = false, clean = (text) => text } = sheet;
  const profile = sheet.profile ? entity.profile : null;
  const about = fields({
    Name: entity.name,
    "Also called": entity.aliases,
    About: entity.description,
    Wants: profile?.want,
    Fears: profile?.fear,
    Contradiction: profile?.contradiction,
    "Talks like": profile?.voice.lines.map((line) => `"${line}"`),
    "Evades by": profile?.voice.evasion,
    Humour: profile?.voice.humour,
  });
  const facts = bullets(claimsShown(claims).map((claim) => claimLine(claim, labelled)));
  return part(`${entity.kind} ${entity.id}`, clean(`${about}\n${facts}`), sheet.reason, sheet.need);
}

export const clockParts = (view: View, before: number): Part[] =>
  partIf(
    "clock",
    view.ledger.slot(STORY, RESERVED.time, "", before)?.value ?? "",
    "story time when the last scene ended",
    "core",
  );

export interface SecretState extends Secret {
  /** By character id. */
  stances: Record<string, string>;
  reader: string;
  /** Scenes that showed its surface, latest first. */
  shownIn: number[];
}

export function secretState(view: View, secret: Secret, before: number): SecretState {
  const claims = view.ledger.claims(secret.id, before);
  const under = (predicate: string) => claims.filter((claim) => claim.predicate === predicate);
  return {
    ...secret,
    stances: Object.fromEntries(under(RESERVED.stance).map(({ object, value }) => [object, value])),
    reader: under(RESERVED.reader)[0]?.value ?? "far",
    shownIn: under(RESERVED.shown).map(({ scene }) => scene),
  };
}

export const openSecrets = (view: View, before: number): SecretState[] =>
  view.ledger.open("secret", before).map((secret) => secretState(view, secret, before));

export const holdsSecret = (secret: SecretState, character: string): boolean =>
  ["knows", "conceals"].includes(secret.stances[character] ?? "");

/** The whole truth, for the roles that may know it. */
export function secretPart(secret: SecretState, need: Need = "core"): Part {
  const body = fields({
    Truth: secret.truth,
    Surface: secret.surface,
    Stances: Object.entries(secret.stances).map(([character, stance]) => `${character} ${stance}`),
    Reader: secret.reader,
    "Shown in scenes": secret.shownIn.join(", "),
  });
  return part(`secret ${secret.id}`, body, "an open secret", need);
}

export function promiseParts(view: View, before: number, chapter: number): Part[] {
  const lines = view.ledger
    .open("promise", before)
    .map(({ id, text, due }) => `${id} (${due <= chapter ? "DUE" : `due by chapter ${due}`}): ${text}`);
  return partIf("promises", bullets(lines), "open promises");
}
