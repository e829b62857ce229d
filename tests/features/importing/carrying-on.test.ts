import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { verifyBook } from "../../../src/features/book/backup.ts";
import { extend } from "../../../src/features/book/length.ts";
import { fixturePath, importBook } from "../../../src/features/importing/import.ts";
import { readManuscript } from "../../../src/features/importing/manuscript.ts";
import { FEATURES } from "../../../src/features/index.ts";
import { MATTER } from "../../../src/story/matter.ts";
import { runBook, scripted, tempFolder } from "../../support/books.ts";
import { prose, read, scenesIn } from "./samples.ts";

function imported(manuscript) {
  const settings = { sceneWords: 200, chapterScenes: 2, arcChapters: 2, library: false, auditImports: true };
  const book = importBook(FEATURES, join(tempFolder(), "book.db"), manuscript, { seed: 1, settings });
  onTestFinished(() => book.db.close());
  return book;
}

const mystery = () => readManuscript(fixturePath("mystery"));

/** An architect that has read the mystery. */
const architect = ({ reply }) => ({
  ...reply,
  characters: ["Hester Quill", "Edwin Sayle"].map((name) => ({ ...reply.characters[0], name })),
  secrets: [],
  facts: [],
});

test("an import can be searched at once, keeps its matter, and has called no model", async () => {
  const book = imported(await mystery());
  expect(book.view.search.find("seed cake", { before: 99, limit: 1 })).toMatchObject([{ scene: 3 }]);
  expect(book.view.records.between(MATTER).map(({ body }) => body)).toEqual([
    { place: "front", title: "Title page", text: "Low Water at Pell Quay" },
  ]);
  expect(book.view.manuscript.firstUnread()).toBe(1);
  expect(verifyBook(book).damage).toEqual([]);
});

test("a run reads it into the ledger, reports its contradictions, and rewrites nothing", async () => {
  const manuscript = await mystery();
  const model = scripted({ architect });
  const { view } = await runBook(imported(manuscript), model);
  expect(view.manuscript.firstUnread()).toBeNull();
  expect(view.manuscript.scenes(1, 6).map(({ text }) => text)).toEqual(scenesIn(manuscript));
  expect(view.summaries.between("chapter", 1, 3)).toHaveLength(3);
  expect(view.judgements.findings(1, 6).filter(({ rule }) => rule === "canon")).toMatchObject([
    { scene: 4, severity: "warning", quote: expect.stringContaining("hazel") },
  ]);
  expect(model.prompts("repair")).toEqual([]);
});

test("a passage pasted twice is reported", async () => {
  const [first, second] = scenesIn(await mystery());
  const { view } = await runBook(
    imported(await read(`Chapter 1\n\n${first}\n\nChapter 2\n\n${prose(2)}\n\nChapter 3\n\n${second}\n\n${first}`)),
  );
  expect(view.judgements.findings(1, 3)).toContainEqual(
    expect.objectContaining({ scene: 3, rule: "repeated-passage", severity: "warning" }),
  );
});

test("extending it carries on from the last page, with its cast and in its voice", async () => {
  const manuscript = await mystery();
  const book = imported(manuscript);
  const model = scripted({ architect });
  extend(book, 1);
  await runBook(book, model);
  const [drafter] = model.prompts("drafter");
  const [, voice] = /<voice>\n(.*?)\n<\/voice>/s.exec(drafter);
  const openings = scenesIn(manuscript).map((text) => text.slice(0, 60));
  expect(voice.split("\n\n* * *\n\n").map((passage) => openings.includes(passage.slice(0, 60)))).toEqual([
    true,
    true,
    true,
  ]);
  expect(drafter).toContain("said that it looked like rain.");
  expect(drafter).toMatch(/Name: (Hester Quill|Edwin Sayle)/);
  expect(book.view.plan.chapterAt(10)).toMatchObject({ number: 5, arc: 3 });
  expect(book.view.manuscript.accepted()).toBe(10);
  expect(verifyBook(book).damage).toEqual([]);
});

test("an unknown fixture is refused with the names of those there are", () => {
  expect(() => fixturePath("../western")).toThrow(/Choose litrpg or mystery/);
});
