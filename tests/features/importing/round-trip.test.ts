import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importBook } from "../../../src/features/importing/import.ts";
import { readManuscript } from "../../../src/features/importing/manuscript.ts";
import { FEATURES } from "../../../src/features/index.ts";
import { exportBook } from "../../../src/features/publishing/export.ts";
import { tempFolder, writtenBook } from "../../support/books.ts";
import { outline, prose, scenesIn } from "./samples.ts";

/** Whatever a scene might hold that looks like structure or markup. */
const AWKWARD = [
  "Chapter 7",
  "## Not a heading",
  "<!-- scene -->",
  "<script>alert(1)</script> & [a link](javascript:void) &amp; a \\ backslash.",
  "It was *not* the **same** boat, nor _this_ one; 2 * 3 is six.",
  "*An italic with **bold** inside it.*",
  "The tide goes out,\nThe tide comes in.",
  "* * *",
  "---",
  "[Level: 2]\n[Mana: 4/4]",
  "| Luck | 4 |\n|---|---|\n| Wit | 9 |",
  "```\nSTATUS\n\n<!-- chapter -->\n  Health  20\n```",
  "> A letter, quoted.",
  "天还没亮。😀\u00a0Zoë",
  "End of Project Gutenberg's joke",
];

const block = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.nat(4).map((from) => prose(2, from)),
);
const scene = fc.record({
  text: fc.array(block, { minLength: 1, maxLength: 4 }).map((all) => all.join("\n\n")),
  runsOn: fc.boolean(),
});
const chapter = fc.record({
  heading: fc.constantFrom(
    "Chapter 1: Salt & <Tar>",
    "Prologue",
    "Book II, 4",
    "Notes",
    "Part One",
    "The *Starred* One",
    "第一章 渡口",
  ),
  scenes: fc.array(scene, { minLength: 1, maxLength: 3 }).map((all) => all.with(-1, { ...all.at(-1), runsOn: false })),
});

async function reimported(book, format) {
  const path = join(tempFolder(), `copy.${format}`);
  await exportBook(book, path);
  return readManuscript(path);
}

test.each([
  ["md", 12],
  ["html", 12],
  ["epub", 2],
])("export to .%s followed by import returns the same chapters and scenes", async (format, numRuns) => {
  const property = fc.asyncProperty(fc.array(chapter, { minLength: 1, maxLength: 4 }), async (drawn) => {
    const chapters = [...drawn, { heading: "Last", scenes: [{ text: prose(), runsOn: false }] }];
    const pieces = chapters.map((each) => ({ kind: "chapter", title: "", ...each }));
    const book = importBook(FEATURES, join(tempFolder(), "book.db"), {
      title: "Salt & *Tar*",
      author: "Ann Other",
      pieces,
    });
    const copy = await reimported(book, format).finally(() => book.db.close());
    expect(copy).toMatchObject({ title: "Salt & *Tar*", author: "Ann Other" });
    expect(copy.pieces.flatMap(({ heading, scenes }) => (scenes ? { heading, scenes } : []))).toMatchObject(chapters);
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? numRuns) });
});

test("a written book comes back from plain text with its chapters and its prose, and without the AI statement", async () => {
  const book = await writtenBook({ scenes: 6 });
  const copy = await reimported(book, "txt");
  expect(outline(copy)).toEqual([1, 2].map((number) => `Chapter ${number}: ${book.view.plan.chapter(number).title}`));
  expect(scenesIn(copy).join("\n\n")).toBe(
    book.view.manuscript
      .scenes(1, 6)
      .map(({ text }) => text)
      .join("\n\n"),
  );
});
