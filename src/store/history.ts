import { type RawBuilder, sql } from "kysely";
import type { Change, Layer, PlanEntry, SceneVersion } from "../story/events.ts";
import { type SceneId, sceneId } from "../story/identity.ts";
import { ORDERS, type Order } from "../story/order.ts";
import { type Db, q } from "./db.ts";
import { decode, eventAt } from "./log.ts";
import type { Revision } from "./revisions.ts";

type Of<Type extends Change["type"]> = Extract<Change, { type: Type }>;

export const END_OF_LOG = Number.MAX_SAFE_INTEGER;
const PAGE = 200;

/** Reading history takes time that grows with the book, so only an operator's act or view may. */
const eventsBefore = <Type extends Change["type"]>(db: Db, end: number, ...types: Type[]) =>
  eventsWhere(db, sql`seq < ${end}`, types);

function* eventsWhere<Type extends Change["type"]>(
  db: Db,
  which: RawBuilder<boolean>,
  types: Type[],
): Generator<Of<Type>> {
  const events = q
    .selectFrom("events")
    .selectAll()
    .where("type", "in", types)
    .where(which)
    // Of the records, only orders belong to the manuscript's history, and others can be large.
    .where(sql<boolean>`(type <> 'record.written' or json_extract(payload, '$.kind') = ${ORDERS.kind})`);
  for (let after = 0; ; ) {
    const page = db.all(events.where("seq", ">", after).orderBy("seq").limit(PAGE));
    for (const row of page) yield decode(db.blobs, row) as Of<Type>;
    if (page.length < PAGE) return;
    after = page.at(-1)?.seq ?? END_OF_LOG;
  }
}

export const planKey = ({ slot, id }: PlanEntry): string => `${slot} ${id}`;

export const entriesOf = (event: Of<"plan.revised" | "structure.revised">): PlanEntry[] =>
  event.type === "plan.revised" ? event.changes : event.entries;

/** By how many scenes the book has been made longer, since a place in the log, by changes to its structure. */
export const grownSince = (db: Db, seq: number): number =>
  db.get(
    q
      .selectFrom("events")
      .select(sql<number>`total(payload ->> 'grows')`.as("scenes"))
      .where("seq", ">=", seq)
      .where("type", "=", "structure.revised"),
  )?.scenes ?? 0;

/** Every slot of the plan before a place in the log, by `planKey`. */
export function planBefore(db: Db, end: number): Map<string, PlanEntry> {
  const plan = new Map<string, PlanEntry>();
  for (const event of eventsBefore(db, end, "plan.revised", "structure.revised")) {
    for (const entry of entriesOf(event)) entry.plan ? plan.set(planKey(entry), entry) : plan.delete(planKey(entry));
  }
  return plan;
}

export function manuscriptBefore(db: Db, end: number) {
  const versions = new Map<SceneId, SceneVersion>();
  const checks = new Map<SceneId, Of<"scene.checked">>();
  const orders = new Map<SceneId, Order | null>();
  for (const event of eventsBefore(
    db,
    end,
    "manuscript.revised",
    "structure.revised",
    "scene.checked",
    "record.written",
  )) {
    if (event.type === "scene.checked") checks.set(event.scene, event);
    else if (event.type === "record.written") orders.set(sceneId(Number(event.key)), ORDERS.read(event));
    else
      for (const { scene, version } of event.changes) version ? versions.set(scene, version) : versions.delete(scene);
  }
  return { versions, checks, orders };
}

/** The place in the log, after `seq`, at which any of these scenes was first ordered rewritten under a note. */
export function firstNoteOn(db: Db, scenes: readonly SceneId[], seq: number): number | undefined {
  const orders = q
    .selectFrom("events")
    .selectAll()
    .where("seq", ">", seq)
    .where("type", "=", "record.written")
    .where(sql<boolean>`payload ->> 'kind' = ${ORDERS.kind}`)
    .orderBy("seq");
  const wanted = new Set(scenes);
  return db.all(orders).find((row) => {
    const order = ORDERS.read(decode(db.blobs, row) as Of<"record.written">);
    return order && order.kind !== "reread" && order.note && wanted.has(order.scene);
  })?.seq;
}

