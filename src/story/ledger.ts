import { shortId } from "../text/digest.ts";
import type { Span } from "../text/words.ts";
import type { GameSheet } from "./game-sheet.ts";
import type { SceneId } from "./identity.ts";

export const ENTITY_KINDS = ["character", "place", "faction", "item", "skill", "quest", "concept"] as const;

/** What makes a main character able to carry scenes. */
export interface Profile {
  want: string;
  fear: string;
  contradiction: string;
  voice: { lines: string[]; evasion: string; humour: string };
  /** The want that the story last moved them past. */
  outgrown?: string;
}

export interface Entity {
  id: string;
  kind: (typeof ENTITY_KINDS)[number];
  name: string;
  aliases: string[];
  /** What anyone in the story could know. Secrets are kept apart. */
  description: string;
  /** How a character builds a sentence. Lines alone do not hold a voice, since each is taken from the page and drifts with it. */
  speech?: string;
  profile: Profile | null;
}

export interface Rule {
  id: string;
  text: string;
  cost: string;
}

export interface Predicate {
  id: string;
  meaning: string;
  /** With "many", each claim names an `object`, and claims about different objects stand side by side. */
  values: "one" | "many";
  fixed: boolean;
  type: "text" | "number";
  min: number | null;
  max: number | null;
  /** Another predicate of the same entity that this one may not exceed, as mana may not exceed its maximum; or "". */
  cap: string;
}

export interface Secret {
  id: string;
  truth: string;
  /** How it looks from outside: the odd behaviour or object that a scene can show without telling. */
  surface: string;
  about: string[];
}

/** Something that the reader now expects the story to answer or deliver. */
export interface StoryPromise {
  id: string;
  text: string;
  /** The chapter by whose end it should be paid. */
  due: number;
  /** How often the planner has put it off. */
  delays?: number;
}

/**
 * A slot is (entity, predicate, object). Its value at a coordinate is that of the latest live claim before it.
 * Stances on secrets, the states of promises, relationships and events are claims too, under the predicates below.
 */
export interface Claim {
  entity: string;
  predicate: string;
  /** "" unless the predicate has many values. */
  object: string;
  value: string;
  /** The slot holds nothing from here on: the sword is lost, the wound has healed. */
  ended: boolean;
  /** The only characters who know it, if it is kept private. */
  knownTo: string[];
  /**
   * Who knows it from being there. With these and `knownTo` both empty, it is common knowledge. Where a scene's claim
   * does not say, the store fills in that scene's cast.
   */
  witnesses?: string[];
  /** Of hearsay: whose word it is. */
  speaker?: string;
  /** It will soon stop mattering, as who holds a pie does. */
  passing?: true;
  /** Told of an earlier time, so it never supersedes the present. */
  flashback: boolean;
  /** Where the scene says so. Null for a claim from the world or the operator, and for an unlocated promise. */
  span: Span | null;
  /** For a number, the gain or loss that the scene states. It is evidence for the value, and no part of the state. */
  change?: number;
  /** In a game, what the page did to a number. The value is then code's total, and this too is only evidence. */
  move?: Move;
}

export const MOVES = ["gains", "loses", "becomes", "reads"] as const;

export interface Move {
  /** "becomes" is a new total with a cause, and "reads" only reports one. Code adds what "follows" from the others. */
  how: (typeof MOVES)[number] | "follows";
  /** As the page gives it: "12", "3 silver, 20 copper", "full". */
  amount: string;
}

export type Slot = Pick<Claim, "entity" | "predicate" | "object">;

export const slotKey = ({ entity, predicate, object }: Slot): string => `${entity} ${predicate} ${object}`;

type Knowable = Pick<Claim, "knownTo" | "witnesses">;

/** Everyone who knows a claim. For common knowledge, nobody is listed. */
export const knowersOf = ({ knownTo, witnesses = [] }: Knowable): string[] => [...new Set([...knownTo, ...witnesses])];

/** An empty viewpoint knows everything. */
export function knows(viewpoint: string, claim: Knowable): boolean {
  const knowers = knowersOf(claim);
  return !viewpoint || knowers.length === 0 || knowers.includes(viewpoint);
}

export interface Definitions {
  entity: Entity;
  rule: Rule;
  predicate: Predicate;
  secret: Secret;
  promise: StoryPromise;
  sheet: GameSheet & { id: string };
}

export type Definition = { [K in keyof Definitions]: { kind: K; body: Definitions[K] } }[keyof Definitions];

export const isSame =
  (one: Definition) =>
  (other: Definition): boolean =>
    one.kind === other.kind && one.body.id === other.body.id;

/** Whether a claim needs an entity, a secret or a promise to exist. */
export const restsOn = ({ entity, object, knownTo }: Claim, id: string): boolean =>
  entity === id || object === id || knownTo.includes(id);

/** What one scene, world proposal or operator's act adds to the ledger. Defining an id again replaces it from then on. */
export interface Delta {
  definitions: Definition[];
  claims: Claim[];
}

