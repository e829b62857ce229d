import { sql } from "kysely";
import { wordKeys } from "../../prose/words.ts";
import type { Claim, Definitions, Entity } from "../../story/ledger.ts";
import { type Db, precompiled, q, type Tables } from "../db.ts";

/** A claim at its place in the ledger. */
export interface PlacedClaim extends Claim {
  id: string;
  scene: number;
  /** 0 for the scene's own text. */
  layer: number;
}

type Row = Tables["claims"];

const placed = (row: Row): PlacedClaim => ({
  id: row.id,
  scene: row.scene,
  layer: row.layer,
  entity: row.entity,
  predicate: row.predicate,
  object: row.object,
  value: row.value,
  ended: row.ended === 1,
  flashback: row.flashback === 1,
  knownTo: row.known_to ? JSON.parse(row.known_to) : [],
  span: row.span_start === null || row.span_end === null ? null : { start: row.span_start, end: row.span_end },
});

/** The latest claim of each slot, from claims in newest-first order. A flashback counts only where the present is silent. */
function latestPerSlot(claims: PlacedClaim[]): PlacedClaim[] {
  const slots = new Map<string, PlacedClaim>();
  for (const claim of claims) {
    const slot = `${claim.entity}\n${claim.predicate}\n${claim.object}`;
    const held = slots.get(slot);
    if (!held || (held.flashback && !claim.flashback)) slots.set(slot, claim);
  }
  return [...slots.values()];
}

const LIVE = sql<boolean>`id not in (select claim from retractions)`;
const NEWEST = sql`scene desc, layer desc, seq desc`;
/** An empty viewpoint knows everything. */
const knownBy = (viewpoint: string) =>
  sql<boolean>`(known_to is null or ${viewpoint} = '' or ${viewpoint} in (select value from json_each(known_to)))`;

// Steps through an entity's predicates by index, so that a protagonist's 10,000 old locations are never read.
const recentClaims = precompiled((entity: string, before: number, viewpoint: string, depth: number) =>
  sql<Row>`
    with recursive used (name) as (
      select min(predicate) from claims where entity = ${entity}
      union all
      select (select min(predicate) from claims where entity = ${entity} and predicate > name) from used where name is not null
    )
    select claims.* from used cross join claims on (scene, layer, seq) in (
      select scene, layer, seq from claims
      where entity = ${entity} and predicate = name and scene < ${before} and ${LIVE} and ${knownBy(viewpoint)}
      order by ${NEWEST} limit ${depth}
    )
    order by ${NEWEST}`.compile(q),
);

const slotHistory = (object: string | null) => (entity: string, predicate: string, before: number) =>
  q
    .selectFrom("claims")
    .selectAll()
    .where("entity", "=", entity)
    .where("predicate", "=", predicate)
    .$if(object !== null, (query) => query.where("object", "=", object ?? "").where(sql<boolean>`object <> ''`))
    .where("scene", "<", before)
    .where("flashback", "=", 0)
    .where(LIVE)
    .orderBy(NEWEST)
    .limit(1);
const oneValued = precompiled(slotHistory(null));
const manyValued = precompiled((entity: string, predicate: string, object: string, before: number) =>
  slotHistory(object)(entity, predicate, before),
);

