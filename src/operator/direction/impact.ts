import { staleScenes } from "../../schedule/cascade.ts";
import { append } from "../../store/append.ts";
import type { Book } from "../../store/open.ts";
import type { Change } from "../../story/events.ts";

/** What a change to the past sets going. */
export interface Impact {
  /** The scenes whose text changes. */
  scenes: number[];
  /** Later scenes to recheck: those known now, and the most that new text could add up to. */
  rechecks: { known: number; atMost: number; budget: number };
  /** With as many rechecks as the budget allows, and no repairs. Null where the book has no priced call to go by. */
  calls: number;
  costUsd: number | null;
}

class Undo extends Error {}

/** Reads the book as it would be after some changes, and leaves it as it was. */
export function supposing<T>({ db }: Book, changes: Change[], read: () => T): T {
  let seen: T | undefined;
  try {
    db.write(() => {
      append(db, changes);
      seen = read();
      throw new Undo();
    });
  } catch (error) {
    if (!(error instanceof Undo)) throw error;
  }
  return seen as T;
}

/** What a role's call has cost this book lately. */
function meanCost({ view }: Book, role: string): number | null {
  const last = view.manuscript.accepted();
  const costs = [last, last - 1, last - 2]
    .flatMap((scene) => [...view.calls.about(`scene-${scene}`), ...view.calls.about(`intake-${scene}`)])
    .flatMap((call) => (call.role === role && call.state === "answered" ? (call.micro_usd ?? []) : []));
  return costs.length > 0 ? costs.reduce((sum, each) => sum + each) / costs.length / 1e6 : null;
}

/** The later scenes that ask about anyone or anything that these scenes ask about. Each asks about the one before it. */
function exposedBy({ view }: Book, scenes: number[]): number[] {
  const { questions, checkedFrom } = view.judgements;
  const asked = new Set(scenes.flatMap((scene) => Object.keys(questions(scene))));
  asked.delete("previous");
  return checkedFrom((scenes[0] ?? 0) + 1).filter(
    (later) => scenes.includes(later - 1) || Object.keys(questions(later)).some((question) => asked.has(question)),
  );
}

/** `roles` are called once for each of the scenes, whose facts are then unknown until a model has read them. */
export function impactOf(book: Book, scenes: number[], changes: Change[], roles: string[]): Impact {
  const { view } = book;
  const later = (numbers: number[]) => numbers.filter((scene) => roles.length === 0 || !scenes.includes(scene));
  const known = later(supposing(book, changes, () => staleScenes(view, scenes[0] ?? 1)));
  const atMost = new Set([...known, ...later(roles.length > 0 ? exposedBy(book, scenes) : [])]).size;
  const budget = view.book.settings().cascadeScenes;
  const chapters = new Set(scenes.map((scene) => view.plan.chapterAt(scene)?.number));
  const calls: [role: string, count: number][] = [
    ...roles.map((role): [string, number] => [role, scenes.length]),
    ["auditor", Math.min(atMost, budget)],
    // A chapter's summary reads about as much as an audit does.
    ["auditor", roles.length > 0 ? chapters.size : 0],
  ];
  const audit = meanCost(book, "auditor");
  return {
    scenes,
    rechecks: { known: known.length, atMost, budget },
    calls: calls.reduce((sum, [, count]) => sum + count, 0),
    costUsd:
      audit === null ? null : calls.reduce((sum, [role, count]) => sum + count * (meanCost(book, role) ?? audit), 0),
  };
}
