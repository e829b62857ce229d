import { BEFORE_THE_STORY, type ChapterId, NO_CHAPTER, type SceneId, unmoved } from "../../story/identity.ts";
import type { ArcPlan, ChapterPlan } from "../../story/plan.ts";
import { getJson } from "../blobs.ts";
import { getField, setFields } from "../book.ts";
import { type Db, precompiled, q, type Tables } from "../db.ts";
import { clearLayers, moveLedger } from "../ledger/write.ts";
import type { Stamp } from "../log.ts";
import { indexScene, unindexScene } from "../search/postings.ts";
import { spread } from "./ranks.ts";
import { placesView, rankAt } from "./view.ts";

type SceneRow = Tables["scene_places"];
type ChapterRow = Tables["chapter_places"];

const putScene = precompiled((id: SceneId, place: number, rank: number, chapter: ChapterId) =>
  q.replaceInto("scene_places").values({ id, place, rank, chapter }),
);

export function placeTheBeginning(db: Db): void {
  db.run(putScene(BEFORE_THE_STORY, 0, 0, NO_CHAPTER));
}

/** What the plan says of the order, from one arc on. */
function planned(db: Db, fromArc: number) {
  const before = q
    .selectFrom("chapter_places")
    .where("arc", "<", fromArc)
    .orderBy("arc", "desc")
    .orderBy("place", "desc");
  const last = db.get(before.selectAll().limit(1));
  let [place, scene] = [last?.place ?? 0, last?.last_scene ?? 0];
  let ordinal = db.get(before.select("ordinal").where("ordinal", "is not", null).limit(1))?.ordinal ?? 0;
  const arcs = db.all(
    q.selectFrom("plans").selectAll().where("slot", "=", "arc").where("id", ">=", fromArc).orderBy("id"),
  );
  const chapters = arcs.flatMap((arc) =>
    getJson<ArcPlan>(db.blobs, arc.plan).chapters.map(({ id, scenes }) => {
      scene += scenes.length;
      const where = {
        id,
        place: ++place,
        arc: Number(arc.id),
        first_scene: scene - scenes.length + 1,
        last_scene: scene,
      };
      const { kind = "chapter", skips = 0 } = planOfChapter(db, id) ?? {};
      if (kind === "chapter") ordinal += 1 + skips;
      return { row: { ...where, ordinal: kind === "chapter" ? ordinal : null }, scenes };
    }),
  );
  return { firstScene: (last?.last_scene ?? 0) + 1, chapters };
}

const kindQuery = precompiled((id: ChapterId) =>
  q.selectFrom("plans").select(["kind", "plan"]).where("slot", "=", "chapter").where("id", "=", id),
);

function planOfChapter(db: Db, id: ChapterId): Pick<ChapterPlan, "kind" | "skips"> | undefined {
  const row = db.get(kindQuery(id));
  return row && { kind: row.kind ?? "chapter", skips: getJson<ChapterPlan>(db.blobs, row.plan).skips };
}

/** One that is not yet planned will be an ordinary chapter. */
export const kindOfChapter = (db: Db, id: ChapterId): ChapterPlan["kind"] => db.get(kindQuery(id))?.kind ?? "chapter";

/** Takes what is keyed by rank from each scene's old rank to its new one. */
function changeRanks(db: Db, moves: { id: SceneId; from: number; to: number }[]): void {
  if (moves.length === 0) return;
  moveLedger(db, moves);
  for (const { from } of moves) unindexScene(db, from);
  for (const { id, to } of moves) {
    const written = db.get(q.updateTable("scenes").set({ rank: to }).where("id", "=", id).returning("text"));
    if (written) indexScene(db, to, db.blobs.get(written.text));
  }
}

function placeScenes(db: Db, first: number, was: SceneRow[], now: Pick<SceneRow, "id" | "chapter">[]): void {
  const old = new Map(was.map((row) => [row.id, row]));
  const ids = new Set(now.map(({ id }) => id));
  for (const { id, rank } of was.filter((row) => !ids.has(row.id))) {
    clearLayers(db, rank);
    db.run(q.deleteFrom("scene_places").where("id", "=", id));
  }
  const stay = unmoved([...old.keys()], [...ids]);
  const kept = now.map(({ id }) => (stay.has(id) ? old.get(id)?.rank : undefined));
  const ranks = spread(rankAt(db, first - 1), kept);
  const moves = now.flatMap(({ id, chapter }, i) => {
    const [place, rank = 0, row] = [first + i, ranks[i], old.get(id)];
    if (row?.place !== place || row.rank !== rank || row.chapter !== chapter)
      db.run(putScene(id, place, rank, chapter));
    return row && row.rank !== rank ? [{ id, from: row.rank, to: rank }] : [];
  });
  changeRanks(db, moves);
}

/**
 * Brings the order into line with the plan, from one arc on. Returns the first place that it looked at, and the chapters
 * that now hold other scenes, or are gone.
 */
export function placeFrom(db: Db, arc: number, { seq }: Stamp): { firstScene: number; regrouped: ChapterId[] } {
  const { firstScene, chapters } = planned(db, arc);
  const oldScenes = db.all(q.selectFrom("scene_places").selectAll().where("place", ">=", firstScene).orderBy("place"));
  const oldChapters = db.all(q.selectFrom("chapter_places").selectAll().where("arc", ">=", arc));
  const left = new Map<ChapterId, ChapterRow>(oldChapters.map((row) => [row.id, row]));
  const regrouped: ChapterId[] = [];
  for (const { row, scenes } of chapters) {
    const was = left.get(row.id);
    left.delete(row.id);
    const held = was ? oldScenes.slice(was.first_scene - firstScene, was.last_scene - firstScene + 1) : [];
    const isRegrouped = held.map(({ id }) => id).join() !== scenes.join();
    if (isRegrouped) regrouped.push(row.id);
    const isAsItWas = was?.place === row.place && was.ordinal === row.ordinal && !isRegrouped;
    if (!isAsItWas || was.first_scene !== row.first_scene || was.arc !== row.arc)
      db.run(q.replaceInto("chapter_places").values({ ...row, moved: isAsItWas ? was.moved : seq }));
  }
  for (const id of left.keys()) db.run(q.deleteFrom("chapter_places").where("id", "=", id));

  const scenes = chapters.flatMap(({ row, scenes }) => scenes.map((id) => ({ id, chapter: row.id })));
  placeScenes(db, firstScene, oldScenes, scenes);
  const [last, ever] = [placesView(db).lastIds(), getField(db, "issued")];
  setFields(db, { issued: { scene: Math.max(last.scene, ever.scene), chapter: Math.max(last.chapter, ever.chapter) } });
  return { firstScene, regrouped: [...regrouped, ...left.keys()] };
}
