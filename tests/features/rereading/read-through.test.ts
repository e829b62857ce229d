import { expect, test } from "vitest";
import { inbox } from "../../../src/engine/inbox.ts";
import * as op from "../../../src/features/operations.ts";
import { standingHabits } from "../../../src/prompt/habits.ts";
import { labelOf } from "../../../src/prompt/sheet.ts";
import { newBook, runBook, scripted } from "../../support/books.ts";
import { expectRefused, expectSound, rechecked, textOf } from "../../support/directed-books.ts";

const ARCS_OF_FOUR = { chapterScenes: 2, arcChapters: 2, readThrough: true };
const MARKS = { 1: "She had held the post for nine days.", 4: "She had done this for many weeks." };

const bookOf = (scenes, settings) => newBook({ scenes, settings: { ...ARCS_OF_FOUR, ...settings } });
const sceneOf = (name) => Number(/-scene-(\d+)-/.exec(name)[1]);
const drafter = ({ reply, name }) => `${reply}\n\n${MARKS[sceneOf(name)] ?? "That was all."}`;
const isSecondLook = ({ prompt }) => prompt.includes('<task id="second-look">');
const quotes = (...scenes) => scenes.map((scene) => ({ scene, quote: MARKS[scene] }));
const CONTRADICTION = { why: "Nine days are not many weeks.", first: quotes(1), second: quotes(4) };

/** A model that suspects these, and on a second look gives this verdict. */
const reader =
  (contradictions, verdict = "contradiction") =>
  (call) =>
    isSecondLook(call)
      ? { verdicts: [{ id: 1, reason: "So.", verdict, stands: "first", truth: "She is new to the post.", about: "" }] }
      : { ...call.reply, contradictions };

const patch = ({ prompt }) => ({
  reason: "The time.",
  action: "patch",
  patches: [{ paragraph: Number(/paragraphs: (?:\d+, )*(\d+)/.exec(prompt)[1]), text: "She had done this for days." }],
});

/** A repairer whose second patch differs from its first. */
function patchedTwice() {
  const texts = ["She had done this for days.", "She was new to this."];
  return (call) => ({ ...patch(call), patches: [{ ...patch(call).patches[0], text: texts.shift() }] });
}

test("an arc is read whole before the next is outlined, and a confirmed contradiction is repaired first", async () => {
  const model = scripted({ drafter, "read-through": reader([CONTRADICTION]), repair: patch });
  const book = await runBook(bookOf(6), model);
  const roles = model.sent.map(({ role }) => role).filter((role) => /read-through|repair|director/.test(role));
  expect(roles).toEqual(["director", "read-through", "read-through", "repair", "director"]);
  const [reading, second] = model.prompts("read-through");
  for (const scene of [1, 2, 3]) expect(reading).toContain(textOf(book, scene));
  expect(second).toMatch(/nine days.*many weeks/s);
  expect(model.prompts("repair")[0]).toContain("She is new to the post.");
  expect(textOf(book, 4)).toMatch(/for days\.$/);
  expect(inbox(book)).toEqual([]);
  expectSound(book);
});

test.each([
  ["a second look explains it", [CONTRADICTION], "explained", 2],
  [
    "a quote is not on the page",
    [{ ...CONTRADICTION, second: [{ scene: 4, quote: "for years" }] }],
    "contradiction",
    1,
  ],
  ["both sides quote one place", [{ ...CONTRADICTION, second: quotes(1) }], "contradiction", 1],
])("nothing is repaired where %s", async (_, suspected, verdict, calls) => {
  const model = scripted({ drafter, "read-through": reader(suspected, verdict) });
  const book = await runBook(bookOf(4), model);
  expect(model.prompts("read-through")).toHaveLength(calls);
  expect(textOf(book, 4)).toContain(MARKS[4]);
  expect(op.findings(book).filter(({ rule }) => rule === "canon")).toEqual([]);
});

test("a repair keeps the facts of the words that it left alone, however they are read a second time", async () => {
  const book = await runBook(bookOf(4, { readThrough: false }), scripted({ drafter }));
  const facts = () => book.view.ledger.claimsAt(1).map(({ value }) => value);
  const before = facts();
  await op.readThrough(
    book,
    {},
    scripted({ "read-through": reader([{ why: "No.", first: quotes(4), second: quotes(1) }]) }),
  );
  const reworded = ({ reply }) => ({
    ...reply,
    facts: reply.facts.map((each) => ({ ...each, value: `rather ${each.value}` })),
  });
  const model = scripted({ repair: patch, extractor: reworded });
  await runBook(book, model);
  expect(textOf(book, 1)).toMatch(/for days\.$/);
  expect(facts().toSorted()).toEqual(before.toSorted());
  expect(rechecked(model)).toEqual([2]);
});

