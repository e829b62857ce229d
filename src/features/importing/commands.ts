import { flag, text } from "../../engine/input.ts";
import { count, dollars, figure } from "../../text/figures.ts";
import { command } from "../../ui/terminal/command.ts";
import { readBible, readGiven } from "../../ui/terminal/files.ts";
import { table } from "../../ui/terminal/lines.ts";
import { impactLines, restructuredLines } from "../../ui/terminal/story.ts";
import { addChapter, appendManuscript, importBook, importEdits } from "./operations.ts";

type Split = Omit<Awaited<ReturnType<typeof importBook.preview>>, "title" | "author" | "token">;

const totals = ({ chapters, scenes, words }: Pick<Split, "chapters" | "scenes" | "words">): string =>
  `${count(chapters, "chapter")}, ${count(scenes, "scene")}, ${count(words, "word")}`;

const sectionLines = ({ sections }: Split) =>
  table([
    ["#", "Kind", "Words", "Scenes", "Heading"],
    ...sections.map(({ kind, isInterlude, words, scenes, title }, i) => [
      i + 1,
      isInterlude ? "interlude" : kind,
      figure(words),
      scenes || "",
      title || "(none)",
    ]),
  ]);

const priceLine = ({ reading: { calls, usd, models } }: Split): string =>
  `Reading it into the ledger should take about ${count(calls, "call")}${usd === null ? "" : ` and ${dollars(usd)}`} with ${models.join(" and ")}, thinking aside.`;

const editLines = ({ edited, unchanged, skipped }: Awaited<ReturnType<typeof importEdits>>) => [
  `${count(edited.length, "scene")} edited${edited.length > 0 ? ` (${edited.join(", ")})` : ""}, and ${unchanged} unchanged.`,
  ...skipped.map(({ why }) => `Left as it is: ${why}`),
];

const OF_A_NEW_BOOK = ["fixture", "title", "words", "brief", "bible", "writer", "penName", "seed", "audit"];

export const commands = [
  command(importBook, {
    group: "Start",
    args: ["path"],
    input: readBible,
    previewLines: (split) => [
      ...sectionLines(split),
      "",
      `"${split.title}": ${totals(split)}, read as ${split.encoding}. Nothing was written.`,
      priceLine(split),
    ],
    lines: (split) => [
      `Imported "${split.title}": ${totals(split)}.`,
      "Next: `serialist run --model SPEC` reads it into the ledger, and `serialist extend` plans more of it.",
    ],
  }),
  command(appendManuscript, {
    name: "import",
    args: ["path"],
    extra: { append: flag("add its new chapters to the book that is here") },
    when: "append",
    refuses: [...OF_A_NEW_BOOK, "edits"],
    previewLines: (split) =>
      split.chapters > 0
        ? [...sectionLines(split), "", `New: ${totals(split)}. Nothing was written.`, priceLine(split)]
        : "The book has all of it already.",
    lines: (split) =>
      split.chapters > 0
        ? [
            `Added ${totals(split)}. The next run reads them into the ledger.`,
            split.undo && `To undo: serialist revert ${split.undo.slice(0, 12)}`,
          ]
        : "The book has all of it already.",
  }),
  command(importEdits, {
    name: "import",
    args: ["path"],
    extra: { edits: flag("it is this book's Word export, back from an editor: take in the changes") },
    when: "edits",
    refuses: [...OF_A_NEW_BOOK, "append"],
    previewLines: (returned) => [...editLines(returned), "Nothing was written."],
    lines: (returned) => [
      ...editLines(returned),
      returned.edited.length > 0 && "The next run reads the changes, and rechecks what they touch.",
    ],
    failed: ({ skipped }) => skipped.length > 0,
  }),
  command(addChapter, {
    group: "Direct",
    flags: { text: false },
    extra: { file: text("the chapter, as text or Markdown", "path") },
    input: ({ file }) => ({ text: readGiven(file, "the chapter") }),
    previewLines: impactLines,
    lines: (added) =>
      [
        !added.goesOn && "No more is planned, so the model will write nothing until `serialist extend`.",
        restructuredLines(added),
      ].flat(),
  }),
];
