import { jobKind, Stuck, type Wanted } from "../../../engine/job-kind.ts";
import { bookPart } from "../../../prompt/book.ts";
import { MOST } from "../../../prompt/habits.ts";
import { storySoFar } from "../../../prompt/memory.ts";
import { bullets, instructions, partIf } from "../../../prompt/pack.ts";
import type { View } from "../../../store/view.ts";
import { ANSWERS, ARCS_READ, HABITS, type Habit, REFRAINS } from "../../../story/habits.ts";
import type { Job } from "../../../story/job.ts";
import { type Arc, lastChapterOf, lastSceneOf } from "../../../story/plan.ts";
import { digestOf } from "../../../text/digest.ts";
import { countWords } from "../../../text/words.ts";
import { headingOf } from "../../book/index.ts";
import { READ_THROUGH_PROMPT } from "../prompts/read-through.ts";
import { contradictionChanges, habitChanges } from "./outcome.ts";
import type { ArcPage } from "./pages.ts";
import { readPages } from "./reading.ts";
import { recalledBy } from "./recalled.ts";
import { confirmed } from "./second-look.ts";

interface Args {
  arc: number;
}

/** A habit that has rested for longer than this is forgotten, and may come back as new. */
const ARCS_REMEMBERED = 3;
/** With fewer scenes, nothing can have happened three times. */
const LEAST_SCENES = 3;

const lastWrittenOf = (view: View, arc: Arc): number => Math.min(lastSceneOf(arc), view.manuscript.accepted());

export function textDigest(view: View, arc: Arc): string {
  const length = lastWrittenOf(view, arc) - arc.firstScene + 1;
  return digestOf(Array.from({ length }, (_, i) => view.manuscript.hash(arc.firstScene + i)));
}

export const readingOf = (view: View, arc: Arc): Wanted<Args> => ({
  args: { arc: arc.number },
  restsOn: [textDigest(view, arc), view.book.field("released") >= arc.firstChapter && view.book.field("released")],
  chapter: lastChapterOf(arc),
});

/** An arc that a model planned is read once it has closed. An import is read when its author asks. */
function readingDue(view: View): Wanted<Args> | undefined {
  const accepted = view.manuscript.accepted();
  const arc = view.book.settings().readThrough ? view.plan.arcFrom(accepted) : undefined;
  if (!arc?.outline || lastSceneOf(arc) !== accepted || accepted - arc.firstScene + 1 < LEAST_SCENES) return undefined;
  return view.records.get(ARCS_READ, String(arc.number))?.isWhole ? undefined : readingOf(view, arc);
}

function earlierHabits({ records }: View, arc: number): Habit[] {
  return records
    .between(HABITS, arc - ARCS_REMEMBERED, arc)
    .filter(({ body }) => body.source === "model")
    .slice(-2 * (MOST.habits + MOST.debts))
    .map(({ body }) => ({ ...body, instead: records.get(ANSWERS, body.id)?.instead || body.instead }));
}

function pagesOf(view: View, arc: Arc): ArcPage[] {
  const headings = new Map(
    view.plan.chapters(arc.firstChapter, lastChapterOf(arc)).map((each) => [each.firstScene, headingOf(each)]),
  );
  return view.manuscript
    .scenes(arc.firstScene, lastWrittenOf(view, arc))
    .map(({ number, text }) => ({ scene: number, text, heading: headings.get(number) }));
}

/** Reads an arc's pages whole, for what no check the size of a scene can see. */
export const readThrough = jobKind({
  name: "read-through",
  lane: "story",
  subject: ({ arc }: Args) => `read-through-${arc}`,
  step: { turn: "rereading", due: readingDue },
  dispensable: {
    piece: ({ arc }) => `read-through-${arc}`,
    lack: ({ plan, records }, { arc }) =>
      plan.arc(arc) && !records.get(ARCS_READ, String(arc))?.text ? `the read-through of arc ${arc}` : undefined,
    standIn: (_, { arc }) => [ARCS_READ.write(String(arc), 0, { text: "", scenes: 0, words: 0, isWhole: true })],
    reopen: (_, { arc }) => [ARCS_READ.write(String(arc), 0, null)],
  },
  version: 2,

  gather(view, { args }: Job<Args>) {
    const arc = view.plan.arc(args.arc);
    if (!arc) throw new Stuck(`Arc ${args.arc} is no longer in the book.`);
    const refrains = [
      ...view.book.settings().refrains,
      ...view.records.between(REFRAINS, 1).map(({ body }) => body.what),
    ];
    const book = bookPart(view);
    const pages = pagesOf(view, arc);
    return {
      arc,
      book,
      text: textDigest(view, arc),
      released: view.plan.chapter(view.book.field("released"))?.lastScene ?? 0,
      reading: {
        system: [instructions(READ_THROUGH_PROMPT), book],
        context: [
          ...storySoFar(view, arc.firstChapter, 1500),
          ...partIf("refrains", bullets(refrains), "what the author means to recur", "core"),
        ],
        pages,
        recalled: recalledBy(view, pages),
        earlier: earlierHabits(view, arc.number),
      },
    };
  },

  async run({ arc, book, text, released, reading }, steps) {
    const { pages, recalled } = reading;
    const everyPage = [...pages, ...recalled];
    const { seen, suspected } = await readPages(steps, reading);
    const contradictions = await confirmed(steps, book, everyPage, Math.max(released, arc.firstScene - 1), suspected);
    const words = pages.reduce((sum, page) => sum + countWords(page.text), 0);
    const read = { text, scenes: pages.length, words, isWhole: pages.at(-1)?.scene === lastSceneOf(arc) };
    const changes = steps.look("outcome", (view) => {
      const now = view.plan.arc(arc.number);
      // An errand is wanted whatever becomes of its text, and its quotes would then point at other words.
      if (!now || now.firstScene !== arc.firstScene || textDigest(view, now) !== text) return [];
      const changed = recalled.filter((page) => view.manuscript.scene(page.scene)?.text !== page.text);
      const standing = contradictions.filter(
        ({ stands, falls }) => ![...stands, ...falls].some(({ scene }) => changed.some((page) => page.scene === scene)),
      );
      return [
        ARCS_READ.write(String(arc.number), arc.number, read),
        ...habitChanges(view, arc, pages, seen),
        ...contradictionChanges(view, arc.number, everyPage, released, standing),
      ];
    });
    return { changes };
  },
});
