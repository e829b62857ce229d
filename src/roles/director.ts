import * as z from "zod";
import { bookPart, briefParts, lockParts, locksFor } from "../context/book.ts";
import { rulesParts } from "../context/ledger.ts";
import { storySoFar } from "../context/memory.ts";
import { instructions } from "../context/pack.ts";
import { arcParts, recordParts, seriesParts } from "../context/plan.ts";
import { steeringParts } from "../context/steering.ts";
import { worldParts } from "../context/world.ts";
import type { Job, Take } from "../story/job.ts";
import { type ArcLayout, lastChapterOf, type Outline, outlineSchema, seriesSchema } from "../story/plan.ts";
import { askJson, task } from "./ask.ts";
import { defineRole } from "./role.ts";

const INSTRUCTIONS = `You direct a long serial. Between arcs you revise the series plan in the light of what has really been written, and outline the next arc. A planner will turn each chapter of your outline into scenes.

The series plan is a direction of travel: the central question, the opposition, a destination, and the emotional peaks of this volume and the next. Keep what still serves. Change it where the book has found something better.

An arc asks its own question early and answers it by its last chapter, at a cost that stays paid, in a way that moves the series. Build it from choices: each chapter happens because of what someone did in the one before, and the opposition has a plan of its own and acts on it. Say what happens, with names. "She learns something troubling" is not a plan.

Readers stay for delivery. Every chapter gives some of the pleasure that the blurb promised, and the lead wins something real along the way, by being who they are. Pay the promises that fall due in this arc. Chapter 1 of the book puts the blurb's situation on the page, not the day before it.

Surprise comes from what was planted, not from a larger incident. A secret is ready to turn when the reader is far from it, someone hides or misreads it, and two scenes have shown its surface. Show one early if you mean to turn it late, and do not spend them all.

Pressure is signed. An arc that only rises goes numb, so let at least one chapter lower it: people at work, at table, living with what happened.`;

const replySchema = z.object({ series: seriesSchema, arc: outlineSchema });

function outlineProblems({ chapters }: Outline, count: number): string[] {
  if (chapters.length !== count) return [`The arc must have exactly ${count} chapters, not ${chapters.length}.`];
  const onlyRises = count >= 3 && chapters.every(({ pressure }) => pressure === "raise");
  return onlyRises ? ["The pressure only rises. At least one chapter must hold or lower it."] : [];
}

export const director = defineRole({
  version: 1,

  gather(view, { args: { arc, final, take } }: Job<{ arc: ArcLayout; final: boolean; take: Take }>) {
    const { firstChapter, firstScene, number, sizes } = arc;
    const last = lastChapterOf(arc);
    const written = view.manuscript.completeChapters();
    const entry = Math.max(firstScene, view.manuscript.accepted() + 1);
    const memory = storySoFar(view, written + 1, 6000);
    const orders = [
      `Outline arc ${number}: exactly ${sizes.length} chapters, numbered ${firstChapter} to ${last}, of about ${(sizes[0] ?? 1) * view.book.settings().sceneWords} words each.`,
      written >= firstChapter &&
        `The chapters through ${written} are already written. Describe them as they are, and plan the rest.`,
      view.book.field("concluding") && "The serial is drawing to its end. Open nothing new, and pay what is open.",
      final && "This is the last arc. Answer the series question, pay every open promise, and end the story.",
      take.number > 1 && `This is outline ${take.number} for this arc. ${take.note}`,
    ];
    const user = [
      ...seriesParts(view),
      ...arcParts(view.plan.arc(number - 1)),
      ...memory,
      ...worldParts(view, entry, last, memory.at(-1)?.text ?? ""),
      ...recordParts(view, written + 1),
      ...steeringParts(view, firstChapter, last),
      task("director", orders.filter(Boolean).join("\n")),
    ];
    const system = [
      instructions(INSTRUCTIONS),
      bookPart(view),
      ...briefParts(view),
      ...rulesParts(view, entry),
      ...lockParts(locksFor(view, "planner", firstChapter, last)),
    ];
    return { arc, prompt: { role: "director", system, user, maxTokens: 5000, budget: 24_000 } };
  },

  async run({ arc, prompt }, steps) {
    const { series, arc: outline } = await askJson(steps, "director", prompt, replySchema, {
      must: (reply) => outlineProblems(reply.arc, arc.sizes.length),
    });
    const changes = [
      { slot: "series", id: 0, plan: series },
      { slot: "arc", id: arc.number, plan: { ...arc, outline } },
    ] as const;
    return {
      changes: [{ type: "plan.revised", reason: `The director planned arc ${arc.number}.`, changes: [...changes] }],
    };
  },
});
