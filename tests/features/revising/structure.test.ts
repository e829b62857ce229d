import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assertSettled } from "../../../research/simulation/promises.ts";
import { act } from "../../../src/engine/act.ts";
import { headingOf, lastWritten, readChapter } from "../../../src/features/book/chapters.ts";
import { extend } from "../../../src/features/book/length.ts";
import { status } from "../../../src/features/book/status.ts";
import { direct, directives } from "../../../src/features/directing/directives.ts";
import { addChapter } from "../../../src/features/importing/operations.ts";
import { why } from "../../../src/features/inspecting/why.ts";
import { changeFact } from "../../../src/features/ledger/facts.ts";
import { state } from "../../../src/features/ledger/state.ts";
import { promises } from "../../../src/features/ledger/threads.ts";
import { release } from "../../../src/features/publishing/release.ts";
import { approve } from "../../../src/features/review/approvals.ts";
import { findings, ingest } from "../../../src/features/review/findings.ts";
import { awaiting } from "../../../src/features/review/proposals.ts";
import { revert } from "../../../src/features/revising/operations.ts";
import { cancelRewrite } from "../../../src/features/revising/rewrites.ts";
import {
  deleteChapter,
  deleteScene,
  insertScene,
  mergeChapter,
  moveScene,
  retitleChapter,
  splitChapter,
} from "../../../src/features/revising/structure/operations.ts";
import { search } from "../../../src/features/search/search.ts";
import { runBook, scripted, tempFolder, writtenBook } from "../../support/books.ts";
import { serialist } from "../../support/cli.ts";
import {
  bookAt,
  expectRefused,
  expectSound,
  inScene,
  lead,
  rechecked,
  runTo,
  textOf,
  texts,
} from "../../support/directed-books.ts";

const OWN = "A heron stood on the weighbridge all morning, and nobody had the heart to move it.";
const chapters = ({ view }) => view.plan.chapters(1, 99).filter(({ number }) => number <= lastWritten(view));
const headings = (book) => chapters(book).map(headingOf);
const sizes = (book) => chapters(book).map(({ firstScene, lastScene }) => lastScene - firstScene + 1);
const factsOf = (book, scene) => why(book, scene).evidence.map(({ id, quote }) => [id, quote]);

/** All that a reader, a writer or the author can see of the story. */
const storyOf = (book) => ({
  read: chapters(book).map(({ number }) => readChapter(book, number)),
  plans: [book.view.plan.arcs(1, 99), book.view.plan.chapters(1, 99), book.view.plan.locks()],
  facts: texts(book).map((_, i) => book.view.ledger.claimsAt(i + 1)),
  promises: promises(book),
  findings: findings(book),
  search: search(book, "ferry harbour", { limit: 20 }),
  planned: status(book).scenes.planned,
});

const ACTS = {
  "scene insert": (book) => insertScene(book, { after: 0, text: OWN }),
  "scene insert --note": (book) => insertScene(book, { after: 3, note: "A heron blocks the weighbridge." }),
  "scene delete": (book) => deleteScene(book, { scene: 4 }),
  "scene move": (book) => moveScene(book, { scene: 2, after: 5 }),
  "chapter add": (book) => addChapter(book, { after: 1, text: `${OWN}\n\n* * *\n\nIt left at noon.` }),
  "chapter split": (book) => splitChapter(book, { chapter: 2, at: 4 }),
  "chapter merge": (book) => mergeChapter(book, { chapter: 3 }),
  "chapter retitle": (book) => retitleChapter(book, { chapter: 2, title: "The Heron" }),
  "chapter delete": (book) => deleteChapter(book, { chapter: 1 }),
};

