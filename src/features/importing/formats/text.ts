import { FOOTNOTES, type Paragraph, plain, type Source } from "../source.ts";
import { withoutRuby, withoutTrailingNotes } from "./annotated.ts";
import { withoutEntities, withoutMarkup } from "./markdown.ts";
import { layoutOf, paragraphsIn } from "./wrapping.ts";

interface Run extends Omit<Paragraph, "text"> {
  rows: string[];
  /** A heading or a fenced box: never unwrapped. */
  fixed: boolean;
}

const ATX = /^ {0,3}(#{1,6})\s+(\S.*)/;
const FENCE = /^\s*```/;

/** Groups of rows between blank lines, with Markdown's headings and fences set apart. */
function runsOf(text: string): Run[] {
  const runs: Run[] = [];
  const rows = text.split("\n").map((row) => row.trimEnd());
  const lastFence = rows.findLastIndex((row) => FENCE.test(row));
  let gap = 0;
  let fenced = false;
  for (const [i, row] of rows.entries()) {
    const last = runs.at(-1);
    const open = gap === 0 && last && !last.fixed ? last : undefined;
    const [, marks, heading] = ATX.exec(row) ?? [];
    const underlined =
      open?.rows.length === 1 && (open.rows[0] as string).length < 100 && /^(?:={3,}|-{3,})$/.test(row);
    if (fenced) {
      last?.rows.push(row);
      fenced = !FENCE.test(row);
    } else if (/^(?:&nbsp;|&#160;|<br ?\/?>)?$/.test(row)) {
      gap += 1;
      continue;
    } else if (FENCE.test(row) && i < lastFence) {
      runs.push({ rows: [row], gap, fixed: true });
      fenced = true;
    } else if (marks && heading && /[^#\s]/.test(heading)) {
      runs.push({ rows: [heading.replace(/ #+$| \{#[^}]*\}$/, "")], gap, fixed: true, level: marks.length });
    } else if (underlined && !/[.”"]$/.test(open.rows[0] as string)) {
      Object.assign(open, { fixed: true, level: row.startsWith("=") ? 1 : 2 });
    } else if (open) open.rows.push(row);
    else runs.push({ rows: [row], gap, fixed: false });
    gap = 0;
  }
  return runs;
}

const UNDERSCORED = /(?<![\p{L}\p{N}_\\])(__?)(?=[^\s_])([^_]{1,2000}?)(?<=\S)\1(?![\p{L}\p{N}_])/gu;

/** Emphasis as scene text writes it. */
function restyled(text: string, markdown: boolean): string {
  const starred = text.includes("_")
    ? text.replace(UNDERSCORED, (_, mark, words) => `${"*".repeat(mark.length)}${words}${"*".repeat(mark.length)}`)
    : text;
  if (!markdown) return starred;
  const unescaped = starred
    .replace(/<\/?(?:i|em)>/g, "*")
    .replace(/<\/?(?:b|strong)>/g, "**")
    .replace(/(?:<br ?\/?>|\\$)\n?/gm, "\n")
    // In a table, a bar would divide its cell.
    .replace(/\\([!-/:-@[-`{-~])/g, (all, mark) => (mark === "|" && text.startsWith("|") ? all : mark));
  return withoutEntities(unescaped).trim();
}

/** Every line must be YAML's: a story may open with a rule, a dateline and prose. */
const HEADER = /^\s*---[ \t]*\n([\w-]+:.*\n(?:(?:[\w-]+:.*|[ \t#-].*)?\n){0,60}?)(?:---|\.\.\.)[ \t]*\n/;

/** Plain text or Markdown, hard-wrapped or not. */
export function readPlain(
  whole: string,
  isNamedMarkdown: boolean,
  heading?: RegExp,
): Pick<Source, "paragraphs" | "hidden" | "title" | "author"> {
  const [header = "", fields = ""] = HEADER.exec(whole) ?? [];
  const field = (name: string) => new RegExp(`^${name}: *["']?(.+?)["']? *$`, "m").exec(fields)?.[1];
  const markdown = isNamedMarkdown || /^#{1,6} +[\p{L}\p{N}*]/mu.test(whole);
  const printable = whole
    .slice(header.length)
    .replaceAll("\f", "\n\n\n")
    .replace(/\p{Cc}(?<![\n\t])/gu, "");
  const noted = withoutTrailingNotes(withoutRuby(printable));
  const { text, omitted } = withoutMarkup(noted.text, markdown);
  const runs = runsOf(text);
  const layout = layoutOf(runs.filter(({ fixed }) => !fixed).map(({ rows }) => rows));
  const isHeading = heading && ((row: string) => row.length < 200 && heading.test(plain(row)));
  const paragraphs = runs.flatMap(({ rows, fixed, gap, level }): Paragraph[] => {
    const text = rows.join("\n").trim();
    if (fixed) return [{ text: level ? restyled(text, markdown) : text, gap, level }];
    return paragraphsIn(rows, layout, isHeading).map((text, i) => ({
      text: restyled(text, markdown),
      gap: i === 0 ? gap : 0,
    }));
  });
  return {
    paragraphs: [
      ...(header ? [{ text: header.trim(), gap: 0, matter: "Metadata" }] : []),
      ...paragraphs.filter(({ text }) => text),
      ...[...noted.omitted.footnotes, ...omitted.footnotes].map((text) => ({ text, gap: 1, matter: FOOTNOTES })),
    ],
    hidden: [...noted.omitted.hidden, ...omitted.hidden],
    title: field("title"),
    author: field("author"),
  };
}
