import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { verifyBook } from "../../../src/features/book/backup.ts";
import { chapterText, headingOf } from "../../../src/features/book/index.ts";
import { extend } from "../../../src/features/book/length.ts";
import { importBook } from "../../../src/features/importing/import.ts";
import { readManuscript } from "../../../src/features/importing/manuscript.ts";
import { appendManuscript, importEdits } from "../../../src/features/importing/operations.ts";
import { FEATURES } from "../../../src/features/index.ts";
import { authorNote, edit, exportBook } from "../../../src/features/operations.ts";
import { packaged } from "../../../src/host/package.ts";
import { newBook, runBook, scripted, tempFolder } from "../../support/books.ts";
import { addChapter } from "../publishing/direct.ts";
import { prose, read } from "./samples.ts";

function imported(manuscript, settings) {
  const start = { seed: 1, settings: { library: false, readThrough: false, ...settings } };
  const book = importBook(FEATURES, join(tempFolder(), "book.db"), manuscript, start);
  onTestFinished(() => book.db.close());
  return book;
}

const scene = (n, sentences = 4) => `Oda Marsh counted ${n} eels at the weir on day ${n}. ${prose(sentences, n)}`;
const chapters = (first, last, sentences) =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i)
    .map((n) => `# Chapter ${n}\n\n${scene(2 * n, sentences)}\n\n* * *\n\n${scene(2 * n + 1, sentences)}\n`)
    .join("\n");
const steps = ({ sent }) => sent.map(({ name }) => name.replace(/.*-[0-9a-f]{6}-/, ""));
const beside = (book, name, text) => {
  const path = join(dirname(book.path), name);
  if (text) writeFileSync(path, text);
  return path;
};

test("published chapters are read many scenes to a call, unaudited, and what they show late enters the world", async () => {
  const world = {
    characters: [
      {
        name: "Ivo Tarn",
        aliases: [],
        description: "The miller.",
        main: true,
        want: "The weir.",
        fear: "Drought.",
        contradiction: "He dams it.",
        lines: ["Mine."],
        evasion: "Coughs.",
        humour: "None.",
      },
    ],
    rules: [{ name: "The toll", text: "Every tenth eel is the miller's.", cost: "A fine." }],
    secrets: [
      {
        name: "The marker",
        truth: "Ivo moved the marker by night.",
        surface: "Wet boots.",
        about: [],
        holders: [{ character: "Ivo Tarn", stance: "conceals" }],
      },
    ],
    changed: [],
  };
  const model = scripted({
    extractor: ({ reply, prompt }) => (prompt.includes("They end the book") ? { ...reply, world } : undefined),
  });
  const book = await runBook(imported(await read(chapters(1, 12), "b.md")), model);
  expect(steps(model).filter((step) => !/listing|architect|summary/.test(step))).toEqual([
    "read-scenes",
    "read-scenes",
  ]);
  expect(steps(model).filter((step) => step === "summary")).toHaveLength(2);
  const { manuscript, summaries, ledger } = book.view;
  expect([manuscript.firstUnread(), summaries.between("chapter", 1, 12).length]).toEqual([null, 12]);
  const has = (before) =>
    [
      ledger.definition("entity", "ivo-tarn", before)?.profile,
      ledger.definition("rule", "rule-the-toll", before),
      ledger.definition("secret", "secret-the-marker", before),
    ].map(Boolean);
  expect([has(20), has(25)]).toEqual([
    [false, false, false],
    [true, true, true],
  ]);
  expect(ledger.open("secret", 25).map(({ id }) => id)).not.toContain("secret-the-marker");
  expect(verifyBook(book).damage).toEqual([]);
});

test("a scene that the reply leaves out is asked for alone, and the audit is a choice", async () => {
  const model = scripted({ extractor: ({ reply }) => reply.ledgers && { ...reply, ledgers: reply.ledgers.slice(1) } });
  await runBook(imported(await read(chapters(1, 2), "b.md")), model);
  expect(steps(model).filter((step) => /extract|read-|audit/.test(step))).toEqual(["read-scenes", "extract"]);
  const audited = scripted();
  await runBook(imported(await read(chapters(1, 2), "b.md"), { auditImports: true }), audited);
  expect(steps(audited).filter((step) => step === "audit")).toHaveLength(4);
});

test("the book takes the manuscript's lengths, person and tense", async () => {
  const mine = Array(40).fill('I am late, and the ferry is my own. "He was here," she says.').join(" ");
  const text = [1, 2].map((n) => `# Chapter ${n}\n\n${[mine, mine, mine].join("\n\n* * *\n\n")}`).join("\n\n");
  expect(imported(await read(text, "b.md")).view.book.settings()).toMatchObject({
    sceneWords: 560,
    chapterScenes: 3,
    person: "first",
    tense: "present",
  });
});

