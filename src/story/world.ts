import * as z from "zod";
import type { Flaw } from "../text/flaw.ts";
import { slug, wordKeys } from "../text/words.ts";
import {
  type Claim,
  claim,
  type Definition,
  type Definitions,
  type Delta,
  ENTITY_KINDS,
  type Entity,
  isReserved,
  type Predicate,
  RESERVED,
  STANCES,
  STORY,
} from "./ledger.ts";
import { list, optionalProse, prose } from "./plan.ts";
import { givesAway } from "./secrets.ts";
import { spare } from "./spare.ts";

const named = {
  name: prose("The name that the prose will use."),
  aliases: list("Other names for it, such as a first name or a title. Each must mean this one alone.", "cheap"),
  description: prose("One to three sentences that anyone in the story could know."),
};

export const speech = optionalProse(
  "For anyone who will talk much: in thirty words, what marks every line of theirs, such as its length, grammar and stock of words. No catchphrase, and no sign that shows only under strain.",
).default("");

/** A world, or an addition to one, as a model or an author writes it: by name. Code supplies the ids. */
export const worldSchema = z.object({
  characters: spare(
    "dear",
    z.array(
      z.object({
        ...named,
        speech,
        main: z.boolean().describe("A main character needs all six fields below; others may leave them empty."),
        want: optionalProse("What they are trying to get."),
        fear: optionalProse("What they cannot bear."),
        contradiction: optionalProse("How getting the want means risking the fear."),
        lines: list("Three things they might say, unlike anyone else's."),
        evasion: optionalProse("What they do instead of answering."),
        humour: optionalProse("What they find funny, or how they are."),
      }),
    ),
  ),
  things: spare("dear", z.array(z.object({ ...named, kind: z.enum(ENTITY_KINDS).exclude(["character"]) }))),
  rules: spare(
    "dear",
    z.array(
      z.object({
        name: prose("A short name."),
        text: prose("How it works."),
        cost: prose("What it costs, or its limit."),
      }),
    ),
  ),
  predicates: spare(
    "dear",
    z.array(
      z.object({
        name: prose("One lower-case word, such as level or coin."),
        meaning: prose("What it records."),
        values: z.enum(["one", "many"]),
        fixed: z.boolean(),
        type: z.enum(["text", "number"]),
        min: optionalProse("For a number, its lowest value."),
        max: optionalProse("For a number, its highest value."),
        cap: optionalProse("Another predicate that it may not exceed."),
      }),
    ),
  ),
  secrets: spare(
    "dear",
    z.array(
      z.object({
        name: prose("A short label that gives nothing away."),
        truth: prose("What is really so, in one or two sentences."),
        surface: prose("The odd behaviour or object that others can see, with no hint of its cause."),
        about: list("Names of the characters and things that it concerns."),
        holders: spare("dear", z.array(z.object({ character: prose("A name."), stance: z.enum(STANCES) }))),
      }),
    ),
  ),
  facts: spare(
    "cheap",
    z.array(
      z.object({
        entity: prose("A name."),
        predicate: prose("A predicate."),
        object: optionalProse("For a predicate with many values, which one."),
        value: prose("Short and exact."),
        knownTo: list("The only characters who know it; empty if it is common knowledge.", "cheap"),
      }),
    ),
  ),
});
export type World = z.infer<typeof worldSchema>;

/** What a proposal is checked against. */
export interface Known {
  /** By id, name or alias. */
  entity(name: string): Entity | undefined;
  predicate(id: string): Predicate | undefined;
  has(kind: keyof Definitions, id: string): boolean;
}

export const nameKey = (name: string): string => wordKeys(name).join(" ");

/** "1,200 gold" is 1200. */
export function numberIn(value: string): number | undefined {
  const found = /[-−]?\d[\d,]*(?:\.\d+)?/.exec(value)?.[0];
  return found ? Number(found.replaceAll(",", "").replace("−", "-")) : undefined;
}