test.each([
  ["words that had passed only warns", (text) => text.slice(0, 40), 1, ["warning"]],
  ["its own words is mended", () => "She had done this for days.", 2, []],
])("after a repair, a doubt about %s", async (_, doubted, repairs, left) => {
  const book = await runBook(bookOf(4, { readThrough: false }), scripted({ drafter }));
  await op.readThrough(book, {}, scripted({ "read-through": reader([CONTRADICTION]) }));
  const doubt = { id: "canon", verdict: "FAIL", quote: doubted(textOf(book, 4)), note: "Not so." };
  let audits = 0;
  const model = scripted({
    repair: patchedTwice(),
    auditor: ({ reply }) =>
      audits++ ? reply : { ...reply, checks: [doubt, ...reply.checks.filter(({ id }) => id !== "canon")] },
  });
  await runBook(book, model);
  expect(model.prompts("repair")).toHaveLength(repairs);
  const found = op.findings(book).filter(({ rule }) => rule === "canon");
  expect(found.map(({ severity }) => severity)).toEqual(left);
});

test.each([
  ["the author has added since", true, 2],
  ["is as it was", false, 1],
])("a repair's old words, doubted over a fact that %s", async (_, isChanged, repairs) => {
  const book = await runBook(bookOf(4, { readThrough: false }), scripted({ drafter }));
  await op.readThrough(book, {}, scripted({ "read-through": reader([CONTRADICTION]) }));
  const entity = book.view.plan.chapterAt(4).contracts.at(-1).viewpoint;
  if (isChanged) await op.addFact(book, { entity, predicate: "age", value: "61", scene: 1 });
  const cited = book.view.ledger.claims(entity, 4).find(({ predicate }) => predicate === (isChanged ? "age" : "look"));
  const doubt = {
    id: "canon",
    verdict: "FAIL",
    quote: textOf(book, 4).slice(0, 40),
    fact: labelOf(cited),
    note: "No.",
  };
  let audits = 0;
  const model = scripted({
    repair: patchedTwice(),
    auditor: ({ reply, name }) =>
      !name.includes("-scene-4-") || audits++
        ? reply
        : { ...reply, checks: [doubt, ...reply.checks.filter(({ id }) => id !== "canon")] },
  });
  await runBook(book, model);
  expect(model.prompts("repair")).toHaveLength(repairs);
  expect(textOf(book, 4).includes(doubt.quote)).toBe(!isChanged);
});

const OLD = { scene: 1, quote: "The ambassador's quince came on a gold dish." };
const RETOLD = { scene: 40, quote: "The ambassador's quince had come on a silver dish." };
const retelling = ({ reply, name }) =>
  `${reply}\n\n${[OLD, RETOLD].find(({ scene }) => scene === sceneOf(name))?.quote ?? "That was all."}`;

test("an arc that misremembers an early scene is repaired, though the book is too long to be read whole", async () => {
  const suspicion = { why: "Gold is not silver.", first: [OLD], second: [RETOLD] };
  const sees = (call) =>
    reader([OLD, RETOLD].every(({ quote }) => call.prompt.includes(quote)) ? [suspicion] : [])(call);
  const book = await runBook(bookOf(40, { readThrough: false, sceneWords: 300 }), scripted({ drafter: retelling }));
  const model = scripted({ "read-through": sees }, { contextTokens: 16_000 });
  await op.readThrough(book, { arc: 10 }, model);
  await runBook(book, scripted({ repair: patch }));
  const [reading, second] = model.prompts("read-through");
  expect(reading.match(/<earlier-scene /g).length).toBeLessThan(30);
  expect(second).toContain("The first side is settled");
  expect(textOf(book, 1)).toContain(OLD.quote);
  expect(textOf(book, 40)).not.toContain("silver");
});

