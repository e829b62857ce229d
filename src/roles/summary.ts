import * as z from "zod";
import { bookPart } from "../context/book.ts";
import { bullets, instructions, type Part, part, partIf } from "../context/pack.ts";
import type { View } from "../store/view.ts";
import type { Job } from "../story/job.ts";
import { lastChapterOf, prose } from "../story/plan.ts";
import { type Level, STAGES, VOLUME_ARCS } from "../story/summary.ts";
import { askJson, task } from "./ask.ts";
import { defineRole } from "./role.ts";

const INSTRUCTIONS = `You keep the memory of a long serial. What you write is all that its writer and planner will have of these pages from now on.

Say what happened and why, in order, in plain past tense and in the book's language. Keep names, exact sums and dates, what was decided or promised, who learned what, and how things stand at the end. Keep the one or two small particulars that a reader would remember and enjoy meeting again. Record only what the pages show: no guess at hidden causes, no comment on themes or on the writing.

For a chapter, also say where each listed main character who appears now stands in their own story: conviction (acting on what they believe), wavering (it has been shaken), decision (they have chosen at a cost) or transformation (they act as they could not have before), and what changed in how they feel. For an arc or a volume, leave the stages empty.`;

const summarySchema = z.object({
  text: prose("The summary."),
  stages: z.array(
    z.object({
      character: prose("An id."),
      stage: z.enum(STAGES),
      change: prose("The emotional change, in a sentence."),
    }),
  ),
});

interface Args {
  level: Level;
  number: number;
  source: string;
}

const WORDS: Record<Level, number> = { chapter: 160, arc: 200, volume: 350 };

function material(view: View, { level, number }: Args): { parts: Part[]; cast: string[] } {
  const summaries = (below: Level, first: number, last: number) =>
    view.summaries
      .between(below, first, last)
      .map((each) => part(`summary ${below} ${each.number}`, each.text, "what is summarised"));
  if (level === "volume") {
    // Each volume's summary carries the gist of the one before, so the latest two reach back to chapter 1.
    return {
      parts: [
        ...summaries("volume", number - 1, number - 1),
        ...summaries("arc", (number - 1) * VOLUME_ARCS + 1, number * VOLUME_ARCS),
      ],
      cast: [],
    };
  }
  const arc = level === "arc" ? view.plan.arc(number) : undefined;
  if (arc) return { parts: summaries("chapter", arc.firstChapter, lastChapterOf(arc)), cast: [] };
  const { firstScene = 1, lastScene = 0 } = view.plan.chapter(number) ?? {};
  const scenes = view.manuscript.scenes(firstScene, lastScene);
  // As at the last scene's entry: the world grows beside this job, and which commits first must not matter.
  const main = view.ledger
    .mentioned(scenes.map(({ text }) => text).join("\n"), lastScene)
    .concat(view.plan.chapter(number)?.contracts.map(({ viewpoint }) => viewpoint) ?? [])
    .filter((id) => view.ledger.definition("entity", id, lastScene)?.profile);
  const cast = [...new Set(main)];
  return {
    cast,
    parts: [
      ...partIf("main-characters", bullets(cast), "whose stages to record"),
      // In a long chapter or a small window, these stand in for the scenes that do not fit.
      ...partIf(
        "scene-notes",
        bullets(scenes.flatMap(({ extraction }) => extraction?.summary || [])),
        "the scenes in brief",
        "core",
      ),
      ...scenes.map((scene) => part(`scene ${scene.number}`, scene.text, "what is summarised", 1)),
    ],
  };
}

export const summary = defineRole({
  version: 1,

  gather(view, { args }: Job<Args>) {
    const { parts, cast } = material(view, args);
    const reach =
      args.level === "volume" && args.number > 1
        ? " Open with a few sentences that carry forward what still matters from before it."
        : "";
    const user = [
      ...parts,
      task("summary", `Summarise ${args.level} ${args.number} in about ${WORDS[args.level]} words.${reach}`),
    ];
    return {
      args,
      cast,
      prompt: {
        role: "summary",
        system: [instructions(INSTRUCTIONS), bookPart(view)],
        user,
        maxTokens: 2000,
        budget: 16_000,
      },
    };
  },

  async run({ args, cast, prompt }, steps) {
    const { text, stages } = await askJson(steps, "summary", prompt, summarySchema);
    const summary = { text, stages: stages.filter(({ character }) => cast.includes(character)) };
    return { changes: [{ type: "summary.written", ...args, summary }] };
  },
});