/** Why a value does not fit its predicate, if it does not. */
export function misfit(predicate: Predicate, value: string): string | undefined {
  if (predicate.type !== "number") return undefined;
  const number = numberIn(value);
  if (number === undefined) return `${predicate.id} needs a number, not "${value}"`;
  if (predicate.min !== null && number < predicate.min)
    return `${predicate.id} is ${number}, below its least of ${predicate.min}`;
  if (predicate.max !== null && number > predicate.max)
    return `${predicate.id} is ${number}, above its most of ${predicate.max}`;
  return undefined;
}

/** Finds an entity among new ones first, and then among those known. */
export function resolver(fresh: readonly Entity[], known: Known): (name: string) => Entity | undefined {
  return (name) =>
    fresh.find(
      (entity) =>
        entity.id === name || [entity.name, ...entity.aliases].some((each) => nameKey(each) === nameKey(name)),
    ) ?? known.entity(name);
}

/** The key of a many-valued slot: an entity's id where the object is one, so that any of its names finds the slot. */
export function objectKey(
  predicate: Predicate,
  object: string,
  value: string,
  resolve: (name: string) => Entity | undefined,
): string {
  return predicate.values === "one" ? "" : (resolve(object || value)?.id ?? slug(object || value));
}

function entitiesOf(world: World, known: Known, flaws: Flaw[]): Entity[] {
  const define = (
    kind: Entity["kind"],
    { name, aliases, description }: World["things"][number] | World["characters"][number],
    spoken = "",
  ) => {
    const existing = known.entity(name);
    const names = [...(existing ? [existing.name, ...existing.aliases] : []), ...aliases];
    const unique = new Map(names.map((alias) => [nameKey(alias), alias]));
    unique.delete(nameKey(name));
    const speech = spoken || existing?.speech;
    return {
      id: existing?.id ?? slug(name),
      kind,
      name,
      aliases: [...unique.values()],
      description,
      ...(speech && { speech }),
      profile: existing?.profile ?? null,
    };
  };
  const entities: Entity[] = [
    ...world.characters.map((each, i) => {
      const { main, want, fear, contradiction, lines, evasion, humour } = each;
      const entity = define("character", each, each.speech);
      if (!main) return entity;
      if (![want, fear, contradiction, evasion, humour, lines[0]].every(Boolean)) {
        const message = `${each.name} is a main character, and needs a want, fear, contradiction, lines, evasion and humour.`;
        flaws.push({ at: `characters.${i}`, message });
      }
      return {
        ...entity,
        profile: { ...known.entity(each.name)?.profile, want, fear, contradiction, voice: { lines, evasion, humour } },
      };
    }),
    ...world.things.map((each) => define(each.kind, each)),
  ];
  const owners = new Map<string, Entity>();
  const given = [...world.characters, ...world.things];
  for (const [i, entity] of entities.entries()) {
    const at = i < world.characters.length ? `characters.${i}` : `things.${i - world.characters.length}`;
    if (!entity.id || entity.id === STORY) flaws.push({ at, message: `"${entity.name}" cannot serve as a name.` });
    // A name that it only inherits is not the proposal's to answer for.
    for (const name of [entity.name, ...entity.aliases.filter((alias) => given[i]?.aliases.includes(alias))]) {
      const fresh = owners.get(nameKey(name));
      const owner = fresh ?? known.entity(name);
      const alias = given[i]?.aliases.indexOf(name) ?? -1;
      const message = `"${name}" names both ${owner?.name} and ${entity.name}.`;
      if (owner && (fresh || owner.id !== entity.id))
        flaws.push({ at: alias < 0 ? at : `${at}.aliases.${alias}`, message });
      owners.set(nameKey(name), entity);
    }
  }
  return entities;
}

function predicatesOf(world: World, known: Known, flaws: Flaw[]): Predicate[] {
  const predicates = world.predicates.map(
    ({ name, min, max, cap, ...rest }): Predicate => ({
      id: slug(name),
      ...rest,
      min: numberIn(min) ?? null,
      max: numberIn(max) ?? null,
      cap: slug(cap),
    }),
  );
  for (const [i, { id, cap, min, max }] of predicates.entries()) {
    const flaw = (message: string) => flaws.push({ at: `predicates.${i}`, message });
    if (isReserved(id)) flaw(`The predicate name "${id}" is reserved.`);
    if (min !== null && max !== null && min > max) flaw(`The predicate ${id} has a min above its max.`);
    if (cap && !predicates.some((other) => other.id === cap) && !known.predicate(cap))
      flaw(`The predicate ${id} is capped by "${cap}", which is not a predicate.`);
  }
  return predicates;
}