describe.each(Object.keys(ACTS))("%s", (name) => {
  test("is undone exactly by a revert, and that by another", async () => {
    const book = await bookAt(7);
    direct(book, { kind: "constraint", text: "Nobody swears.", from: 2, through: 3 });
    const before = storyOf(book);
    const { undo, head } = await ACTS[name](book);
    const after = storyOf(book);
    expect(after).not.toEqual(before);
    await revert(book, { revision: undo });
    expect(storyOf(book)).toEqual(before);
    await revert(book, { revision: head });
    expect(storyOf(book)).toEqual(after);
    expectSound(book);
  });

  test("leaves a book that goes on to its end, and can still be undone from there", async () => {
    const book = await bookAt(7);
    const before = storyOf(book);
    const { undo } = await ACTS[name](book);
    await runBook(book);
    expect(status(book)).toMatchObject({ waiting: [], jobs: { queued: 0, parked: 0 } });
    expect(status(book).scenes.accepted).toBe(status(book).scenes.planned);
    assertSettled(book);
    await revert(book, { revision: undo });
    expect(storyOf(book)).toEqual(before);
    await runBook(book);
    expect(status(book).scenes).toEqual({ accepted: 12, planned: 12 });
    assertSettled(book);
    expectSound(book);
  });

  test("is refused in a released chapter without force", async () => {
    const book = await bookAt(7);
    release(book, 3);
    await expectRefused(book, () => ACTS[name](book), /is released\. Add --force/);
  });
});

test("a moved scene takes its history, facts, findings and passages along, and the scenes that it disturbs are rechecked", async () => {
  const book = await bookAt(8);
  const [text, facts, { id, takes, calls }] = [textOf(book, 2), factsOf(book, 2), why(book, 2)];
  ingest(book, JSON.stringify([{ scene: 2, rule: "legal", message: "A real name." }]));
  await moveScene(book, { scene: 2, after: 5 });

  expect(sizes(book).slice(0, 4)).toEqual([1, 2, 3, 2]);
  expect(why(book, 5)).toMatchObject({
    id,
    text,
    calls,
    chapter: 3,
    takes: takes.map((take) => ({ ...take, scene: 5 })),
  });
  expect(facts.length).toBeGreaterThan(0);
  expect(factsOf(book, 5)).toEqual(facts);
  expect(findings(book).filter(({ rule }) => rule === "legal")).toMatchObject([{ scene: 5 }]);
  expect(search(book, text.slice(0, 400))[0].scene).toBe(5);
  expect(
    search(book, text.slice(0, 400), { before: 5 }).filter((hit) => text.includes(hit.text) && hit.scene >= 5),
  ).toEqual([]);

  const model = scripted();
  await runTo(book, 8, model);
  // By their ids: the scene itself, the one that followed it, and the one that now does.
  expect(rechecked(model)).toEqual(expect.arrayContaining([2, 3, 6]));
  expect(rechecked(model)).not.toContain(1);
  expect(
    model.sent.filter(({ role }) => role === "summary").map(({ prompt }) => /Summarise (\w+ \d+)/.exec(prompt)[1]),
  ).toEqual(["chapter 1", "chapter 3"]);
});

test("a deleted scene takes its promises with it, and leaves the world and the people that later scenes use", async () => {
  const book = await bookAt(8);
  const [{ id: promise, opening }] = promises(book);
  const was = book.view.manuscript.scene(opening.scene);
  const porter = {
    kind: "entity",
    body: { id: "odo", kind: "character", name: "Odo", aliases: [], description: "", profile: null },
  };
  const delta = { ...was.extraction.delta, definitions: [...was.extraction.delta.definitions, porter] };
  const version = {
    text: was.text,
    origin: was.origin,
    decision: was.decision,
    extraction: { ...was.extraction, delta },
  };
  act(book, () => [{ type: "manuscript.revised", reason: "A test.", changes: [{ scene: was.id, version }] }]);
  changeFact(book, { action: "add", entity: "Odo", predicate: "age", value: "sixty", scene: 8 });
  changeFact(book, { action: "add", entity: lead(book).id, predicate: "age", value: "forty", scene: was.number });
  const grown = book.view.ledger.grownThrough();

  await deleteScene(book, { scene: was.number });
  expect(promises(book).map(({ id }) => id)).not.toContain(promise);
  expect(state(book, { entity: "Odo" }).entities[0].claims).toMatchObject([{ value: "sixty", scene: 7 }]);
  expect(book.view.ledger.slot(lead(book).id, "age", "", 8)).toMatchObject({ value: "forty", scene: was.number - 1 });
  expect(book.view.ledger.grownThrough()).toBe(grown);
  expectSound(book);
});

