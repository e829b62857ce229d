import { count, figure } from "../../text/figures.ts";
import { command } from "../../ui/terminal/command.ts";
import { readBible } from "../../ui/terminal/files.ts";
import { table } from "../../ui/terminal/lines.ts";
import type { splitOf } from "./import.ts";
import { importBook } from "./operations.ts";

const totals = ({ title, chapters, scenes, words }: ReturnType<typeof splitOf>): string =>
  `"${title}": ${count(chapters, "chapter")}, ${count(scenes, "scene")}, ${count(words, "word")}`;

export const commands = [
  command(importBook, {
    group: "Start",
    args: ["path"],
    input: readBible,
    previewLines: (split) => [
      ...table([
        ["#", "Kind", "Words", "Scenes", "Heading"],
        ...split.sections.map(({ kind, isInterlude, words, scenes, title }, i) => [
          i + 1,
          isInterlude ? "interlude" : kind,
          figure(words),
          scenes || "",
          title || "(none)",
        ]),
      ]),
      "",
      `${totals(split)}, read as ${split.encoding}. Nothing was written.`,
    ],
    lines: (split) => [
      `Imported ${totals(split)}.`,
      "Next: `serialist run --model SPEC` reads it into the ledger, and `serialist extend` plans more of it.",
    ],
  }),
];
