import type { Steer } from "../story/directive.ts";
import type { PlanEntry } from "../story/events.ts";
import type { Arc, Chapter, Lock, Series } from "../story/plan.ts";
import { getJson, putJson } from "./blobs.ts";
import { type Db, precompiled, q } from "./db.ts";
import type { Stamp } from "./log.ts";
import { addRevision, headOf } from "./revisions.ts";

type Slot = PlanEntry["slot"];

export function revisePlan(db: Db, changes: PlanEntry[], stamp: Stamp): void {
  const changed = changes.map(({ slot, id, plan }) => {
    if (!plan) {
      db.run(q.deleteFrom("plans").where("slot", "=", slot).where("id", "=", id));
      return [slot, id, null];
    }
    const hash = putJson(db.blobs, plan);
    db.run(
      q
        .replaceInto("plans")
        .values({ slot, id, first_scene: "firstScene" in plan ? plan.firstScene : null, plan: hash }),
    );
    return [slot, id, hash];
  });
  addRevision(db, "plan", changed, stamp);
}

const inSlot = (slot: Slot) => q.selectFrom("plans").select("plan").where("slot", "=", slot);
const byId = precompiled((slot: Slot, id: number) => inSlot(slot).where("id", "=", id));
const between = precompiled((slot: Slot, first: number, last: number) =>
  inSlot(slot).where("id", ">=", first).where("id", "<=", last).orderBy("id"),
);
const reaching = precompiled((slot: Slot, scene: number) =>
  inSlot(slot).where("first_scene", "<=", scene).orderBy("first_scene", "desc").limit(1),
);
const wholeSlot = precompiled((slot: Slot) => inSlot(slot).orderBy("id"));

export function planView(db: Db) {
  const read = <T>(row: { plan: string }) => getJson<T>(db.blobs, row.plan);
  const maybe = <T>(row?: { plan: string }) => row && read<T>(row);
  return {
    head: (): string | null => headOf(db, "plan")?.hash ?? null,
    series: () => maybe<Series>(db.get(byId("series", 0))),
    arc: (number: number) => maybe<Arc>(db.get(byId("arc", number))),
    arcs: (first: number, last: number) => db.all(between("arc", first, last)).map(read<Arc>),
    /** The last arc that starts at or before a scene; it may end before it. */
    arcFrom: (scene: number) => maybe<Arc>(db.get(reaching("arc", scene))),
    chapter: (number: number) => maybe<Chapter>(db.get(byId("chapter", number))),
    chapters: (first: number, last: number) => db.all(between("chapter", first, last)).map(read<Chapter>),
    /** The chapter that holds a scene, once it is planned. */
    chapterAt(scene: number): Chapter | undefined {
      const chapter = maybe<Chapter>(db.get(reaching("chapter", scene)));
      return chapter && scene <= chapter.lastScene ? chapter : undefined;
    },
    locks: () => db.all(wholeSlot("lock")).map(read<Lock>),
    /** Each new one clears away those whose chapters are written, so there are never many. */
    steers: () => db.all(wholeSlot("steer")).map(read<Steer>),
  };
}