test("two earlier scenes that disagree are not the arc's to answer for", async () => {
  const book = await runBook(bookOf(8, { readThrough: false }), scripted({ drafter }));
  const model = scripted({ "read-through": reader([CONTRADICTION]) });
  expect((await op.readThrough(book, { arc: 2 }, model)).contradictions).toEqual([]);
  expect(model.prompts("read-through")).toHaveLength(1);
});

async function unreadBook() {
  return runBook(bookOf(4, { readThrough: false }), scripted({ drafter }));
}

test("in released text the inbox says so, and the ledger records which version stands", async () => {
  const book = await unreadBook();
  await op.release(book, { through: 2 });
  const found = await op.readThrough(book, {}, scripted({ "read-through": reader([CONTRADICTION]) }));
  await runBook(book);
  expect(found.contradictions).toMatchObject([{ kept: "released", falls: [{ scene: 4 }], isOpen: true }]);
  expect(textOf(book, 4)).toContain(MARKS[4]);
  expect(book.view.ledger.claimsAt(4).map(({ value }) => value)).toContain("She is new to the post.");
  const [entry] = inbox(book);
  expect(entry).toMatchObject({ kind: "contradiction", holdsWork: false, message: expect.stringMatching(/released/) });

  await op.rewrite(book, entry.remedies[0].args);
  await runBook(book, scripted({ repair: patch }));
  expect(inbox(book)).toEqual([]);
});

test("the author's own text is reported and never repaired unasked", async () => {
  const book = await unreadBook();
  await op.edit(book, { scene: 4, text: `It rained. ${MARKS[4]}` });
  await runBook(book);
  await op.readThrough(book, {}, scripted({ "read-through": reader([CONTRADICTION]) }));
  await runBook(book);
  expect(textOf(book, 4)).toBe(`It rained. ${MARKS[4]}`);
  expect(inbox(book)).toMatchObject([{ message: expect.stringContaining("your own text") }]);
});

test("a small window reads in pieces, and a contradiction can span them", async () => {
  const book = await runBook(bookOf(4, { readThrough: false, sceneWords: 900 }), scripted({ drafter }));
  const piece = (call) => {
    if (isSecondLook(call)) return reader([])(call);
    const hasBoth = call.prompt.includes("Scene 1: She had held the post") && call.prompt.includes(MARKS[4]);
    return { ...call.reply, particulars: quotes(1), contradictions: hasBoth ? [CONTRADICTION] : [] };
  };
  const model = scripted({ "read-through": piece }, { contextTokens: 8000 });
  const { contradictions, habits } = await op.readThrough(book, {}, model);
  expect(model.sent.filter((call) => !isSecondLook(call)).length).toBeGreaterThan(1);
  expect(contradictions).toHaveLength(1);
  expect(habits.find(({ kind }) => kind === "beat").arcs).toMatchObject([{ scenes: 4, of: 4 }]);
});

const habit = (what, instances, rest) => ({
  id: "",
  kind: "gag",
  what,
  words: "",
  instead: "Sit.",
  instances,
  ...rest,
});
const inScenes = (...scenes) => scenes.map((scene) => ({ scene, quote: "That was all" }));
const reporting = (byArc) => (call) => ({
  ...call.reply,
  habits: byArc[/read-through-(\d+)/.exec(call.name)[1]] ?? [],
});
const always = ({ reply }) => `${reply}\n\nThat was all.`;
const modelHabits = (book) => op.habits(book).filter(({ source }) => source === "model");

test("a habit needs three instances that code can find, and code counts one that is a matter of words", async () => {
  const habits = [
    habit("Twice.", inScenes(1, 2)),
    habit("One place, three times over.", inScenes(1, 1, 1)),
    habit(
      "Invented.",
      [1, 2, 3].map((scene) => ({ scene, quote: "The owl hooted" })),
    ),
    habit("Three times.", inScenes(1, 2, 3)),
    habit("A pet phrase.", inScenes(1), { words: "was all" }),
  ];
  const book = await runBook(bookOf(4), scripted({ drafter: always, "read-through": reporting({ 1: habits }) }));
  expect(modelHabits(book).map(({ what, arcs }) => [what, arcs[0].rate])).toEqual([
    ['A pet phrase. ("was all")', 1],
    ["Three times.", 0.75],
  ]);
});

