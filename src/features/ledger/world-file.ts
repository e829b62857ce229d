import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import { knownAt, sheetAt } from "../../prompt/ledger.ts";
import type { Change } from "../../story/events.ts";
import { SHEET, sheetSchema } from "../../story/game-sheet.ts";
import { compileGameWorld, type GameWorld } from "../../story/game-world.ts";
import {
  type Claim,
  type Definition,
  type Delta,
  defined,
  isReserved,
  RESERVED,
  type STANCES,
  slotOf,
} from "../../story/ledger.ts";
import { type World, worldSchema } from "../../story/world.ts";
import { digestOf } from "../../text/digest.ts";
import { messagesOf } from "../../text/flaw.ts";
import { remedy } from "../../text/remedy.ts";
import { fromFile, toFile, worldProposed } from "../book/index.ts";
import { amendment } from "./facts.ts";
import { worldProposal, worldSummary } from "./world.ts";

const ACCEPTED = `The world as it stands after the last scene. What you change or add holds from the next scene on.
Removing a fact ends it. Other entries cannot be removed, and names are changed with \`serialist rename\`.`;
const PROPOSED =
  "The world proposal that is waiting. Change, add or remove anything, then run `serialist world accept`.";

const NOW = Number.MAX_SAFE_INTEGER;
const PARTS = Object.keys(worldSchema.shape) as (keyof World)[];

/** What an entry that the author adds may leave out. */
const UNSAID: Partial<Record<keyof World, object>> = {
  characters: { aliases: [], main: false, want: "", fear: "", contradiction: "", lines: [], evasion: "", humour: "" },
  things: { aliases: [] },
  predicates: { fixed: false, min: "", max: "", cap: "" },
  facts: { object: "", knownTo: [] },
};

const fileSchema = z.preprocess((content: Record<string, unknown>) => {
  const filled = (part: keyof World, entries: unknown = []) =>
    Array.isArray(entries) ? entries.map((each) => ({ ...UNSAID[part], ...each })) : entries;
  return { ...content, ...Object.fromEntries(PARTS.map((part) => [part, filled(part, content[part])])) };
}, worldSchema.extend({ sheet: sheetSchema.optional() }).strict());

const isFact = ({ predicate, ended, flashback }: Claim) => !isReserved(predicate) && !ended && !flashback;

/** Ledger entries in the form in which an architect or an author writes them. */
function asWorld({ view }: Book, delta: Delta): GameWorld {
  const [sheet] = defined(delta, "sheet").map(({ id: _, ...declared }) => ({ sheet: declared }));
  const entities = defined(delta, "entity");
  const names = new Map(entities.map(({ id, name }) => [id, name]));
  const nameOf = (id: string) => names.get(id) ?? view.ledger.definition("entity", id, NOW)?.name ?? id;
  return {
    characters: entities
      .filter(({ kind }) => kind === "character")
      .sort((a, b) => Number(a.profile === null) - Number(b.profile === null))
      .map(({ name, aliases, description, speech = "", profile }) => {
        const {
          want = "",
          fear = "",
          contradiction = "",
          voice = { lines: [], evasion: "", humour: "" },
        } = profile ?? {};
        return { name, aliases, description, speech, main: profile !== null, want, fear, contradiction, ...voice };
      }),
    things: entities.flatMap(({ kind, name, aliases, description }) =>
      kind === "character" ? [] : { name, aliases, description, kind },
    ),
    rules: defined(delta, "rule").map(({ id, text, cost }) => ({ name: id, text, cost })),
    predicates: defined(delta, "predicate").map(({ id, meaning, values, fixed, type, min, max, cap }) => ({
      name: id,
      ...{ meaning, values, fixed, type, min: String(min ?? ""), max: String(max ?? ""), cap },
    })),
    secrets: defined(delta, "secret").map(({ id, truth, surface, about }) => ({
      name: id,
      ...{ truth, surface, about: about.map(nameOf) },
      holders: delta.claims
        .filter(({ entity, predicate }) => entity === id && predicate === RESERVED.stance)
        .map(({ object, value }) => ({ character: nameOf(object), stance: value as (typeof STANCES)[number] })),
    })),
    facts: delta.claims.filter(isFact).map(({ entity, predicate, object, value, knownTo }) => ({
      entity: nameOf(entity),
      ...{ predicate, object, value, knownTo: knownTo.map(nameOf) },
    })),
    ...sheet,
  };
}

