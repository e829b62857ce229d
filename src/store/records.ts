import type { RecordKind, RecordWritten } from "../story/records.ts";
import { getJson, putJson } from "./blobs.ts";
import { type Db, precompiled, q, type Tables } from "./db.ts";
import type { Stamp } from "./log.ts";

export function writeRecord(db: Db, { kind, key, at, body }: RecordWritten, { seq }: Stamp): void {
  db.run(q.replaceInto("records").values({ kind, key, at, event: seq, body: putJson(db.blobs, body) }));
}

export interface StoredRecord<T> {
  key: string;
  at: number;
  /** The event that last wrote it. */
  event: number;
  body: T;
}

const ofKind = (kind: string) => q.selectFrom("records").selectAll().where("kind", "=", kind);
const byKey = precompiled((kind: string, key: string) => ofKind(kind).where("key", "=", key));
const between = precompiled((kind: string, first: number, last: number) =>
  ofKind(kind).where("at", ">=", first).where("at", "<=", last).orderBy("at").orderBy("key"),
);
const latest = precompiled((kind: string, through: number, limit: number) =>
  ofKind(kind).where("at", "<=", through).orderBy("at", "desc").orderBy("key", "desc").limit(limit),
);

export function recordsView(db: Db) {
  const read = <T>({ key, at, event, body }: Tables["records"]): StoredRecord<T> => ({
    key,
    at,
    event,
    body: getJson(db.blobs, body),
  });
  return {
    get: <T>({ kind }: RecordKind<T>, key: string): T | undefined => db.all(byKey(kind, key)).map(read<T>)[0]?.body,
    /** By coordinate, then key. */
    between: <T>({ kind }: RecordKind<T>, first = 0, last = Number.MAX_SAFE_INTEGER): StoredRecord<T>[] =>
      db.all(between(kind, first, last)).map(read<T>),
    /** The highest coordinates first. */
    latest: <T>({ kind }: RecordKind<T>, limit: number, through = Number.MAX_SAFE_INTEGER): StoredRecord<T>[] =>
      db.all(latest(kind, through, limit)).map(read<T>),
  };
}
