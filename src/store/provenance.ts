import { sql } from "kysely";
import { CHAPTER_APPROVALS } from "../story/approval.ts";
import type { SceneVersion } from "../story/events.ts";
import { type Db, precompiled, q, type Tables } from "./db.ts";
import { chainHead } from "./log.ts";

/** A place in the log. The hash tells this book's history from that of a backup restored over it. */
export type Position = Tables["chain"];

/** Words, by who wrote them. */
export type Authorship = Record<SceneVersion["origin"], number>;

/** The fields of those events that are never kept as blobs. */
interface Payload {
  changes?: { scene?: number; slot?: string; id?: number }[];
  kind?: string;
  at?: number;
}

const hashAt = precompiled((seq: number) => q.selectFrom("events").select("hash").where("seq", "=", seq));
const revisedAfter = precompiled((seq: number) =>
  q
    .selectFrom("events")
    .select("payload")
    .where("seq", ">", seq)
    .where("type", "in", ["manuscript.revised", "plan.revised", "record.written"]),
);
const acceptance = precompiled((scene: number) =>
  q.selectFrom("scenes").select("accepted_at").where("number", "=", scene),
);
const wordsByOrigin = precompiled((first: number, last: number) =>
  q
    .selectFrom("scenes")
    .select(["origin", sql<number>`sum(words)`.as("words")])
    .where("number", ">=", first)
    .where("number", "<=", last)
    .groupBy("origin"),
);

/** When the text changed and who wrote it: what the library needs beyond the story itself. */
export function provenanceOf(db: Db) {
  return {
    position: (): Position => chainHead(db),
    passedThrough: ({ seq, hash }: Position): boolean => db.get(hashAt(seq))?.hash === hash,
    /** The scenes that were revised after a position, and the chapters whose plan or approval was. It reads no blob. */
    revisedSince({ seq }: Position): { scenes: number[]; chapters: number[] } {
      const events = db.all(revisedAfter(seq)).map(({ payload }): Payload => JSON.parse(payload));
      const changes = events.flatMap(({ changes = [] }) => changes);
      return {
        scenes: changes.flatMap(({ scene }) => scene ?? []),
        chapters: [
          ...changes.flatMap(({ slot, id }) => (slot === "chapter" && id) || []),
          ...events.flatMap(({ kind, at }) => (kind === CHAPTER_APPROVALS.kind && at) || []),
        ],
      };
    },
    acceptedAt: (scene: number): number => db.get(acceptance(scene))?.accepted_at ?? 0,
    authorship(firstScene: number, lastScene: number): Authorship {
      const found = db.all(wordsByOrigin(firstScene, lastScene)).map(({ origin, words }) => [origin, words]);
      return { model: 0, imported: 0, edited: 0, ...Object.fromEntries(found) };
    },
    blob: (hash: string): string => db.blobs.get(hash),
  };
}

export type Provenance = ReturnType<typeof provenanceOf>;