function acceptedDelta(book: Book): Delta {
  const { entities, rules, predicates, sheet, secrets } = worldSummary(book);
  if (entities.length === 0)
    throw fault`There is no world yet. Run ${remedy("architect", { stage: "seed" }, "architect seed")}.`;
  const definitions: Definition[] = [
    ...entities.map((body) => ({ kind: "entity" as const, body })),
    ...rules.map((body) => ({ kind: "rule" as const, body })),
    ...predicates.map((body) => ({ kind: "predicate" as const, body })),
    ...secrets.map((body) => ({ kind: "secret" as const, body })),
    ...(sheet ? [{ kind: "sheet" as const, body: { ...sheet, id: SHEET } }] : []),
  ];
  const claims = [...entities, ...secrets].flatMap(({ id }) => book.view.ledger.claims(id, NOW, { depth: NOW }));
  return { definitions, claims };
}

/** The proposal that is waiting, or else the accepted world, as TOML for `editWorld` to take back. */
export const worldFile = (book: Book): string =>
  book.db.read(() => {
    const proposal = worldProposal(book);
    return toFile(proposal ? PROPOSED : ACCEPTED, asWorld(book, proposal?.delta ?? acceptedDelta(book)));
  });

function compiled({ view }: Book, world: GameWorld): Delta {
  const { delta, flaws } = compileGameWorld(world, knownAt(view, NOW), sheetAt(view, NOW));
  const problems = messagesOf(flaws);
  if (problems[0]) throw new Fault(`Correct the file: ${problems[0]}`);
  return delta;
}

/** The entries of one world that another lacks. */
function beyond(world: World, other: World): World {
  const lacking = (part: keyof World) => {
    const there = new Set(other[part].map((each) => digestOf(each)));
    return [part, world[part].filter((each) => !there.has(digestOf(each)))];
  };
  return Object.fromEntries(PARTS.map(lacking)) as World;
}

function amended(book: Book, was: Delta, shown: GameWorld, edited: GameWorld): Change[] {
  const gone = beyond(shown, edited);
  for (const part of PARTS.filter((each) => each !== "facts")) {
    const removed = gone[part].find(({ name }) => !edited[part].some((each) => each.name === name));
    if (removed)
      throw fault`The file has lost "${removed.name}", which the story may rest on. Put it back, or use ${remedy("rename")}.`;
  }
  // A sheet that is taken out of the file is replaced by one that declares nothing.
  const sheet = isDeepStrictEqual(edited.sheet, shown.sheet) ? undefined : (edited.sheet ?? sheetSchema.parse({}));
  const delta = compiled(book, { ...beyond(edited, shown), sheet });
  const set = new Set(delta.claims.map(slotOf));
  const goneFacts = new Set(gone.facts.map((each) => digestOf(each)));
  const ended = was.claims
    .filter(isFact)
    .filter((claim, i) => goneFacts.has(digestOf(shown.facts[i])) && !set.has(slotOf(claim)))
    .map(({ entity, predicate, object, value, knownTo, flashback }) => ({
      ...{ entity, predicate, object, value, knownTo, flashback },
      ended: true,
      span: null,
    }));
  const claims = [...ended, ...delta.claims];
  return amendment(book, book.view.manuscript.accepted(), { ...delta, claims }, "The operator edited the world.");
}

/** Checks an edited file, and amends the ledger or replaces the waiting proposal. Returns whether anything changed. */
export function editWorld(book: Book, text: string): boolean {
  const changes = act(book, () => {
    const proposal = worldProposal(book);
    const was = proposal?.delta ?? acceptedDelta(book);
    const shown = asWorld(book, was);
    const edited = fromFile(text, fileSchema, shown, "world edit --print");
    if (digestOf(edited) === digestOf(shown)) return [];
    if (!proposal) return amended(book, was, shown, edited);
    const delta = compiled(book, edited);
    const changes = proposal.changes.map((each) => (each.type === "world.accepted" ? { ...each, delta } : each));
    return [
      { type: "proposal.closed", hash: proposal.hash, outcome: "withdrawn", note: "The operator edited it." },
      worldProposed(changes),
    ];
  });
  return changes.length > 0;
}
