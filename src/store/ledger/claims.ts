import { type RawBuilder, sql } from "kysely";
import { PREDICATE_CUE } from "../../story/cues.ts";
import { type Claim, RESERVED, type Slot, slotKey } from "../../story/ledger.ts";
import { type Db, precompiled, q, type Tables } from "../db.ts";
import { placeOfRank, rankAt } from "../places/view.ts";

/** A claim at its place in the ledger. */
export interface PlacedClaim extends Claim {
  id: string;
  scene: number;
  /** 0 for the scene's own text. */
  layer: number;
  /** With those who have since been told. */
  witnesses: string[];
  /** History: the claim that this one superseded, if it said something else. */
  was?: PlacedClaim;
}

/** Who is looking, and from where. */
export interface Sight {
  /** Sees only what this character knows. */
  viewpoint?: string;
  /** Has stopped this far into the scene, and sees too what its text has finished saying by then. */
  offset?: number;
}

export interface Reach {
  depth?: number;
  also?: Slot[];
  fresh?: number;
}

type Row = Tables["claims"] & { scene: number; told?: string | null };
const SCENE = placeOfRank("claims.rank").as("scene");

const ids = (json?: string | null): string[] => (json ? JSON.parse(json) : []);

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
  knownTo: ids(row.known_to),
  witnesses: [...ids(row.witnesses), ...ids(row.told)],
  ...(row.speaker && { speaker: row.speaker }),
  ...(row.passing === 1 && { passing: true }),
  span: row.span_start === null || row.span_end === null ? null : { start: row.span_start, end: row.span_end },
});

/** The latest claim of each slot, from claims in newest-first order. A flashback counts only where the present is silent. */
function latestPerSlot(rows: Row[]): PlacedClaim[] {
  const slots = new Map<string, PlacedClaim>();
  for (const row of rows) {
    const held = slots.get(slotKey(row));
    if (!held || (held.flashback && !row.flashback)) slots.set(slotKey(row), placed(row));
    else if (!held.flashback && !row.flashback && !row.ended && row.value !== held.value) held.was = placed(row);
  }
  return [...slots.values()];
}

// In these queries, `before` is a rank.
const LIVE = sql<boolean>`claims.id not in (select claim from retractions)`;
export const NEWEST = sql`rank desc, layer desc, seq desc`;

const KNOWERS = sql`coalesce(claims.known_to, claims.witnesses)`;

/** The tellings of the claim in hand. Each holds the value that was told, so a later change is not passed on with it. */
const tellings = (before: number) => sql`
  from claims telling indexed by claims_by_predicate
  where telling.entity = claims.entity || ' ' || claims.predicate || ' ' || claims.object
  and telling.predicate = ${sql.lit(RESERVED.told)} and telling.value = claims.value
  and telling.rank >= claims.rank and telling.rank < ${before} and telling.id not in (select claim from retractions)`;

const visible = (before: number, viewpoint: string, offset: number) => sql`
  rank <= ${before} and (rank < ${before} or (layer = 0 and span_end <= ${offset})) and ${LIVE}
  and (${viewpoint} = '' or ${KNOWERS} is null or ${viewpoint} in (select value from json_each(${KNOWERS}))
    or exists (select 1 ${tellings(before)} and telling.object = ${viewpoint}))`;

/** Claims passed over for each that is wanted. A stranger to the protagonist would otherwise read all 30,000 of theirs. */
const LOOK_BACK = 25;

/** Keeps to the newest `count` of the claims that an index has under `key`. */
const amongNewest = (count: RawBuilder<unknown>, index: string, key: RawBuilder<unknown>, before: number) => sql`
  ${key} and rank >= coalesce((
    select rank from claims indexed by ${sql.raw(index)} where ${key} and rank <= ${before}
    order by rank desc limit 1 offset ${count}
  ), 0)`;

// Steps through an entity's predicates by index. Of each it takes the slots last written, the first opened and the last
// opened, so that neither a protagonist's 10,000 old locations nor one slot written 10,000 times is ever read.
const standingSlots = precompiled(
  (entity: string, before: number, viewpoint: string, offset: number, depth: number, faded: number) => {
    const opened = (order: "asc" | "desc") => sql`
    select predicate, object from used cross join cues
    on cue = ${sql.lit(PREDICATE_CUE)} || name and entity = ${entity} and (since, predicate, object) in (
      select since, predicate, object from cues
      where cue = ${sql.lit(PREDICATE_CUE)} || name and entity = ${entity} and since < ${before}
      order by since ${sql.raw(order)}, predicate ${sql.raw(order)}, object ${sql.raw(order)} limit ${depth}
    )`;
    const written = (limit: number | ReturnType<typeof sql.lit>, which: ReturnType<typeof sql>) => sql`
    select predicate, object from used cross join claims on (rank, layer, seq) in (
      select rank, layer, seq from claims indexed by claims_by_predicate
      where ${amongNewest(sql`${depth} * ${sql.lit(LOOK_BACK)}`, "claims_by_predicate", sql`entity = ${entity} and predicate = name`, before)}
      and (passing = 0 or rank >= ${faded}) and ${visible(before, viewpoint, offset)}
      order by ${NEWEST} limit ${limit}
    ) where name ${which} (${sql.lit(RESERVED.did)}, ${sql.lit(RESERVED.said)})`;
    return sql<Omit<Slot, "entity">>`
    with recursive used (name) as materialized (
      select min(predicate) from claims where entity = ${entity}
      union all
      select (select min(predicate) from claims where entity = ${entity} and predicate > name) from used where name is not null
    )
    ${written(depth, sql`not in`)} union ${written(sql.lit(MOMENTS), sql`in`)}
    union ${opened("asc")} union ${opened("desc")}`.compile(q);
  },
);

