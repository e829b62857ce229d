import { sql } from "kysely";
import type { Layer } from "../../story/events.ts";
import { NO_CHAPTER } from "../../story/identity.ts";
import type { Definition, Definitions, Entity } from "../../story/ledger.ts";
import { wordKeys } from "../../text/words.ts";
import { type Db, precompiled, q, type Tables } from "../db.ts";
import { eventAt } from "../log.ts";
import { placeOfRank, placesView, rankAt } from "../places/view.ts";
import { chaptersThrough } from "../plans.ts";
import { claimsView, NEWEST } from "./claims.ts";
import { cuedSlots } from "./cues.ts";
import { touchedTopics } from "./topics.ts";
import { usesAfter } from "./uses.ts";

// In these queries, `before` is a rank.

const definitionQuery = precompiled((kind: keyof Definitions, id: string, before: number) =>
  q
    .selectFrom("definitions")
    .select("body")
    .where("kind", "=", kind)
    .where("id", "=", id)
    .where("rank", "<", before)
    // A promise that nothing plants is no part of the story.
    .where(sql<boolean>`(kind <> 'promise' or exists (select 1 from threads where threads.id = definitions.id))`)
    .orderBy(NEWEST)
    .limit(1),
);
const definitionsQuery = precompiled((kind: keyof Definitions, main: number, before: number, limit: number) =>
  q
    .selectFrom("definitions")
    .select(["id", "body"])
    .where("kind", "=", kind)
    .where("main", "=", main)
    .where("rank", "<", before)
    .orderBy(NEWEST)
    .limit(limit),
);
const definedBetween = precompiled((first: number, last: number, limit: number) =>
  q
    .selectFrom("definitions")
    .select(["kind", "body"])
    .where("rank", ">=", first)
    .where("rank", "<=", last)
    .orderBy(NEWEST)
    .limit(limit),
);
const newestEntities = precompiled((before: number, limit: number, kind: string) =>
  sql<{ id: string }>`
    select id from definitions where kind = 'entity' and main = 0 and rank < ${before} and ${kind} in ('', body ->> 'kind')
    order by ${NEWEST} limit ${limit}`.compile(q),
);
/** The main ones first, then places, and then in the order of their coming. `word` is any word of any of their names. */
const entityRoll = precompiled((before: number, people: number, word: string) =>
  sql<{ id: string }>`
    select id from definitions where kind = 'entity' and rank < ${before} and (body ->> 'kind' = 'character') = ${people}
    and (${word} = '' or id = ${word} or id in (select entity from names where instr(' ' || name, ' ' || ${word})))
    group by id order by max(main) desc, max(body ->> 'kind' = 'place') desc, min(rank), id`.compile(q),
);
/** Names that open with any of some runs of words. "!" is the character after the space. */
const namesQuery = precompiled((openings: string, before: number) =>
  sql<{ entity: string; name: string }>`
    select distinct entity, name from json_each(${openings}) cross join names
    on first_word = substr(value, 1, instr(value || ' ', ' ') - 1) and name >= value and name < value || '!'
    where rank < ${before} order by entity`.compile(q),
);
/** A long book has thousands of names that open with "the", so after an article the next word narrows the search. */
const openingsIn = (keys: string[]): string[] => keys.map((key, i) => (key === "the" ? `the ${keys[i + 1]}` : key));
const openThreads = precompiled((kind: Tables["threads"]["kind"], before: number) =>
  sql<{ id: string }>`
    select id, opened from threads where kind = ${kind} and closed is null and opened < ${before}
    union all
    select id, opened from threads where kind = ${kind} and closed >= ${before} and opened < ${before}
    order by opened, id`.compile(q),
);
const closedThreads = precompiled((kind: Tables["threads"]["kind"], before: number, limit: number) =>
  q
    .selectFrom("threads")
    .select("id")
    .where("kind", "=", kind)
    .where("closed", "<", before)
    .orderBy("closed", "desc")
    .orderBy("id", "desc")
    .limit(limit),
);
const lastGrowth = precompiled(() =>
  q
    .selectFrom("layers")
    .select(["chapter", placeOfRank("layers.rank").as("scene")])
    .where("source", "=", "world")
    .orderBy("rank", "desc")
    .orderBy("layer", "desc")
    .limit(1),
);

