import * as z from "zod";
import type { Steps } from "../../../engine/job-kind.ts";
import { askJson, task } from "../../../prompt/ask.ts";
import { bullets, fields, type Part, part, partIf } from "../../../prompt/pack.ts";
import { DEBT_KINDS, HABIT_KINDS, type Habit } from "../../../story/habits.ts";
import { optionalProse, prose } from "../../../story/plan.ts";
import { spare } from "../../../story/spare.ts";
import { shortId } from "../../../text/digest.ts";
import { type Instance, type Page, placesOf } from "../../../text/recurrence.ts";
import { type ArcPage, distinct, inPieces, located, quotesSchema, textAt } from "./pages.ts";
import { RECALLED_TOKENS } from "./recalled.ts";

const finding = {
  id: optionalProse("The id of an earlier finding that this is."),
  what: prose("What it is, in one sentence."),
  instead: optionalProse("What might be done."),
  instances: quotesSchema,
};

export const readingSchema = z.object({
  contradictions: spare(
    "cheap",
    z.array(z.object({ why: prose("Why both cannot be true."), first: quotesSchema, second: quotesSchema })),
  ),
  habits: spare(
    "cheap",
    z.array(z.object({ kind: z.enum(HABIT_KINDS), words: optionalProse("Its very words."), ...finding })),
  ),
  debts: spare("cheap", z.array(z.object({ kind: z.enum(DEBT_KINDS), ...finding }))),
  particulars: spare("cheap", quotesSchema.describe("Only if the task asks for them.")),
});

export interface Suspected {
  why: string;
  first: Instance[];
  second: Instance[];
}

export type Seen = Habit & { instances: Instance[] };

export interface Reading {
  system: Part[];
  /** What comes before the pages. */
  context: Part[];
  pages: ArcPage[];
  /** Scenes from before them, the likeliest to be contradicted first. */
  recalled: Page[];
  /** What earlier readings found, each with the remedy that was last tried. */
  earlier: Habit[];
}

/** The share of a window that pages may fill, and the most that a model reads closely in one call. */
const PAGES_SHARE = 0.4;
const MOST_TOKENS = 60_000;
const MOST_PARTICULARS = 40;

const labelOf = (index: number): string => `f${index + 1}`;

const named = ({ what, words }: Pick<Habit, "what" | "words">): string =>
  words && !what.includes(words) ? `${what} ("${words}")` : what;

const findingsPart = (seen: Seen[]): Part[] =>
  partIf(
    "earlier-findings",
    bullets(
      seen.map(({ kind, what, instead }, i) => fields({ [`${labelOf(i)} (${kind})`]: what, "  Remedy": instead })),
    ),
    "what earlier readings found",
    "core",
  );

function ordersFor(piece: ArcPage[], isFirst: boolean, isLast: boolean): string {
  return [
    `Read scenes ${piece[0]?.scene} to ${piece.at(-1)?.scene}, and report.`,
    !(isFirst && isLast) && "They are one part of what is being read, so report a habit that you see even twice.",
    !isFirst && "The particulars are quoted from the parts before, and may be one side of a contradiction.",
    !isLast &&
      "Under particulars, quote up to twenty exact facts of time, number, place and person that later scenes could get wrong.",
  ]
    .filter(Boolean)
    .join("\n");
}

/** In reading order, and the least likely are the first to give way. */
const recalledParts = (recalled: Page[]): Part[] =>
  recalled
    .map((page, rank) => ({ ...page, rank }))
    .sort((a, b) => a.scene - b.scene)
    .map(({ scene, text, rank }) => part(`earlier-scene ${scene}`, text, "what the pages may contradict", 20 + rank));

/** Reads the pages, in as many pieces as the window needs. Each piece is told what those before it found. */
export async function readPages(steps: Steps, { system, context, pages, recalled, earlier }: Reading) {
  const pieces = inPieces(pages, Math.min(MOST_TOKENS, steps.window("read-through") * PAGES_SHARE));
  const seen: Seen[] = earlier.map((habit) => ({ ...habit, instances: [] }));
  const everyPage = [...pages, ...recalled];
  const suspected: Suspected[] = [];
  let particulars: Instance[] = [];
  for (const [i, piece] of pieces.entries()) {
    const quoted = particulars.map((each) => `Scene ${each.scene}: ${textAt(pages, each)}`);
    const user = [
      ...context,
      // A window that cannot hold the pages at once has no room for more.
      ...(pieces.length === 1 ? recalledParts(recalled) : []),
      ...findingsPart(seen),
      ...partIf("particulars", bullets(quoted), "from the parts already read", "core"),
      ...piece.map(({ scene, heading, text }) =>
        part(`scene ${scene}`, heading ? `# ${heading}\n\n${text}` : text, "what is read"),
      ),
      task("read-through", ordersFor(piece, i === 0, i === pieces.length - 1)),
    ];
    const budget = MOST_TOKENS + RECALLED_TOKENS + 10_000;
    const prompt = { role: "read-through", system, user, maxTokens: 8000, budget };
    const reply = await askJson(steps, `read-${i + 1}`, prompt, readingSchema);

    for (const { id, instances, ...told } of [
      ...reply.habits,
      ...reply.debts.map((each) => ({ ...each, words: "" })),
    ]) {
      const known = seen.find((_, at) => labelOf(at) === id);
      const words = known?.words || told.words;
      const all = distinct([...(known?.instances ?? []), ...located(piece, instances), ...placesOf(pages, words)]);
      if (known) Object.assign(known, { instances: all, instead: told.instead || known.instead });
      else
        seen.push({
          ...told,
          what: named(told),
          id: shortId([told.kind, told.what]),
          source: "model",
          scenes: 0,
          instances: all,
        });
    }
    for (const { why, ...sides } of reply.contradictions) {
      const [first, second] = [located(everyPage, sides.first), located(everyPage, sides.second)];
      const both = distinct([...first, ...second]);
      const isInPages = both.some(({ scene }) => pages.some((page) => page.scene === scene));
      if (isInPages && both.length > Math.max(first.length, second.length)) suspected.push({ why, first, second });
    }
    particulars = [...particulars, ...located(piece, reply.particulars)].slice(-MOST_PARTICULARS);
  }
  return { seen, suspected };
}
