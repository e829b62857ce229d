import * as z from "zod";
import { bookPart, briefParts, lockParts, locksFor } from "../context/book.ts";
import { rulesParts } from "../context/ledger.ts";
import { storySoFar } from "../context/memory.ts";
import { cached, instructions, part, partIf } from "../context/pack.ts";
import { arcParts, recordParts, seriesParts } from "../context/plan.ts";
import { preferenceMenu } from "../context/preferences.ts";
import { steeringParts } from "../context/steering.ts";
import { worldParts } from "../context/world.ts";
import { ending } from "../prose/blocks.ts";
import { digestOf } from "../prose/digest.ts";
import type { Change } from "../story/events.ts";
import type { Job, Take } from "../story/job.ts";
import type { Delta } from "../story/ledger.ts";
import { type Chapter, type ChapterLayout, contractSchema, hookSchema, lastChapterOf, prose } from "../story/plan.ts";
import { hardThing } from "../story/variety.ts";
import { askJson, task } from "./ask.ts";
import { checkContracts, obligations } from "./contracts.ts";
import { defineRole } from "./role.ts";

const INSTRUCTIONS = `You plan one chapter of a serial, as a contract for each of its scenes. A writer drafts each scene from its contract, and an auditor holds the draft to it. The writer sees the prose so far and what the viewpoint character knows, but not the outline, the later scenes or anyone else's secrets.

Follow the arc's outline, but start from where the last chapter really ended. Where the two disagree, the page wins.

A chapter is one piece, with a shape of its own and a reason to open the next. Its scenes differ in length and in kind. Let a scene run on into the next when the action is continuous, so that the chapter does not stop four times. Change viewpoint only for a reason. The record shows what recent chapters did: open differently, title differently, and close on another kind of hook. A quiet hook is a hook.

In each scene someone wants something now, someone or something resists, and a choice turns it. Commit. Write "she signs", never "she may consider signing", and say what causes each beat. Fix what changes and leave the rest to the writer, who will copy whatever you spell out: no dialogue, jokes, images or closing lines. A beat is under forty words, and every other field is one short sentence. A short scene has room for two or three beats, and needs air around them, so plan less than you could. List under mustChange and mustNotChange only what a later scene depends on, since a draft that misses it is sent back.

Private motives cause behaviour. Plan what a person does because of one, never a speech that explains it. Unless a scene lists a secret under reveals, or its viewpoint character holds it, the contract must not state or hint at the truth: describe only what can be seen. A secret that has been shown twice, and that the reader is still far from, is a turn that the book has earned.

List under pays every promise that this chapter answers, on the page and in full. One marked DUE must be paid, unless the task lets you put it off: do that only where the outline or the series plan keeps its answer for later. Plant a new one only when you know how it pays. Some scenes lower the pressure. Surprise the reader with what was planted, not with a bigger event.

Refer to characters, things, rules, secrets and promises by the ids shown in the fields that ask for ids, and by name everywhere else. A walk-on who has no id belongs in the beats only.`;

const replySchema = z.object({
  title: prose("The chapter's title, without its number."),
  shape: prose("How the chapter moves as a whole, in a sentence."),
  hook: hookSchema,
  scenes: z.array(contractSchema),
  putOff: z.array(z.object({ id: prose("A due promise."), why: prose("What its answer waits for.") })).default([]),
});

interface Args {
  chapter: ChapterLayout;
  /** The first scene to plan. Those before it are written, and keep their contracts. */
  from: number;
  final: boolean;
  take: Take;
}

export const planner = defineRole({
  version: 1,

  gather(view, { args: { chapter, from, final, take } }: Job<Args>) {
    const arc = view.plan.arc(chapter.arc);
    const count = chapter.lastScene - from + 1;
    const words = count * view.book.settings().sceneWords;
    const owed = obligations(view, from, chapter.number, arc ? lastChapterOf(arc) : chapter.number, final);
    const events = arc?.outline?.chapters[chapter.number - arc.firstChapter]?.events ?? "";
    const written = view.manuscript.scenes(chapter.firstScene, from - 1);
    const orders = [
      `Plan chapter ${chapter.number}: exactly ${count} scenes, of ${words} words in all.`,
      written.length > 0 && `They follow the ${written.length} already written.`,
      chapter.number === 1 &&
        "This is the first chapter. Its first page must give a stranger a person to follow and something at stake, and it must deliver what the blurb promised.",
      owed.due.length > 0 && `Pay these promises: ${owed.due.join(", ")}.`,
      owed.movable?.length && `Pay these promises, or put them off: ${owed.movable.map(({ id }) => id).join(", ")}.`,
      `Plant at most ${owed.mayPlant} new promises.`,
      hardThing(view.book.field("seed"), chapter.number),
      take.number > 1 && `This is plan ${take.number} for this chapter. ${take.note}`,
    ];
    const lastPage = view.manuscript.scene(from - 1)?.text ?? "";
    const user = [
      ...cached([...seriesParts(view), ...arcParts(arc)]),
      ...storySoFar(view, chapter.number, 3500),
      ...worldParts(view, from, chapter.number, `${events}\n${lastPage}`),
      ...recordParts(view, chapter.number),
      ...steeringParts(view, chapter.number, chapter.number),
      ...preferenceMenu(view),
      ...written.map(({ number, extraction }) =>
        part(`written scene ${number}`, extraction?.summary ?? "", "the chapter so far"),
      ),
      ...partIf("last-page", ending(lastPage, 350), "where the story stands", "core"),
      task("planner", orders.filter(Boolean).join("\n")),
    ];
    const system = cached([
      instructions(INSTRUCTIONS),
      bookPart(view),
      ...briefParts(view),
      ...rulesParts(view, from),
      ...lockParts(locksFor(view, "planner", chapter.number)),
    ]);
    const kept = view.plan.chapter(chapter.number)?.contracts.slice(0, written.length) ?? [];
    return {
      chapter,
      kept,
      terms: { from, count, words, ...owed },
      prompt: { role: "planner", system, user, maxTokens: 1500 + 1200 * count, budget: 18_000 },
    };
  },

  async run({ chapter, kept, terms, prompt }, steps) {
    const check = ({ scenes, putOff }: z.infer<typeof replySchema>) => {
      const undelayed = (terms.movable ?? []).filter(({ id }) => !putOff.some((each) => each.id === id));
      const due = [...terms.due, ...undelayed.map(({ id }) => id)];
      return steps.look(`check ${digestOf([scenes, due])}`, (view) => checkContracts(view, scenes, { ...terms, due }));
    };
    const reply = await askJson(steps, "planner", prompt, replySchema, { must: (each) => check(each).problems });
    const { title, shape, hook, putOff } = reply;
    const plan: Chapter = { ...chapter, title, shape, hook, contracts: [...kept, ...check(reply).contracts] };
    const reason = `The planner planned chapter ${chapter.number}.`;
    const delays = putOff.flatMap(({ id, why }): Change[] => {
      const body = terms.movable?.find((each) => each.id === id);
      if (!body) return [];
      const delta: Delta = { definitions: [{ kind: "promise", body }], claims: [] };
      return [{ type: "ledger.amended", scene: terms.from - 1, delta, reason: `The planner put off ${id}: ${why}` }];
    });
    return {
      changes: [{ type: "plan.revised", reason, changes: [{ slot: "chapter", id: chapter.number, plan }] }, ...delays],
    };
  },
});