test("prologues and interludes use up no number, and locks, promises and the release stay with their chapters", async () => {
  const book = await bookAt(7);
  release(book, 1);
  direct(book, { kind: "veto", text: "Rain.", from: 3, through: 5 });
  direct(book, { kind: "constraint", text: "Nobody swears.", from: 1 });
  const due = () =>
    promises(book)
      .filter(({ payoff }) => !payoff)
      .map(({ dueChapter }) => dueChapter);
  const [labels, wereDue] = [headings(book), due()];
  await addChapter(book, { text: `# The Heron\n\n${OWN}`, kind: "interlude", after: 1 });
  await addChapter(book, { text: OWN, kind: "prologue", force: true });

  expect(headings(book)).toEqual(["Prologue", labels[0], "Interlude: The Heron", ...labels.slice(1)]);
  expect(readChapter(book, 3).text).toBe(OWN);
  expect(status(book).chapters.released).toBe(2);
  expect(directives(book).map(({ from, through }) => [from, through])).toEqual([
    [5, 7],
    [1, null],
  ]);
  expect(wereDue.length).toBeGreaterThan(0);
  expect(due()).toEqual(wereDue.map((chapter) => chapter + 2));
  await runBook(book);
  expect(headings(book).at(-1)).toMatch(/^Chapter 6:/);
});

test("a scene that is asked for by a note is no part of what readers see until it is written, and is held to the note", async () => {
  const book = await bookAt(6);
  const seen = () => readChapter(book, 2).scenes.map(({ text }) => text);
  const before = seen();
  await insertScene(book, { after: 3, note: "A heron blocks the weighbridge." });
  expect(seen()).toEqual(before);
  await expectRefused(book, () => cancelRewrite(book, { scene: 4 }), /scene delete 4/);
  const model = scripted();
  await runTo(book, 6, model);
  expect(textOf(book, 4)).toContain("A heron blocks the weighbridge.");
  expect(model.prompts("drafter")[0]).toContain(`can begin as it does: "${textOf(book, 5).split("\n")[0]}`);
  expect(model.prompts("auditor")[0]).toMatch(/must-change-1.*heron/);
});

test("a draft that is in flight when the scenes before it are renumbered lands in its own place, and is bought once", async () => {
  const book = await bookAt(7);
  const model = scripted({ drafter: inScene(8, async () => void (await insertScene(book, { after: 0, text: OWN }))) });
  await runTo(book, 8, model);
  expect(model.prompts("drafter")).toHaveLength(1);
  expect(why(book, 9)).toMatchObject({ id: 8, origin: "model", chapter: 4 });
  assertSettled(book);
});

test("any number of scenes fit between two others", async () => {
  const book = await bookAt(4);
  const [facts, open] = [factsOf(book, 2), promises(book).map(({ id }) => id)];
  for (let i = 0; i < 30; i++) await insertScene(book, { after: 1 + (i % 2) * i, text: `Heron number h${i}x landed.` });
  for (let i = 0; i < 15; i++) await insertScene(book, { after: 1, text: `Crane number c${i}x landed.` });
  expect(factsOf(book, 47)).toEqual(facts);
  expect(promises(book).map(({ id }) => id)).toEqual(open);
  for (const word of ["h0x", "h29x", "c0x", "c14x"]) expect(textOf(book, search(book, word)[0].scene)).toContain(word);
  expectSound(book);
});

test("a chapter that waits for approval still waits, in both halves, once it is split", async () => {
  const book = await bookAt(2, { approval: "chapter" });
  while (!awaiting(book).some(({ kind }) => kind === "chapter")) {
    for (const { hash } of awaiting(book)) await approve(book, hash);
    await runBook(book);
  }
  await splitChapter(book, { chapter: 2, at: 4 });
  expect(awaiting(book).map(({ subject }) => subject)).toEqual(["finished-chapter-2", "finished-chapter-3"]);
});