const definitionQuery = precompiled((kind: keyof Definitions, id: string, before: number) =>
  q
    .selectFrom("definitions")
    .select("body")
    .where("kind", "=", kind)
    .where("id", "=", id)
    .where("scene", "<", before)
    .orderBy(NEWEST)
    .limit(1),
);
const definitionsQuery = precompiled((kind: keyof Definitions, main: number, before: number, limit: number) =>
  q
    .selectFrom("definitions")
    .select(["id", "body"])
    .where("kind", "=", kind)
    .where("main", "=", main)
    .where("scene", "<", before)
    .orderBy(NEWEST)
    .limit(limit),
);
const namesQuery = precompiled((firstWords: string, before: number) =>
  q
    .selectFrom("names")
    .select(["entity", "name"])
    .distinct()
    .where("first_word", "in", sql<string>`(select value from json_each(${firstWords}))`)
    .where("scene", "<", before)
    .orderBy("entity"),
);
const openThreads = precompiled((kind: Tables["threads"]["kind"], before: number) =>
  sql<{ id: string }>`
    select id, opened from threads where kind = ${kind} and closed is null and opened < ${before}
    union all
    select id, opened from threads where kind = ${kind} and closed >= ${before} and opened < ${before}
    order by opened, id`.compile(q),
);
const lastGrowth = precompiled(() => q.selectFrom("layers").select(sql<number | null>`max(chapter)`.as("chapter")));

/** Claims read of each predicate of an entity, unless the caller asks for more. */
const DEPTH = 32;

/** The ledger at a coordinate. `before: n` means the state at the entry of scene n. */
export function ledgerView(db: Db) {
  function definition<K extends keyof Definitions>(kind: K, id: string, before: number): Definitions[K] | undefined {
    const row = db.get(definitionQuery(kind, id, before));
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
    for (const { id, body } of db.all(definitionsQuery(kind, Number(main), before, limit))) {
      if (!bodies.has(id)) bodies.set(id, body);
    }
    return [...bodies.values()].reverse().map((body) => JSON.parse(body));
  }

  return {
    definition,
    /** For entities, those without a profile. A negative limit means all. */
    definitions: <K extends keyof Definitions>(kind: K, before: number, limit = -1) =>
      latest(kind, false, before, limit),
    mainCast: (before: number, limit = -1): Entity[] => latest("entity", true, before, limit),
    /** The chapter after which the world last grew; 0 for the seed alone, and null with no world. */
    grownThrough: (): number | null => db.get(lastGrowth())?.chapter ?? null,
    /** Promises not yet paid, or secrets that the reader does not yet know. Oldest first. */
    open: <K extends "promise" | "secret">(kind: K, before: number): Definitions[K][] =>
      db.all(openThreads(kind, before)).flatMap(({ id }) => definition(kind, id, before) ?? []),
    /** Ids of the entities that a text names. */
    mentioned(text: string, before: number): string[] {
      const keys = wordKeys(text).map((key) => key.replace(/'s$/, ""));
      const spaced = ` ${keys.join(" ")} ${wordKeys(text).join(" ")} `;
      const names = db.all(namesQuery(JSON.stringify([...new Set([...keys, ...wordKeys(text)])]), before));
      return [...new Set(names.filter(({ name }) => spaced.includes(` ${name} `)).map(({ entity }) => entity))];
    },
    /** The entity with this id, name or alias. */
    resolve(name: string, before: number): Entity | undefined {
      const keys = wordKeys(name);
      const named = () =>
        db.all(namesQuery(JSON.stringify(keys.slice(0, 1)), before)).find((row) => row.name === keys.join(" "));
      return definition("entity", name, before) ?? definition("entity", named()?.entity ?? "", before);
    },
    /** The present value of one slot, whoever knows it. */
    slot(entity: string, predicate: string, object: string, before: number): PlacedClaim | undefined {
      const row = db.get(object ? manyValued(entity, predicate, object, before) : oneValued(entity, predicate, before));
      return row && placed(row);
    },
    /** An entity's slots, newest first, ended ones included; with a viewpoint, as that character knows them. */
    claims: (entity: string, before: number, { viewpoint = "", depth = DEPTH } = {}): PlacedClaim[] =>
      latestPerSlot(db.all(recentClaims(entity, before, viewpoint, depth)).map(placed)),
    /** What entered the ledger at one scene. */
    claimsAt: (scene: number): PlacedClaim[] =>
      db
        .all(q.selectFrom("claims").selectAll().where("scene", "=", scene).where(LIVE).orderBy("layer").orderBy("seq"))
        .map(placed),
  };
}
