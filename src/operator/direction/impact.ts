import type { ModelChoice } from "../../model/choice.ts";
import { staleScenes } from "../../schedule/cascade.ts";
import { append } from "../../store/append.ts";
import type { Book } from "../../store/open.ts";
import type { Change } from "../../story/events.ts";
import { forecast, type Work } from "../forecast.ts";

/** What a change to the past sets going. */
export interface Impact {
  /** The scenes whose text changes. */
  scenes: number[];
  /** Later scenes to recheck: those known now, and the most that new text could add up to. */
  rechecks: { known: number; atMost: number; budget: number };
  /** With as many rechecks as the budget allows, and no repairs. */
  calls: number;
  /** Null where no model is chosen, or it has no price. */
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
export function impactOf(
  book: Book,
  scenes: number[],
  changes: Change[],
  roles: string[],
  choice: ModelChoice,
): Impact {
  const { view } = book;
  const later = (numbers: number[]) => numbers.filter((scene) => roles.length === 0 || !scenes.includes(scene));
  const known = later(supposing(book, changes, () => staleScenes(view, scenes[0] ?? 1)));
  const atMost = new Set([...known, ...later(roles.length > 0 ? exposedBy(book, scenes) : [])]).size;
  const budget = view.book.settings().cascadeScenes;
  const work: Work = Object.fromEntries(roles.map((role) => [role, scenes.length]));
  work.auditor = (work.auditor ?? 0) + Math.min(atMost, budget);
  // Each chapter's summary is written again, and then its arc's.
  const chapters = roles.length > 0 ? scenes.flatMap((scene) => view.plan.chapterAt(scene) ?? []) : [];
  work.summary = new Set(chapters.flatMap(({ number, arc }) => [`chapter ${number}`, `arc ${arc}`])).size;
  const { calls, usd } = forecast(book, choice, work);
  return { scenes, rechecks: { known: known.length, atMost, budget }, calls, costUsd: usd };
}
