import { isCapitals, isTitle, isTitleCase } from "./label.ts";
import { grouped, type Line, median, sizesOf } from "./lines.ts";
import { inSequence, longestCount, restarts, withoutSynopsis } from "./sequence.ts";

/** More words than this under a usual heading, and it heads a part rather than a chapter. */
const LONGEST_CHAPTER = 12_000;

const byCount = (a: Line[], b: Line[]) => b.length - a.length;
const ranked = (lines: Line[], rank: string) => lines.filter(({ label }) => label?.rank === rank);
const seriesIn = (lines: Line[], rank: string) => grouped(ranked(lines, rank), ({ label }) => label?.series);
const isUnnamed = ({ label }: Line) => !label || label.rank === "bare" || label.rank === "chapter";

/** Lines that say "Chapter" or the like. A second series, such as letters, counts where it stands as the first does. */
function byWord(lines: Line[], end: number): Line[] {
  const all = seriesIn(lines, "chapter").map((series) => withoutSynopsis(inSequence(series), end));
  const main =
    all.find(([first]) => /^(?:chapter|章|回)$/.test(first?.label?.series ?? "")) ?? all.sort(byCount)[0] ?? [];
  const [first] = main;
  if (!first) return [];
  const gap = Math.max(2, median(main.map((line) => line.gap)));
  const stands = (line: Line) => line.at < first.at || (first.level ? line.level === first.level : line.gap >= gap);
  return all.flatMap((series) => (series === main ? series : series.filter(stands))).sort((a, b) => a.at - b.at);
}

/** The highest level of marked headings that holds text of its own, and not just deeper headings. */
function byMarkup(lines: Line[], end: number): Line[] {
  const marked = lines.filter((line) => line.level && isUnnamed(line));
  const levels = grouped(marked, ({ level }) => level).sort(([a], [b]) => Number(a?.level) - Number(b?.level));
  const fits = (headings: Line[], i: number) => {
    const deeper = levels[i + 1] ?? [];
    if (deeper.length <= headings.length) return true;
    const openings = new Set(deeper.map(({ offset }) => offset));
    const hollow = headings.filter(({ offset }) => openings.has(offset)).length > headings.length / 2;
    const sections = ranked(deeper, "bare").length === deeper.length && restarts(deeper).length > 0;
    const titled = deeper.some(({ label }) => label?.title);
    return (!hollow || (sections && !titled)) && median(sizesOf(headings, end)) < LONGEST_CHAPTER;
  };
  const chosen = levels.find((headings, i) => headings.length > 1 && fits(headings, i)) ?? [];
  // A book's title may be set like its chapters. Of headings in a row, the numbered one counts, or else the last.
  return grouped(chosen, ({ offset }) => offset).flatMap((row) => row.find(({ label }) => label) ?? row.at(-1) ?? []);
}

/** Bare numbers. Where two series nest, the inner one is taken only if the outer one's sections are too long. */
function byNumber(lines: Line[], end: number): Line[] {
  // Some books drop the word halfway: "Adventure VI. The Twisted Lip", and then "VII. The Blue Carbuncle".
  const titled = ranked(lines, "bare").filter(({ label }) => label?.title);
  const counts = [titled, ...seriesIn(lines, "bare")]
    .map((series) => withoutSynopsis(longestCount(series), end))
    .filter((count) => count.length > 1 && covers(count, end))
    .sort(byCount);
  const [inner = []] = counts;
  const own = new Set(inner);
  const outer = counts.find((count) => !count.some((line) => own.has(line)));
  const openings = new Set(outer?.map(({ offset }) => offset));
  const nested = restarts(inner).some((i) => openings.has(Number(inner[i]?.offset)));
  return outer && nested && median(sizesOf(outer, end)) < LONGEST_CHAPTER ? outer : inner;
}

export function looksOf({ text, short }: Line): string {
  if (text.startsWith("*")) return text.startsWith("**") ? "bold" : "italic";
  return isCapitals(short) ? "capitals" : "plain";
}

