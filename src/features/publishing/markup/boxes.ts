import { escaped } from "../../../text/html.ts";
import { inlineHtml, inlineText } from "./inline.ts";

/** A status box as rows of cells, each cell already HTML. */
interface Box {
  rows: string[][];
  /** The first row names the columns. */
  headed: boolean;
}

const FENCE = /^\s*```/;
const TABLE_RULE = /^\|[\s:|]*-[\s:|-]*\|$/;
const FRAME = /^[\s\u2500-\u257f=+-]{3,}$/;
const BRACKETED = /^([*_]*)[[【]([^[\]【】]*)[\]】]([*_]*)$/;
const LABELLED = /^(?![^:：]*[.!?。] )([^:：*_`]{1,28}(?::(?=\s)|：)|\*\*[^:*]{1,28}(?::\*\*|\*\*:))\s*(\S.*)$/;

function cellsOf(line: string): string[] {
  if (/^\|.*\|$/.test(line)) return line.slice(1, -1).split(/(?<!\\)\|/);
  const bare = line.replace(BRACKETED, "$1$2$3").replace(/^[│║┃]|[│║┃]$/g, "");
  return LABELLED.exec(bare.trim())?.slice(1) ?? [bare];
}

function readBox(text: string, html = FENCE.test(text) ? escaped : inlineHtml): Box {
  const lines = text
    .split("\n")
    .map((line) => line.trim().replace(/^```+(?:[\w-]*$)?/, ""))
    .filter((line) => line && !FRAME.test(line));
  return {
    rows: lines.filter((line) => !TABLE_RULE.test(line)).map((line) => cellsOf(line).map((cell) => html(cell.trim()))),
    headed: TABLE_RULE.test(lines[1] ?? ""),
  };
}

const widthOf = ({ rows }: Box): number => rows.reduce((most, row) => Math.max(most, row.length), 1);

/** Cells hold no paragraphs, which Kindle refuses. */
function table(box: Box, attributes = ""): string {
  const width = widthOf(box);
  const rows = box.rows.map((row, r) => {
    const tag = box.headed && r === 0 ? "th" : "td";
    const span = (c: number) => (c === row.length - 1 && c < width - 1 ? ` colspan="${width - c}"` : "");
    return `<tr>${row.map((cell, c) => `<${tag}${span(c)}>${cell}</${tag}>`).join("")}</tr>`;
  });
  return `<table${attributes}><tbody>${rows.join("\n")}</tbody></table>`;
}

/** A line for each row, with each cell under its column's name. */
function flowing({ rows, headed }: Box): string {
  const [names = [], ...body] = headed && rows.length > 1 ? rows : [[], ...rows];
  const named = (cell: string, c: number) => (names[c] ? `<strong>${names[c]}:</strong> ${cell}` : cell);
  const joined = (line: string, cell: string) => `${line}${/[:：](?:<\/strong>)?$/.test(line) ? " " : " · "}${cell}`;
  return body.map((row) => `<p>${row.map(named).reduce(joined)}</p>`).join("\n");
}

/** A system's messages in brackets, as against a sheet of labels and values. */
const isMessages = (text: string, box: Box): boolean =>
  !/^\s*(?:```|\|)/.test(text) && (box.rows.length === 1 || widthOf(box) === 1);

/** With no fence, bar or mark: a line for each row. */
export function boxText(text: string): string {
  if (FENCE.test(text)) return text.replace(/^\s*```+[\w-]*$/gm, "").trim();
  if (!text.trimStart().startsWith("|")) return inlineText(text);
  const lines = readBox(text, inlineText).rows.map((row) => row.filter(Boolean));
  return lines
    .map((cells) => cells.join(cells.length === 2 && !/[:：]$/.test(cells[0] ?? "") ? ": " : "  "))
    .join("\n");
}

export type Medium = "web" | "paste" | "epub";

/** An e-reader clips a table of more than two columns, so there a wider one flows as lines. */
export function boxHtml(text: string, medium: Medium, attributes: string): string {
  const box = readBox(text);
  if (medium === "paste") return isMessages(text, box) ? `<p>${inlineHtml(text)}</p>` : table(box, ' border="1"');
  const width = widthOf(box);
  const tabular = box.rows.length > 1 && (width === 2 || (width > 2 && medium === "web"));
  return `<div class="box"${attributes}>${tabular ? table(box) : flowing(box)}</div>`;
}