/** The texts that a scene has had before a place in the log, oldest first. */
export function textsBefore(db: Db, scene: SceneId, end: number): string[] {
  const which = sql<boolean>`seq < ${end} and payload like ${`%"scene":${scene},%`}`;
  return [...eventsWhere(db, which, ["manuscript.revised", "structure.revised"])].flatMap(
    ({ changes }) => changes.find((change) => change.scene === scene)?.version?.text ?? [],
  );
}

/** A text of a scene as the ledger read it, and what its last check found. */
export interface Reading {
  version: SceneVersion;
  check?: Of<"scene.checked">;
}

/** The readings that a scene has had since a name in it was last changed, oldest first. An unread edit is none. */
export function readingsOf(db: Db, scene: SceneId): Reading[] {
  const which = sql<boolean>`(payload like ${`%"scene":${scene},%`} or payload like ${`%"key":"${scene}",%`})`;
  const types = ["manuscript.revised", "structure.revised", "scene.checked", "record.written"] as const;
  let readings: Reading[] = [];
  let [version, check, isUnread]: [SceneVersion | null, Reading["check"], boolean] = [null, undefined, false];
  const withPresent = () => (version?.extraction && !isUnread ? [...readings, { version, check }] : readings);
  for (const event of eventsWhere(db, which, [...types])) {
    if (event.type === "scene.checked") check = event.scene === scene ? event : check;
    else if (event.type === "record.written") isUnread = ORDERS.read(event)?.kind === "reread";
    else {
      readings = "sameMeaning" in event ? [] : withPresent();
      version = event.changes.find((change) => change.scene === scene)?.version ?? null;
    }
  }
  return withPresent();
}

const BESIDE_THE_TEXT = [
  "world.accepted",
  "ledger.amended",
  "ledger.cleared",
  "claim.retracted",
  "claim.restored",
] as const;

/** What has been done to the ledger since a place in the log, other than by the scenes' own text. */
export const ledgerChangesSince = (db: Db, seq: number) => [
  ...eventsWhere(db, sql`seq > ${seq}`, [...BESIDE_THE_TEXT]),
];

/** All of the ledger that does not come from the scenes' own text. */
export function ledgerBefore(db: Db, end: number) {
  const layers = new Map<SceneId, Layer[]>();
  const retractions = new Map<string, Of<"claim.retracted">>();
  for (const event of eventsBefore(db, end, ...BESIDE_THE_TEXT)) {
    if (event.type === "claim.retracted") retractions.set(event.claim, event);
    else if (event.type === "claim.restored") retractions.delete(event.claim);
    else if (event.type === "ledger.cleared") layers.delete(event.scene);
    else layers.set(event.scene, [...(layers.get(event.scene) ?? []), event]);
  }
  return { layers, retractions };
}

const inLineage = (lineage: Revision["lineage"]) =>
  q.selectFrom("revisions").selectAll().where("lineage", "=", lineage);

export const latestRevisions = (db: Db, lineage: Revision["lineage"], limit: number): Revision[] =>
  db.all(inLineage(lineage).orderBy("number", "desc").limit(limit)).reverse();

export const revisionNumbered = (db: Db, lineage: Revision["lineage"], number: number): Revision | undefined =>
  db.get(inLineage(lineage).where("number", "=", number));

export const revisionsStarting = (db: Db, lineage: Revision["lineage"], hash: string): Revision[] =>
  db.all(inLineage(lineage).where("hash", ">=", hash).where("hash", "<", `${hash}~`).limit(2));

/** Where a revision stopped being the head. */
export const endOf = (db: Db, { lineage, number }: Revision): number =>
  revisionNumbered(db, lineage, number + 1)?.event ?? END_OF_LOG;

export const eventOf = (db: Db, { lineage, event }: Revision) =>
  eventAt(db, event, `${lineage}.revised`, "structure.revised");