/** Titles with neither number nor markup: short lines that are set alike and stand over prose. */
function byLooks(lines: Line[], end: number, all: Line[]): Line[] {
  const usualGap = median(all.map(({ gap }) => gap));
  const titles = lines.filter((line) => {
    // After a comma or a colon comes a signature, or the words on a sign.
    const introduced = /[,:，：][*”"]*$/.test(all[line.at - 1]?.text.slice(-5) ?? "");
    return line.kind === "short" && isUnnamed(line) && isTitle(line.short) && !introduced && line.offset < end;
  });
  const schemes = grouped(titles, looksOf).map((alike) => {
    const apart = alike.filter(({ gap }) => gap > usualGap);
    const spaced = apart.length > 1 || (apart.length === 1 && alike.length === 2 && alike[0]?.offset === 0);
    const unspaced = (line: Line) => looksOf(line) !== "plain" || isTitleCase(line.short) || !/[.!?…]/.test(line.short);
    const chosen = alike.filter((line) =>
      spaced ? line.gap > usualGap || line.offset === 0 : unspaced(line) && !/[.!]$/.test(line.short),
    );
    const headings = grouped(chosen, ({ offset }) => offset).flatMap(
      (row) => row.findLast(({ gap }) => gap > usualGap) ?? row.at(-1) ?? [],
    );
    return {
      headings,
      weight: headings.length * (spaced ? 4 : 1) * (looksOf(alike[0] as Line) === "italic" ? 0.5 : 1),
    };
  });
  const fitting = schemes.filter(({ headings }) => headings.length > 1 && covers(headings, end));
  return fitting.sort((a, b) => b.weight - a.weight)[0]?.headings ?? [];
}

/** A book's title may be set like its chapters, with only a byline or a dedication under it. */
function withoutTitlePage(headings: Line[], end: number): Line[] {
  const sizes = sizesOf(headings, end);
  const least = Math.min(60, median(sizes) / 8);
  return headings.slice(headings.findIndex(({ label }, i) => label || Number(sizes[i]) >= least));
}

/** Chapters spread through a book. Numbered clauses in one of its documents do not. */
function covers(headings: Line[], end: number): boolean {
  const before = headings[0]?.offset ?? end;
  const longest = sizesOf(headings, end).reduce((a, b) => Math.max(a, b), 0);
  return before <= 0.6 * end && (longest <= 0.9 * end || before === 0);
}

/** The lines that head chapters, by the surest sign that the file gives throughout. */
export function chapterHeadings(all: Line[], end: number): Line[] {
  const lines = all.filter((line) => !line.matter && line.kind === "short");
  const worded = byWord(lines, end);
  const files = lines.filter(({ opens }) => opens === "file");
  // Files of a chapter's length are chapters, whatever subheadings they have.
  if (files.length > 0 && median(sizesOf(files, end)) < LONGEST_CHAPTER) return worded;
  const marked = withoutTitlePage(byMarkup(lines, end), end);
  const sure = worded.length > 1 ? covers(worded, end) : worded.length === 1 && worded[0]?.level !== undefined;
  if (sure && (worded.some(({ level }) => level) || worded.length >= marked.length)) return worded;
  const numbered = byNumber(lines, end);
  if (marked.length > 1 && covers(marked, end) && numbered.length < 3 * marked.length) return marked;
  if (marked.length > 1 && median(sizesOf(marked, end)) < LONGEST_CHAPTER && covers(marked, end)) return marked;
  if (numbered.length > 0) return numbered;
  const parts = ranked(lines, "part");
  const titled = withoutTitlePage(byLooks(lines, end, all), end);
  if (worded.length > 0 && titled.length < 3 * worded.length) return worded;
  if (titled.length > 1.5 * parts.length) return titled;
  if (parts.length > 0) return parts;
  const only = lines.filter((line) => line.level && line.offset === 0 && isUnnamed(line));
  return only.length > 1 ? only.slice(-1) : [];
}