const slotClaims = precompiled((slots: string, before: number, viewpoint: string, offset: number) =>
  sql<Row>`
    with wanted (e, p, o) as materialized (select value ->> 0, value ->> 1, value ->> 2 from json_each(${slots}))
    select claims.*, ${SCENE}, iif(${KNOWERS} is null, null, (select json_group_array(telling.object) ${tellings(before)})) as told
    from wanted cross join (values (0), (1)) cross join claims on (rank, layer, seq) in (
      select rank, layer, seq from claims indexed by claims_by_slot
      where ${amongNewest(sql.lit(4 * LOOK_BACK), "claims_by_slot", sql`entity = e and predicate = p and object = o and flashback = column1`, before)}
      and ${visible(before, viewpoint, offset)}
      order by ${NEWEST} limit 2
    )
    order by ${NEWEST}`.compile(q),
);

const deedsOf = precompiled((entity: string, before: number, viewpoint: string, offset: number, limit: number) =>
  sql<Row>`
    select claims.*, ${SCENE}, null as told from claims indexed by claims_by_predicate
    where entity = ${entity} and predicate = ${sql.lit(RESERVED.did)} and ${visible(before, viewpoint, offset)}
    order by ${NEWEST} limit ${limit}`.compile(q),
);

const slotsNaming = precompiled((object: string, before: number, limit: number) =>
  sql<Slot>`
    select entity, predicate, object from claims indexed by claims_by_object
    where object = ${object} and object <> '' and rank < ${before} order by ${NEWEST} limit ${limit}`.compile(q),
);

const claimsOfScene = precompiled((rank: number) =>
  q.selectFrom("claims").selectAll().select(SCENE).where("rank", "=", rank).where(LIVE).orderBy("layer").orderBy("seq"),
);

/** Slots read from each end of each of an entity's predicates, unless the caller asks for more. */
const DEPTH = 8;
/** Deeds and lines of speech read for an entity. */
const MOMENTS = 3;

export function claimsView(db: Db) {
  /** The present claim of each of these slots that has one, newest first, ended ones included. */
  function slots(wanted: readonly Slot[], before: number, { viewpoint = "", offset = -1 }: Sight = {}): PlacedClaim[] {
    const keys = new Set(wanted.map(({ entity, predicate, object }) => JSON.stringify([entity, predicate, object])));
    return latestPerSlot(db.all(slotClaims(`[${[...keys].join()}]`, rankAt(db, before), viewpoint, offset)));
  }

  return {
    slots,
    /** The present value of one slot, whoever knows it. */
    slot: (entity: string, predicate: string, object: string, before: number): PlacedClaim | undefined =>
      slots([{ entity, predicate, object }], before).find(({ flashback }) => !flashback),
    /**
     * An entity's slots: all of a predicate that has up to twice `depth`, else those at either end, and `also` these.
     * Passing facts from before the scene `fresh` give up their places at the newer end.
     */
    claims(entity: string, before: number, options: Sight & Reach = {}): PlacedClaim[] {
      const { viewpoint = "", offset = -1, depth = DEPTH, also = [], fresh = 0 } = options;
      const [rank, faded] = [rankAt(db, before), rankAt(db, Math.max(0, fresh))];
      const standing = db.all(standingSlots(entity, rank, viewpoint, offset, depth, faded));
      return slots([...standing.map((slot) => ({ entity, ...slot })), ...also], before, options);
    },
    /** Newest first. `claims` has only the last few. */
    deeds: (
      entity: string,
      before: number,
      limit: number,
      { viewpoint = "", offset = -1 }: Sight = {},
    ): PlacedClaim[] => db.all(deedsOf(entity, rankAt(db, before), viewpoint, offset, limit)).map(placed),
    /** The slots last written whose object is this entity: who holds the sword, who knows the spell. */
    naming: (object: string, before: number, limit = DEPTH): Slot[] =>
      db.all(slotsNaming(object, rankAt(db, before), limit)),
    /** What entered the ledger at one scene. */
    claimsAt: (scene: number): PlacedClaim[] => db.all(claimsOfScene(rankAt(db, scene))).map(placed),
  };
}
