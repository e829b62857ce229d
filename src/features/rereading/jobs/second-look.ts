import * as z from "zod";
import type { Steps } from "../../../engine/job-kind.ts";
import { askJson, task } from "../../../prompt/ask.ts";
import { instructions, type Part, part } from "../../../prompt/pack.ts";
import { optionalProse, prose } from "../../../story/plan.ts";
import { spare } from "../../../story/spare.ts";
import type { Instance, Page } from "../../../text/recurrence.ts";
import { SECOND_LOOK_PROMPT } from "../prompts/read-through.ts";
import { textAt } from "./pages.ts";
import type { Suspected } from "./reading.ts";

export const verdictsSchema = z.object({
  verdicts: spare(
    "dear",
    z.array(
      z.object({
        id: z.int(),
        reason: prose("In a sentence or two."),
        verdict: z.enum(["contradiction", "explained", "trivial"]),
        stands: z.enum(["first", "second"]),
        truth: optionalProse("What is so."),
        about: optionalProse("A name."),
      }),
    ),
  ),
});

export interface Confirmed {
  why: string;
  stands: Instance[];
  falls: Instance[];
  truth: string;
  about: string;
}

const MOST_SUSPECTED = 8;
const QUOTES_A_SIDE = 3;
/** Characters to either side of a quote. */
const AROUND = 700;
/** Tokens that one suspicion may take. */
const TOKENS_EACH = 3000;

function suspicionPart(pages: Page[], settled: number, { why, first, second }: Suspected, id: number): Part {
  const side = (name: string, instances: Instance[]) =>
    instances
      .slice(0, QUOTES_A_SIDE)
      .map((each) => `${name}, scene ${each.scene}, at "${textAt(pages, each)}":\n…${textAt(pages, each, AROUND)}…`);
  const [isFirstOld, isSecondOld] = [first, second].map((each) => each.some(({ scene }) => scene <= settled));
  const fixed = isFirstOld !== isSecondOld && `The ${isFirstOld ? "first" : "second"} side is settled, so it stands.`;
  const body = [`The reader says: ${why}`, ...side("First side", first), ...side("Second side", second), fixed];
  return part(`suspicion ${id}`, body.filter(Boolean).join("\n\n"), "to be confirmed");
}

/** Those that hold up. `settled` is the last scene that is published or of an earlier arc. */
export async function confirmed(
  steps: Steps,
  book: Part,
  pages: Page[],
  settled: number,
  all: Suspected[],
): Promise<Confirmed[]> {
  const suspected = all.slice(0, MOST_SUSPECTED);
  const size = Math.max(1, Math.floor((steps.window("read-through") * 0.6) / TOKENS_EACH));
  const found: Confirmed[] = [];
  for (let from = 0; from < suspected.length; from += size) {
    const some = suspected.slice(from, from + size);
    const user = [
      ...some.map((each, i) => suspicionPart(pages, settled, each, i + 1)),
      task("second-look", "Give a verdict on each suspicion."),
    ];
    const system = [instructions(SECOND_LOOK_PROMPT), book];
    const prompt = { role: "read-through", system, user, maxTokens: 500 + 250 * some.length, budget: 24_000 };
    const { verdicts } = await askJson(steps, `confirm-${from + 1}`, prompt, verdictsSchema);
    for (const [i, { why, first, second }] of some.entries()) {
      const { verdict, stands, truth = "", about = "" } = verdicts.find(({ id }) => id === i + 1) ?? {};
      if (verdict !== "contradiction") continue;
      const sides = stands === "first" ? { stands: first, falls: second } : { stands: second, falls: first };
      found.push({ why, ...sides, truth, about });
    }
  }
  return found;
}
