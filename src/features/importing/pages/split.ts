import { html } from "hono/html";
import { text } from "../../../engine/input.ts";
import { Fault } from "../../../host/fault.ts";
import { shortId } from "../../../text/digest.ts";
import { count, figure } from "../../../text/figures.ts";
import { row, textArea, textField } from "../../../ui/web/forms.ts";
import type { Content } from "../../../ui/web/page.ts";
import { folded, money, table, tiles } from "../../../ui/web/parts.ts";
import { obstacle } from "../../../ui/web/remedy.ts";
import { inputFor, read, type Sent, uploadLimit } from "../../../ui/web/sent.ts";
import * as operations from "../operations.ts";

export const MOST_MANUSCRIPT_BYTES = uploadLimit(operations.importBook);

/** The script fills it with the file that was chosen on the page before. */
export const carriedFile = html`<input type="file" name="manuscript" hidden>`;

export function uploadIn(sent: Sent): File {
  const { upload } = inputFor(operations.importBook, { upload: sent.manuscript }, "upload");
  if (!upload) throw new Fault("Choose a file to import.");
  return upload;
}

const FIXES = {
  "": "As it is",
  join: "Join to the one before",
  ...Object.fromEntries(["chapter", "interlude", "prologue", "epilogue"].map((kind) => [kind, `File as ${kind}`])),
  front: "File as front matter",
  back: "File as back matter",
};

const lines = (typed = "") => typed.split("\n").flatMap((line) => line.trim() || []);

/** A correction stays with its section, though another has been added before it since the page was drawn. */
const fieldsOf = (sections: Split["sections"]): string[] =>
  sections
    .map(({ title, opening }) => shortId([title, opening]))
    .map((id, i, ids) => `fix-${id}-${ids.slice(0, i).filter((each) => each === id).length}`);

/** The split as it is found, and the input that makes it with the author's corrections. */
export async function corrected<Seen extends Split>(preview: (input: Reading) => Promise<Seen>, sent: Sent) {
  const { starts, moves } = read(sent, {
    starts: text("one to a line").optional(),
    moves: text("one to a line").optional(),
  });
  const reading = {
    upload: uploadIn(sent),
    ...inputFor(operations.importBook, sent, "encoding", "heading"),
    startAt: lines(starts),
  };
  const found = await preview(reading);
  const fixes = fieldsOf(found.sections).flatMap((field, i) =>
    sent[field] ? [[String(i + 1), String(sent[field])] as const] : [],
  );
  const input = {
    ...reading,
    join: fixes.flatMap(([section, fix]) => (fix === "join" ? section : [])),
    as: fixes.flatMap(([section, fix]) => (fix === "join" ? [] : `${section}=${fix}`)),
    move: lines(moves).map((line) => line.replace(/\s*after\s*/, "=")),
  };
  const split = fixes.length + input.move.length > 0 ? await preview(input) : found;
  return { input, found, split };
}

type Reading = NonNullable<Parameters<typeof operations.appendManuscript>[1]>;

type Split = Pick<
  Awaited<ReturnType<typeof operations.importBook.preview>>,
  "chapters" | "scenes" | "words" | "warnings" | "sections" | "reading"
>;

export const splitSummary = ({ chapters, scenes, words, warnings, reading }: Split): Content => [
  tiles([
    ["Chapters", figure(chapters), count(scenes, "scene")],
    ["Words", figure(words)],
    [
      "To read it",
      reading.usd === null ? count(reading.calls, "call") : money(reading.usd),
      `estimated, with ${reading.models.join(" and ")}`,
    ],
  ]),
  warnings.map((warning) => obstacle("wait", warning, [])),
  carriedFile,
];

const sectionRow = ({ kind, title, words, opening }: Split["sections"][number], i: number): Content[] => [
  figure(i + 1),
  html`<b dir="auto">${title || "Untitled"}</b><small dir="auto">${opening}</small>`,
  kind,
  figure(words),
];

const COLUMNS = ["#No.", "Section", "Kind", "#Words"];

/** `found` is the split before the corrections, whose rows take them. */
export function splitDetail(sent: Sent, split: Split, found: Split): Content {
  const typed = (name: string) => ({ value: String(sent[name] ?? "") });
  const fields = fieldsOf(found.sections);
  const fixing = (i: number) =>
    html`<select name="${fields[i]}" aria-label="Correct section ${i + 1}">${Object.entries(FIXES).map(
      ([fix, label]) => html`<option value="${fix}" ${sent[fields[i] ?? ""] === fix && "selected"}>${label}</option>`,
    )}</select>`;
  const correcting = [
    table(
      [...COLUMNS, ""],
      found.sections.map((each, i) => [...sectionRow(each, i), fixing(i)]),
    ),
    textArea("Also begin a chapter at", "starts", 2, {
      ...typed("starts"),
      hint: "The opening words of a paragraph, one to a line.",
    }),
    textArea("Move sections", "moves", 2, { ...typed("moves"), hint: "Such as “7 after 3”, one to a line." }),
    row(
      textField("Encoding", "encoding", { ...typed("encoding"), placeholder: "windows-1252" }),
      textField("Chapter headings, as a regular expression", "heading", {
        ...typed("heading"),
        placeholder: "^Episode \\d+",
      }),
    ),
    row(html`<button name="again" value="yes">Preview again</button>`),
  ];
  return split === found
    ? correcting
    : [table(COLUMNS, split.sections.map(sectionRow)), folded("Your corrections", correcting)];
}
