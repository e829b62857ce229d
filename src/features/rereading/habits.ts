import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { countedHabits, isRefrain, lastArcRead, recentPages } from "../../prompt/habits.ts";
import type { View } from "../../store/view.ts";
import { ANSWERS, ARCS_READ, HABITS, type Habit, isDebt, REFRAINS, SIGHTINGS } from "../../story/habits.ts";
import { remedy } from "../../text/remedy.ts";
import { byId } from "../book/index.ts";
import { textAt } from "./jobs/pages.ts";

type State = "standing" | "forming" | "rested" | "refrain";

function described(view: View, habit: Habit, state: State) {
  const { id, kind, source, what, instead } = habit;
  const answer = view.records.get(ANSWERS, id) ?? null;
  return {
    id,
    kind,
    isDebt: isDebt(habit),
    source,
    what,
    instead,
    state: isRefrain(view, habit) ? "refrain" : state,
    answer,
  };
}

function recorded(view: View, lastArcs: number) {
  const { records, places } = view;
  const read = new Map(records.between(ARCS_READ, 1).map(({ at, body }) => [at, body]));
  const latest = lastArcRead(view);
  const sightings = records.between(SIGHTINGS, Math.max(0, latest + 1 - lastArcs));
  return records.between(HABITS).map(({ at, body: habit }) => {
    const own = sightings.filter(({ at, body }) => body.habit === habit.id && read.has(at));
    const arcs = own.map(({ at: arc, body: { instances } }) => {
      const [scenes, of] = [new Set(instances.map(({ scene }) => scene)).size, read.get(arc)?.scenes ?? 0];
      const quotes = instances.flatMap(({ scene, quote }) => {
        const place = places.ofScene(scene);
        return place ? { scene: place, quote } : [];
      });
      return { arc, instances: instances.length, scenes, of, rate: of && scenes / of, quotes };
    });
    return { ...described(view, habit, at === latest ? "standing" : "rested"), arcs };
  });
}

/** What code sees in the latest scenes, and no read-through has recorded. */
function forming(view: View) {
  const pages = recentPages(view);
  const arc = view.plan.arcFrom(view.manuscript.accepted())?.number ?? 0;
  return countedHabits(view, pages)
    .filter(({ id }) => !view.records.get(HABITS, id))
    .map(({ instances, ...habit }) => {
      const quotes = instances.map((each) => ({ scene: each.scene, quote: textAt(pages, each).replace(/\s+/g, " ") }));
      const { scenes } = habit;
      const rates = { arc, instances: instances.length, scenes, of: pages.length, rate: scenes / pages.length, quotes };
      return { ...described(view, habit, "forming"), arcs: [rates] };
    });
}

const ORDER = ["standing", "forming", "refrain", "rested"];

/** Each habit and debt, with its quotes and its rate arc by arc. Those that weigh on the plan come first. */
export const allHabits = ({ db, view }: Book, { arcs = Number.POSITIVE_INFINITY }: { arcs?: number } = {}) =>
  db.read(() =>
    [...recorded(view, arcs), ...forming(view)].sort(
      (a, b) =>
        ORDER.indexOf(a.state) - ORDER.indexOf(b.state) ||
        Number(a.isDebt) - Number(b.isDebt) ||
        (b.arcs.at(-1)?.rate ?? 0) - (a.arcs.at(-1)?.rate ?? 0),
    ),
  );

/** A refrain is put before no planner, and no read-through reports it. */
export function keepHabit(book: Book, given: { id: string; undo?: boolean }) {
  return book.db.write(() => {
    const refrains = book.view.records.between(REFRAINS, 1).map(({ key, body }) => ({ id: key, ...body }));
    const { id, what } = byId([...allHabits(book), ...refrains], given.id, "habit", remedy("habits"));
    act(book, () => [REFRAINS.write(id, given.undo ? 0 : 1, { what })]);
    return { id, what, refrain: !given.undo };
  });
}