export const EMPTY_DELTA: Delta = { definitions: [], claims: [] };

export function defined<K extends keyof Definitions>(delta: Delta, kind: K): Definitions[K][] {
  return delta.definitions.filter((each) => each.kind === kind).map((each) => each.body as Definitions[K]);
}

export const claim = (entity: string, predicate: string, value: string, rest: Partial<Claim> = {}): Claim => ({
  entity,
  predicate,
  object: "",
  value,
  ended: false,
  knownTo: [],
  flashback: false,
  span: null,
  ...rest,
});

/** A claim's identity leaves out its evidence, so that mending a typo keeps the scene's facts. */
export const claimId = (scene: SceneId, { entity, predicate, object, value, ended }: Claim): string =>
  shortId([scene, entity, predicate, object, value, ended]);

/** The entity that holds the story's own clock. */
export const STORY = "story";

export const STANCES = ["knows", "suspects", "conceals", "misreads"] as const;
export const READER_DISTANCES = ["far", "near", "knows"] as const;
export const PROMISE_STATES = ["planted", "active", "due", "resolved", "abandoned"] as const;

/** Predicates that code writes and a model cannot name. */
export const RESERVED = {
  /** Of a secret, with a character as the object: one of STANCES. */
  stance: "stance",
  /** Of a secret: one of READER_DISTANCES. */
  reader: "reader",
  /** Of a secret, with the scene as the object: the object or gesture that showed it. */
  shown: "shown",
  /** Of a promise: one of PROMISE_STATES but "due", which follows from the chapter. */
  promise: "promise",
  /** Of a character, with a key as the object: an event, with its cause and effect where the text states them. */
  did: "did",
  /** Of a character, with the scene as the object: a line that shows how they talk. */
  said: "said",
  /** Of anything, with a topic as the object: what the claim's `speaker` says is so. */
  hearsay: "said_to_be",
  /** Of a slot's key, with a character as the object: the value that they were told, or found out. */
  told: "told_to",
  /** Of STORY. */
  time: "time",
  /** Of STORY: how a scene stands to the one before, and what it calls its day and hour. See `calendar/timing.ts`. */
  "time-gap": "time-gap",
  "time-weekday": "time-weekday",
  "time-date": "time-date",
  "time-hour": "time-hour",
  /** Of anything, with a topic as the object: a count of time from the claim's own scene, or hours that are kept. */
  "time-since": "time-since",
  "time-ago": "time-ago",
  "time-due": "time-due",
  "time-routine": "time-routine",
} as const;

export const isReserved = (predicate: string): boolean => Object.values<string>(RESERVED).includes(predicate);

/** In a LitRPG, of a character, with an item or a skill as the object. */
export const USES = "uses";

/** Whether a predicate records a moment. Such claims colour a prompt, but no later scene's soundness rests on them. */
export const isMoment = (predicate: string): boolean => MOMENTS.has(predicate);

const MOMENTS = new Set([RESERVED.did, RESERVED.said, RESERVED.shown, RESERVED.told, USES]);

/** Whether a claim ends the life of the promise or secret that it is about. */
export const closesThread = ({ predicate, value }: Pick<Claim, "predicate" | "value">): boolean =>
  (predicate === RESERVED.promise && (value === "resolved" || value === "abandoned")) ||
  (predicate === RESERVED.reader && value === "knows");

export const builtIn = (
  id: string,
  meaning: string,
  values: Predicate["values"] = "one",
  fixed = false,
): Predicate => ({
  id,
  meaning,
  values,
  fixed,
  type: "text",
  min: null,
  max: null,
  cap: "",
});

/** Every world has these; an architect adds what its genre must count. */
export const COMMON_PREDICATES: readonly Predicate[] = [
  builtIn("life", "alive, dead or missing"),
  builtIn("location", "where it is when last seen"),
  builtIn("age", "age"),
  builtIn("role", "a post, trade or rank; the object names the institution or trade", "many"),
  builtIn("look", "a lasting physical feature; the object names it (eyes, hair, scar, roof)", "many", true),
  builtIn("condition", "an injury, illness or state of repair; the object names the part", "many"),
  builtIn("holds", "a possession; the object is the item, the value a quantity or how it is held", "many"),
  builtIn("can", "a skill or power; the object is the skill, the value its level or limit", "many"),
  builtIn("kin", "family tie; the object is the relative, the value what the entity is to them", "many", true),
  builtIn("toward", "how things stand with someone; the object is that person or group", "many"),
  builtIn("owes", "a debt, oath or appointment; the object is to whom, the value what and by when", "many"),
  builtIn("past", "a fixed fact of history; the object names the topic", "many", true),
  builtIn("detail", "any other lasting fact; the object names the topic", "many"),
];

export const slotOf = ({ entity, predicate, object }: Omit<Claim, "span">): string =>
  [entity, predicate, object].join("\n");