test("the director and the planner answer each habit, and the drafter is told only what to do instead", async () => {
  const found = [habit("The shrug.", inScenes(1, 2, 3)), habit("A pet phrase.", inScenes(1), { words: "was all" })];
  const answers = ({ reply }) =>
    reply.habits.map((each, i) => ({
      ...each,
      instead: ['Never write "was all".', "End on a question.", ""][i] ?? "",
    }));
  let asked = 0;
  const model = scripted({
    drafter: always,
    "read-through": reporting({ 1: found }),
    director: (call) => (call.reply.habits.length > 0 && asked++ === 0 ? { ...call.reply, habits: [] } : undefined),
    planner: (call) => ({ ...call.reply, habits: answers(call) }),
  });
  const book = await runBook(bookOf(6), model);
  expect(model.prompts("director").at(-1)).toMatch(/The shrug\..*These have no answer: h1, h2/s);
  expect(model.prompts("planner").at(-1)).toMatch(/The shrug\.\n {2}The director, at chapter 3: rest\./);
  const [fifth, sixth] = model.prompts("drafter").slice(4);
  expect(fifth).toContain("<this-time>\n- End on a question.\n</this-time>");
  expect(fifth).not.toMatch(/The shrug|Never write/);
  expect(sixth).not.toContain("<this-time>");
  expect(model.prompts("auditor").join()).not.toContain("End on a question.");
  expect(modelHabits(book)[0].answer).toMatchObject({ by: "planner", choice: "rest" });
});

test("a habit that has rested leaves the list and keeps its rates, a refrain never joins it, and the list stays short", async () => {
  const many = Array.from({ length: 20 }, (_, i) => habit(`Habit ${i}.`, inScenes(9, 10, 11)));
  const byArc = {
    1: [habit("The shrug.", inScenes(1, 2, 3))],
    2: [habit("", inScenes(5), { id: "f1", what: "Again." })],
    3: many,
  };
  const model = scripted({ drafter: always, "read-through": reporting(byArc) });
  const book = await runBook(bookOf(8), model);
  expect(model.prompts("read-through")[1]).toMatch(/f1 \(gag\): The shrug\.\n {2}Remedy: Let them simply/);
  expect(modelHabits(book)).toMatchObject([
    { what: "The shrug.", state: "rested", arcs: [{ rate: 0.75 }, { rate: 0.25 }] },
  ]);

  await op.extend(book, { arcs: 1 });
  await runBook(book, model);
  const standing = () => standingHabits(book.view).filter(({ source }) => source === "model");
  expect(standing()).toHaveLength(8);
  await op.keepHabit(book, { id: standing()[0].id });
  expect(standing()).toHaveLength(7);
  await expectRefused(book, () => op.keepHabit(book, { id: "nothing" }), /no habit/);
});

test("code sees a way of ending scenes while it is forming, and the next planner is told", async () => {
  const leaving = ({ reply }) => `${reply}\n\nThen the skiff went.`;
  const model = scripted({ drafter: leaving });
  const book = await runBook(bookOf(6, { arcChapters: 6 }), { ...model, only: ({ role }) => role !== "read-through" });
  expect(model.prompts("planner")[2]).toMatch(/h1 \(exit, in 4 scenes\): Scenes close on "(?:skiff|went)"/);
  expect(op.habits(book)[0]).toMatchObject({ state: "forming", kind: "exit" });
});

test("a last word such as “round” is no habit, and scenes are not all told to stop in one way", async () => {
  const model = scripted({ drafter: ({ reply }) => `${reply}\n\nAnd so it was round.` });
  const book = await runBook(bookOf(12, { chapterScenes: 6, arcChapters: 6 }), model);
  expect(op.habits(book).filter(({ what }) => what.includes('close on "round"'))).toEqual([]);
  const exits = model
    .prompts("drafter")
    .flatMap((prompt) => prompt.match(/(?:Stop (?:on|the|while)|Go a little past) .*/g) ?? []);
  expect(new Set(exits).size).toBeGreaterThan(2);
});

test("an arc is read once, and again when its end has been taken back and rewritten", async () => {
  const book = await runBook(bookOf(4));
  const again = scripted();
  await op.readThrough(book, { arc: 1 }, again);
  expect(again.sent).toEqual([]);
  await expectRefused(book, () => op.readThrough(book, { arc: 2 }, again), /no arc 2/);
  await op.revert(book, { revision: "2" });
  await runBook(book, again);
  expect(again.prompts("read-through")).toHaveLength(1);
});