/** The lists of a world, in the order of the definitions that they make. */
const DEFINING = ["characters", "things", "rules", "predicates", "secrets"] as const;

/** Checks a proposal and turns it into ledger entries. The delta is usable only when there are no flaws. */
export function compileWorld(world: World, known: Known): { delta: Delta; flaws: Flaw[] } {
  const flaws: Flaw[] = [];
  const flaw = (at: string, message: string) => flaws.push({ at, message });
  const entities = entitiesOf(world, known, flaws);
  const predicates = predicatesOf(world, known, flaws);
  const resolve = resolver(entities, known);
  const idOf = (at: string, name: string): string => {
    const entity = resolve(name);
    if (!entity) flaw(at, `"${name}" is not the name of any character or thing.`);
    return entity?.id ?? "";
  };

  const claims: Claim[] = [];
  const secrets = world.secrets.map(({ name, truth, surface, about, holders }, i) => {
    const at = `secrets.${i}`;
    const secret = {
      id: `secret-${slug(name).replace(/^secret-/, "")}`,
      truth,
      surface,
      about: about.flatMap((each) => resolve(each)?.id ?? []),
    };
    if (!holders.some(({ stance }) => stance === "knows" || stance === "conceals")) {
      flaw(at, `The secret "${name}" needs a holder who knows or conceals it.`);
    }
    for (const { name: who, description, speech, profile } of entities) {
      if (givesAway([description, speech, profile?.want, profile?.fear, profile?.contradiction].join("\n"), secret)) {
        flaw(at, `The entry for ${who} gives away the secret "${name}". Keep the truth in the secret alone.`);
      }
    }
    if (!known.has("secret", secret.id)) claims.push(claim(secret.id, RESERVED.reader, "far"));
    claims.push(
      ...holders.map(({ character, stance }, j) =>
        claim(secret.id, RESERVED.stance, stance, { object: idOf(`${at}.holders.${j}`, character) }),
      ),
    );
    return secret;
  });

  for (const [i, fact] of world.facts.entries()) {
    const at = `facts.${i}`;
    const predicate = predicates.find(({ id }) => id === slug(fact.predicate)) ?? known.predicate(slug(fact.predicate));
    const wrong = predicate ? misfit(predicate, fact.value) : `"${fact.predicate}" is not a predicate`;
    if (wrong) flaw(at, `In a fact about ${fact.entity}, ${wrong}.`);
    if (!predicate) continue;
    const object = objectKey(predicate, fact.object, fact.value, resolve);
    // Without its last knower a fact would be everyone's, so an unknown one costs the whole fact.
    const knownTo = fact.knownTo.map((name) => idOf(at, name));
    claims.push(claim(idOf(at, fact.entity), predicate.id, fact.value, { object, knownTo }));
  }

  const definitions: Definition[] = [
    ...entities.map((body) => ({ kind: "entity" as const, body })),
    ...world.rules.map(({ name, text, cost }) => ({
      kind: "rule" as const,
      body: { id: `rule-${slug(name).replace(/^rule-/, "")}`, text, cost },
    })),
    ...predicates.map((body) => ({ kind: "predicate" as const, body })),
    ...secrets.map((body) => ({ kind: "secret" as const, body })),
  ];
  const paths = DEFINING.flatMap((list) => world[list].map((_, i) => `${list}.${i}`));
  definitions.forEach(({ kind, body }, i) => {
    const first = definitions.findIndex((other) => other.kind === kind && other.body.id === body.id);
    if (first < i) flaw(paths[i] ?? "", `There are two entries for the ${kind} ${body.id}.`);
  });
  return { delta: { definitions, claims }, flaws };
}