test("an arc whose chapters are all deleted leaves no gap", async () => {
  const book = await writtenBook({ scenes: 6, settings: { chapterScenes: 1, arcChapters: 2, sceneWords: 100 } });
  for (const chapter of [3, 3]) await deleteChapter(book, { chapter });
  extend(book, 1);
  await runBook(book);
  expect(headings(book).map((heading) => heading.split(":")[0])).toEqual([1, 2, 3, 4, 5, 6].map((n) => `Chapter ${n}`));
  for (const chapter of [6, 5, 4, 3]) await deleteChapter(book, { chapter });
  extend(book, 1);
  await runBook(book);
  expect(book.view.plan.arcs(1, 9).map(({ sizes }) => sizes.length)).toEqual([2, 2]);
  assertSettled(book);
  expectSound(book);
});

test.each([
  [(book) => insertScene(book, { after: 8, text: OWN }), /no scene 8: the book has scenes 1 to 7/],
  [(book) => insertScene(book, { after: 1 }), /text, or a note/],
  [(book) => insertScene(book, { after: 1, text: " \n" }), /no words/],
  [(book) => moveScene(book, { scene: 2, after: 1 }), /there already/],
  [(book) => addChapter(book, { after: 5, text: OWN }), /Chapter 5 is not written/],
  [(book) => addChapter(book, { text: "# A title alone" }), /no text/],
  [(book) => splitChapter(book, { chapter: 2, at: 3 }), /from 4 to 4/],
  [(book) => mergeChapter(book, { chapter: 4 }), /is the last/],
  [(book) => retitleChapter(book, { chapter: 9, title: "Nine" }), /no chapter 9/],
])("an act that makes no sense is refused with its cause, and changes nothing (%#)", async (attempt, message) => {
  const book = await bookAt(7);
  await expectRefused(book, () => attempt(book), message);
});

test("at a terminal, an imported book's headings and its library follow each change, and its undo", async () => {
  const folder = tempFolder();
  const run = (...args) => serialist(folder, ...args);
  const prose = (word) =>
    Array.from({ length: 12 }, (_, i) => `The ${word} crossed the river for the ${i + 4}th time that day.`).join(" ");
  const book = ["Ferry", "Barge", "Skiff"].map(
    (word, i) => `# Chapter ${i + 1}: The ${word}\n\n${prose(word)}\n\n* * *\n\n${prose(`other ${word}`)}`,
  );
  writeFileSync(join(folder, "book.md"), book.join("\n\n"));
  writeFileSync(join(folder, "new.md"), `# Chapter 9: The Heron\n\n${OWN}`);
  await run("import", "book.md");
  await run("library");
  const read = async () => (await run("read", "--json")).json().map(({ heading }) => heading);
  const pasted = (number) => readFileSync(join(folder, "library", "book", "paste", `000${number}.txt`), "utf8");

  expect((await run("chapter", "add", "--file", "new.md", "--after", 1, "--dry-run")).stdout).toContain(
    "Nothing was changed",
  );
  const { stdout } = await run("chapter", "add", "--file", "new.md", "--after", 1);
  await run("chapter", "retitle", 4, "The Punt");
  expect(await read()).toEqual([
    "Chapter 1: The Ferry",
    "Chapter 2: The Heron",
    "Chapter 3: The Barge",
    "Chapter 4: The Punt",
  ]);
  expect([pasted(2), pasted(4)]).toEqual([expect.stringContaining("heron"), expect.stringContaining("Skiff")]);

  expect((await run(...stdout.split("To undo: serialist ")[1].trim().split(" "))).code).toBe(0);
  expect(await read()).toEqual(["Chapter 1: The Ferry", "Chapter 2: The Barge", "Chapter 3: The Skiff"]);
  expect(pasted(2)).toContain("Barge");
  expect(() => pasted(4)).toThrow(/ENOENT/);
  expect((await run("scene", "delete", 99)).code).toBe(2);
});

test("a scene that was deleted, and that a revert then leaves unwritten, is drafted afresh", async () => {
  const book = await bookAt(1);
  const revision = book.view.manuscript.head();
  await runTo(book, 2);
  await deleteScene(book, { scene: 2 });
  await revert(book, { revision });
  const model = scripted();
  await runTo(book, 2, model);
  expect(model.prompts("drafter")).toHaveLength(1);
});