test.each([
  [
    "a prologue and an interlude",
    () => readManuscript(packaged("fixtures/manuscripts/md-numbering-after-extend.md")),
    "Chapter 3",
  ],
  ["a start at 21", () => read(chapters(21, 22), "b.md"), "Chapter 23"],
])("after %s, the count goes on from the author's", async (_, manuscript, next) => {
  const book = imported(await manuscript(), { sceneWords: 200, chapterScenes: 1, arcChapters: 1 });
  const last = book.view.manuscript.completeChapters();
  await extend(book, 1);
  await runBook(book);
  expect(headingOf(book.view.plan.chapter(last + 1))).toMatch(new RegExp(`^${next}:`));
  expect(verifyBook(book).damage).toEqual([]);
});

test("--append takes in only what is new, once, and no role reads a note", async () => {
  const book = await runBook(imported(await read(chapters(1, 2, 0), "b.md")));
  const path = beside(book, "b.md", `${chapters(1, 10, 0)}\nA/N: Next week Bram drowns.\n`);
  expect(await appendManuscript.preview(book, { path })).toMatchObject({ chapters: 8, known: 2 });
  expect(book.view.manuscript.accepted()).toBe(4);
  expect(await appendManuscript(book, { path })).toMatchObject({ chapters: 8, scenes: 16 });
  expect(await appendManuscript(book, { path })).toMatchObject({ chapters: 0, known: 10 });
  expect(book.view.plan.chapters(1, 10).map(headingOf)).toEqual(
    Array.from({ length: 10 }, (_, i) => `Chapter ${i + 1}`),
  );

  await authorNote(book, { chapter: 10, side: "before", text: "Bram drowns, I said." });
  const model = scripted();
  await extend(book, 1);
  await runBook(book, model);
  expect(book.view.manuscript.accepted()).toBeGreaterThan(20);
  expect(JSON.stringify(model.sent)).not.toContain("drowns");
  expect(verifyBook(book).damage).toEqual([]);
});

function drafted() {
  const book = newBook({ title: "The Ferry", settings: { penName: "A. Writer" } });
  const texts = [
    `"It's *late*," she said--and left...\n\n\`\`\`status\nLevel: 3\n\`\`\`\n\n[400 XP]`,
    'He "ran" on.\n\nIt rained.',
    "Dawn came.\n\n| a | b |",
  ];
  addChapter(book, texts, { runOns: [1] });
  addChapter(book, ["The author's own."], { origin: "imported" });
  return book;
}

test.each(["md", "html", "epub", "docx", "txt"])(
  "a model's text is not passed off as imported by way of .%s",
  async (format) => {
    const book = drafted();
    const { path } = await exportBook(book, { file: beside(book, `out.${format}`) });
    const again = imported(await readManuscript(path)).view;
    const origins = [1, 2].map((chapter) => [
      ...new Set(chapterText(again, chapter).scenes.map(({ origin }) => origin)),
    ]);
    expect(origins).toEqual(format === "txt" ? [["edited"], ["edited"]] : [["model"], ["imported"]]);
  },
);

test("a Word export comes back as edits: tracked changes are taken, and nothing else is touched", async () => {
  const book = drafted();
  const { path } = await exportBook(book, { file: beside(book, "out.docx") });
  expect(await importEdits(book, { path })).toEqual({ edited: [], unchanged: 4, skipped: [] });

  const parts = unzipSync(readFileSync(path));
  const tracked =
    '</w:t></w:r><w:del><w:r><w:delText>ran</w:delText></w:r></w:del><w:ins><w:r><w:t>walked</w:t></w:r></w:ins><w:r><w:t xml:space="preserve">';
  const body = strFromU8(parts["word/document.xml"])
    .replace("“ran”", `“${tracked}”`)
    .replace("Dawn came", "Dawn broke")
    .replace(/(<w:bookmarkStart [^>]*>).*?(?=<w:bookmarkEnd)/s, "$&$1");
  writeFileSync(path, zipSync({ ...parts, "word/document.xml": strToU8(body) }));
  await edit(book, { scene: 3, text: "Noon came." });
  expect(await importEdits(book, { path })).toEqual({
    edited: [2],
    unchanged: 2,
    skipped: [{ scene: 3, why: "Scene 3 has changed since it was exported." }],
  });
  expect(book.view.manuscript.scenes(2, 3).map(({ text }) => text)).toEqual([
    'He "walked" on.\n\nIt rained.',
    "Noon came.",
  ]);
  await expect(importEdits(newBook(), { path })).rejects.toThrow(/not a Word export of this book/);
});
