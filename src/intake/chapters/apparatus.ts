import type { Paragraph } from "../source.ts";
import { grouped, isBody, type Line } from "./lines.ts";

const START = /^[\s*`]*START OF (?:THE|THIS) PROJECT GUTENBERG|^\W*END\W*THE SMALL PRINT/im;
const END = /^[\s*`]*END OF (?:THE |THIS )?PROJECT GUTENBERG/im;
const CREDIT = /^(?:produced by|e-?text prepared by|this e-?(?:text|book) was (?:produced|prepared))/i;

/** Names Project Gutenberg's header and licence as matter, wherever the file came by them. */
export function withoutLicence(paragraphs: Paragraph[]): Paragraph[] {
  const start = paragraphs.slice(0, 200).findIndex(({ text }) => START.test(text));
  const header = start + Number(start >= 0 && CREDIT.test(paragraphs[start + 1]?.text ?? ""));
  let ended = false;
  return paragraphs.map((paragraph, at) => {
    // In a folder, each file may have a licence of its own.
    ended = (ended && !paragraph.opens) || (at > header && END.test(paragraph.text));
    if (at <= header) return { ...paragraph, matter: "Project Gutenberg header" };
    return ended ? { ...paragraph, matter: "Project Gutenberg licence" } : paragraph;
  });
}

const isEntry = ({ label }: Line) => label !== undefined && label.rank !== "part" && label.rank !== "contents";
const keyOf = ({ label, short }: Line) =>
  label && !Number.isNaN(label.number) ? `${label.series} ${label.number}` : short.toLowerCase();

/** Where the real headings begin in a run of them with no prose between: at its end, if the list stops short of that. */
function endOfList(run: Line[], entries: Line[], recurs: (line: Line) => boolean): number {
  const last =
    entries.findLast(({ label }) => !Number.isNaN(label?.number) || label?.rank === "prologue") ?? entries.at(-1);
  const before = entries.findLast(({ at, label }) => last && at < last.at && !Number.isNaN(label?.number));
  const tail = entries.at(-1) as Line;
  if (tail.label?.rank === "matter" && !recurs(tail)) return tail.at;
  const continues = Number(last?.label?.number) > Number(before?.label?.number) && last?.level === before?.level;
  if (!last || continues) {
    // A first chapter that has only a title, or none, may follow the list.
    return tail.at + 1;
  }
  const part = run.findLast(({ at, label }) => label?.rank === "part" && at < last.at && at > (before?.at ?? -1));
  return part?.at ?? last.at;
}

/**
 * Marks contents lists as matter. A list is a run of headings with no prose between them. Inside the story, such a run
 * is left where it is and only loses its labels: it is a numbered list, or chapters that are still to be written.
 */
export function markContents(lines: Line[]): void {
  const open = lines.filter((line) => !line.matter && !isBody(line) && line.kind !== "break");
  const lastSeen = new Map(open.map((line) => [keyOf(line), line.at]));
  const recurs = (line: Line) => (lastSeen.get(keyOf(line)) ?? 0) > line.at;
  const end = lines.at(-1)?.offset;
  for (const run of grouped(open, ({ offset }) => offset)) {
    const heading = run.find(({ label }) => label?.rank === "contents");
    const listed = run.filter(({ at }) => at > (heading?.at ?? -1));
    const entries = listed.filter(isEntry);
    const numbered = entries.filter(({ label }) => !Number.isNaN(label?.number));
    const longest = Math.max(
      0,
      ...grouped(numbered, ({ label }) => label?.series).map((series) => new Set(series.map(keyOf)).size),
    );
    if (!heading && longest < 2) continue;
    const list = listed.findLast(({ kind }) => kind === "list");
    const titles = listed.filter((line) => !(Number(line.label?.number) >= 0) && recurs(line));
    const byTitles = Math.max(heading?.at ?? 0, list?.at ?? 0, titles.at(-1)?.at ?? 0) + 1;
    const stop = longest < 2 ? byTitles : Math.max(endOfList(listed, entries, recurs), (list?.at ?? 0) + 1);
    const inside = lines.slice((heading ?? listed.find(({ label }) => label) ?? run[0])?.at, stop);
    const bare = numbered.every(({ at, label }) => at >= stop || label?.rank === "bare");
    const atEnd = run[0]?.offset === end && !isBody(lines.at(-1) as Line) && longest > 2 && !bare;
    const isContents = heading || run[0]?.offset === 0 || atEnd || (!bare && numbered.filter(recurs).length > 1);
    for (const line of inside) {
      if (isContents && line.opens !== "file") line.matter = "Contents";
      else if (bare && !line.level) line.label = undefined;
    }
  }
}
