import * as z from "zod";
import type { View } from "../store/view.ts";
import type { Change } from "../story/events.ts";
import { ANSWERS, ARCS_READ, CHOICES, HABITS, type Habit, isDebt, REFRAINS } from "../story/habits.ts";
import { type Contract, optionalProse, prose } from "../story/plan.ts";
import { spare } from "../story/spare.ts";
import { shortId } from "../text/digest.ts";
import { locate } from "../text/locate.ts";
import { type Instance, type Page, type Recurrence, recurrences } from "../text/recurrence.ts";
import { bullets, fields, type Part, partIf } from "./pack.ts";

/** However long the book, no list has more than these. */
export const MOST = { habits: 8, debts: 3, counted: 3 };
/** Code looks back this far for what is forming. */
const RECENT_SCENES = 16;

const COUNTED: Record<Recurrence["kind"], (words: string) => Pick<Habit, "what" | "instead">> = {
  phrase: (words) => ({ what: `The phrase "${words}" recurs.`, instead: "" }),
  opening: (words) => ({ what: `Scenes open on "${words}".`, instead: "Open somewhere else, on something else." }),
  exit: (words) => ({ what: `Scenes close on "${words}".`, instead: "Stop sooner, while people are still in place." }),
};

export const isRefrain = ({ records }: View, { id }: Pick<Habit, "id">): boolean =>
  records.between(REFRAINS, 1).some(({ key }) => key === id);

/** What code finds in some pages, less the names of things and what the author has asked for. */
export function countedHabits(view: View, pages: Page[]): (Habit & { instances: Instance[] })[] {
  const { language, refrains } = view.book.settings();
  // It tells a phrase from grammar by a list of English words.
  if (!/^$|english|^en\b/i.test(language)) return [];
  const before = (pages.at(-1)?.scene ?? 0) + 1;
  return recurrences(pages)
    .filter(({ words }) => !refrains.some((each) => locate(each, words)))
    .filter(({ kind, words }) => kind !== "phrase" || view.ledger.mentioned(words, before).length === 0)
    .slice(0, MOST.counted)
    .map(({ kind, words, instances }) => ({
      ...{ id: shortId([kind, words]), kind, source: "code", words, instances, ...COUNTED[kind](words) },
      scenes: new Set(instances.map(({ scene }) => scene)).size,
    }));
}

/** The latest scenes that a model wrote. An author's own habits are their voice. */
export function recentPages({ manuscript }: View): Page[] {
  const last = manuscript.accepted();
  return manuscript
    .scenes(Math.max(1, last - RECENT_SCENES + 1), last)
    .flatMap(({ number, text, origin }) => (origin === "model" ? { scene: number, text } : []));
}

export const lastArcRead = ({ records }: View): number =>
  records.latest(ARCS_READ, 1).find(({ body }) => body)?.at ?? 0;

/** What the latest read-through found, and what code sees forming since. */
export function standingHabits(view: View): Habit[] {
  if (!view.book.settings().readThrough) return [];
  const arc = lastArcRead(view);
  const found = (arc ? view.records.between(HABITS, arc, arc) : [])
    .map(({ body }) => body)
    .filter(({ source }) => source === "model")
    .sort((a, b) => Number(isDebt(a)) - Number(isDebt(b)) || b.scenes - a.scenes);
  const forming = countedHabits(view, recentPages(view))
    .filter(({ words }) => !found.some((each) => each.words && locate(words, each.words)))
    .map(({ instances: _, ...habit }) => habit);
  return [...found, ...forming].filter((habit) => !isRefrain(view, habit));
}

/** A model copies a short label more surely than a hash. */
const labelOf = (index: number): string => `h${index + 1}`;

/** `lead` says what the role is to do about them. */
export function habitParts(view: View, habits: Habit[], lead: string): Part[] {
  const lines = habits.map((habit, i) => {
    const answer = view.records.get(ANSWERS, habit.id);
    return fields({
      [`${labelOf(i)} (${isDebt(habit) ? "debt" : `${habit.kind}, in ${habit.scenes} scenes`})`]: habit.what,
      "  Suggested": !answer && habit.instead,
      [`  The ${answer?.by}, at chapter ${answer?.chapter}`]:
        answer && `${answer.choice}. ${answer.instead || answer.reason}`,
    });
  });
  return partIf("habits", lines.length > 0 ? `${lead}\n${bullets(lines)}` : "", "what the book keeps doing, and owes");
}

const answer = {
  id: prose("As listed."),
  choice: z.enum(CHOICES),
  reason: prose("In a few words."),
  instead: optionalProse("What is to be done, in one sentence that does not name or quote the habit."),
};

export const answersSchema = spare("cheap", z.array(z.object(answer)));
export const sceneAnswersSchema = spare(
  "cheap",
  z.array(z.object({ ...answer, scenes: z.array(z.int()).describe("Which of these scenes, from 1, need telling.") })),
);
type Answer = z.infer<typeof answersSchema>[number];

function answered<T extends Answer>(habits: Habit[], answers: T[]) {
  return habits.flatMap((habit, i) =>
    answers
      .filter(({ id }) => id === labelOf(i))
      .slice(0, 1)
      .map((each) => ({ ...each, habit })),
  );
}

export function unanswered(habits: Habit[], answers: Answer[]): string[] {
  const missing = habits.map((_, i) => labelOf(i)).filter((label) => !answers.some(({ id }) => id === label));
  return missing.length > 0 ? [`Answer every habit and debt. These have no answer: ${missing.join(", ")}.`] : [];
}

export const answersKept = (
  habits: Habit[],
  answers: Answer[],
  by: "director" | "planner",
  chapter: number,
): Change[] =>
  answered(habits, answers).map(({ habit, choice, reason, instead }) =>
    ANSWERS.write(habit.id, 0, { by, chapter, choice, reason, instead }),
  );

const MOST_FOR_A_SCENE = 2;

/** Naming a phrase plants it, so advice that does is never passed on. */
export function withAdvice(
  contracts: Contract[],
  habits: Habit[],
  answers: z.infer<typeof sceneAnswersSchema>,
): Contract[] {
  const advice = answered(habits, answers).filter(
    ({ habit, choice, instead }) => choice !== "keep" && instead && !(habit.words && locate(instead, habit.words)),
  );
  return contracts.map((contract, i) => {
    const own = advice.filter(({ scenes }) => scenes.includes(i + 1)).slice(0, MOST_FOR_A_SCENE);
    return own.length > 0 ? { ...contract, advice: own.map(({ instead }) => instead) } : contract;
  });
}