/** The ledger at a coordinate. `before: n` means the state at the entry of scene n. */
export function ledgerView(db: Db) {
  const rank = (place: number) => rankAt(db, place);
  const layersAt = (scene: number) =>
    db.all(q.selectFrom("layers").selectAll().where("rank", "=", rank(scene)).orderBy("layer"));

  function definition<K extends keyof Definitions>(kind: K, id: string, before: number): Definitions[K] | undefined {
    const row = db.get(definitionQuery(kind, id, rank(before)));
    return row && JSON.parse(row.body);
  }

  /** The `limit` most recently defined, oldest first. */
  function latest<K extends keyof Definitions>(
    kind: K,
    main: boolean,
    before: number,
    limit: number,
  ): Definitions[K][] {
    const bodies = new Map<string, string>();
    for (const { id, body } of db.all(definitionsQuery(kind, Number(main), rank(before), limit))) {
      if (!bodies.has(id)) bodies.set(id, body);
    }
    return [...bodies.values()].reverse().map((body) => JSON.parse(body));
  }

  return {
    ...claimsView(db),
    cued: cuedSlots(db),
    topics: touchedTopics(db),
    definition,
    /** For entities, those without a profile. A negative limit means all. */
    definitions: <K extends keyof Definitions>(kind: K, before: number, limit = -1) =>
      latest(kind, false, before, limit),
    mainCast: (before: number, limit = -1): Entity[] => latest("entity", true, before, limit),
    /** All of a kind, or undefined once they have been defined more than `most` times. `main` is as for `mainCast`. */
    few: <K extends keyof Definitions>(kind: K, before: number, most: number, main = false) =>
      db.all(definitionsQuery(kind, Number(main), rank(before), most + 1)).length > most
        ? undefined
        : latest(kind, main, before, most),
    /** What some scenes defined, and what was added after each of them. Newest first. */
    definedIn: (first: number, last: number, limit: number): Definition[] =>
      db
        .all(definedBetween(rank(first), rank(last), limit))
        .map(({ kind, body }) => ({ kind, body: JSON.parse(body) })),
    /** The chapter after which the world last grew; 0 for the seed alone, and null with no world. */
    grownThrough(): number | null {
      const last = db.get(lastGrowth());
      // The chapter may since have been merged away or split, and its scene may no longer be its last.
      return last
        ? Math.max(placesView(db).ofChapter(last.chapter ?? NO_CHAPTER) ?? 0, chaptersThrough(db, last.scene))
        : null;
    },
    /** Promises not yet paid, or secrets that the reader does not yet know. Oldest first. */
    open: <K extends "promise" | "secret">(kind: K, before: number): Definitions[K][] =>
      db.all(openThreads(kind, rank(before))).flatMap(({ id }) => definition(kind, id, before) ?? []),
    /** Promises paid or abandoned, or secrets that the reader knows. Latest first. */
    closed: <K extends "promise" | "secret">(kind: K, before: number, limit: number): Definitions[K][] =>
      db.all(closedThreads(kind, rank(before), limit)).flatMap(({ id }) => definition(kind, id, before) ?? []),
    /** The scene after which a promise or secret first stood. */
    opened: (id: string): number =>
      db.get(q.selectFrom("threads").select(placeOfRank("threads.opened").as("scene")).where("id", "=", id))?.scene ??
      0,
    /** Who added a layer above a scene's own. */
    source: (scene: number, layer: number) => layersAt(scene).find((each) => each.layer === layer)?.source ?? "world",
    /** What the world and the operator added after a scene, in order. */
    layers: (scene: number): Layer[] =>
      layersAt(scene).map(({ event }) => {
        const { seq: _, at: __, ...layer } = eventAt(db, event, "world.accepted", "ledger.amended");
        return layer;
      }),
    isUsedAfter: usesAfter(db),
    /** Ids of the entities without a profile that were last defined, newest first. */
    newest: (before: number, limit: number, kind: Entity["kind"] | "" = ""): string[] =>
      db.all(newestEntities(rank(before), limit, kind)).map(({ id }) => id),
    /** Ids of all the characters, or of all else, whose names have some words. It takes time that grows with the book. */
    roll: (before: number, people: boolean, words = ""): string[] =>
      db.all(entityRoll(rank(before), Number(people), wordKeys(words).join(" "))).map(({ id }) => id),
    /** Ids of the entities that a text names. */
    mentioned(text: string, before: number): string[] {
      const written = wordKeys(text);
      const bare = written.map((key) => (key.endsWith("'s") ? key.slice(0, -2) : key));
      const spaced = ` ${bare.join(" ")} ${written.join(" ")} `;
      const names = db.all(namesQuery(JSON.stringify([...new Set([bare, written].flatMap(openingsIn))]), rank(before)));
      return [...new Set(names.filter(({ name }) => spaced.includes(` ${name} `)).map(({ entity }) => entity))];
    },
    /** The entity with this id, name or alias. */
    resolve(name: string, before: number): Entity | undefined {
      const keys = wordKeys(name);
      const named = () =>
        db.all(namesQuery(JSON.stringify([keys.join(" ")]), rank(before))).find((row) => row.name === keys.join(" "));
      return definition("entity", name, before) ?? definition("entity", named()?.entity ?? "", before);
    },
  };
}
