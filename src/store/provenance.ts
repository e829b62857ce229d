import { sql } from "kysely";
import { CHAPTER_APPROVALS } from "../story/approval.ts";
import { AUTHOR_NOTES } from "../story/author-note.ts";
import type { SceneVersion } from "../story/events.ts";
import type { ChapterId, SceneId } from "../story/identity.ts";
import { type Db, precompiled, q, type Tables } from "./db.ts";
import { chainHead } from "./log.ts";
import { sceneRow } from "./manuscript.ts";
import { placesView } from "./places/view.ts";

/** A place in the log. The hash tells this book's history from that of a backup restored over it. */
export type Position = Tables["chain"];

/** Words, by who wrote them. */
export type Authorship = Record<SceneVersion["origin"], number>;

/** The fields of those events that are never kept as blobs. */
interface Payload {
  changes?: { scene?: SceneId; slot?: string; id?: ChapterId }[];
  entries?: Payload["changes"];
  kind?: string;
  at?: ChapterId;
}

const hashAt = precompiled((seq: number) => q.selectFrom("events").select("hash").where("seq", "=", seq));
const revisedAfter = precompiled((seq: number) =>
  q
    .selectFrom("events")
    .select("payload")
    .where("seq", ">", seq)
    .where("type", "in", ["manuscript.revised", "plan.revised", "structure.revised", "record.written"]),
);
const wordsByOrigin = precompiled((first: number, last: number) =>
  sql<{ origin: SceneVersion["origin"]; words: number }>`
    select origin, sum(words) as words from scene_places cross join scenes using (id)
    where place between ${first} and ${last} group by origin`.compile(q),
);

/** The places that hold another chapter than they did after an event, or none: the one past the end stands for those. */
function movedSince(db: Db, seq: number): number[] {
  const chapters = db.all(q.selectFrom("chapter_places").select(["place", "moved"]));
  return [...chapters.filter(({ moved }) => moved > seq).map(({ place }) => place), chapters.length + 1];
}

/** When the text changed and who wrote it: what the library needs beyond the story itself. */
export function provenanceOf(db: Db) {
  return {
    position: (): Position => chainHead(db),
    passedThrough: ({ seq, hash }: Position): boolean => db.get(hashAt(seq))?.hash === hash,
    /** The scenes that were revised after a position, and the chapters whose plan, approval, notes or place was. It reads no blob. */
    revisedSince({ seq }: Position): { scenes: number[]; chapters: number[] } {
      const events = db.all(revisedAfter(seq)).map(({ payload }): Payload => JSON.parse(payload));
      const changes = events.flatMap(({ changes = [], entries = [] }) => [...changes, ...entries]);
      const chapters = [
        ...changes.flatMap(({ slot, id }) => (slot === "chapter" && id) || []),
        ...events.flatMap(
          ({ kind, at }) => ([CHAPTER_APPROVALS.kind, AUTHOR_NOTES.kind].includes(kind ?? "") && at) || [],
        ),
      ];
      const places = placesView(db);
      return {
        scenes: changes.flatMap(({ scene }) => (scene && places.ofScene(scene)) ?? []),
        chapters: [
          ...chapters.flatMap((id) => places.ofChapter(id) ?? []),
          ...(places.version() > seq ? movedSince(db, seq) : []),
        ],
      };
    },
    acceptedAt: (scene: number): number => sceneRow(db, scene)?.accepted_at ?? 0,
    authorship(firstScene: number, lastScene: number): Authorship {
      const found = db.all(wordsByOrigin(firstScene, lastScene)).map(({ origin, words }) => [origin, words]);
      return { model: 0, imported: 0, edited: 0, ...Object.fromEntries(found) };
    },
    blob: (hash: string): string => db.blobs.get(hash),
  };
}

export type Provenance = ReturnType<typeof provenanceOf>;
