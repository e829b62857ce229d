import { blocks } from "../../../text/blocks.ts";
import { countWords } from "../../../text/words.ts";
import { type Paragraph, plain } from "../source.ts";
import { isTitle, type Label, LONGEST_LABEL, labelOf, possibleLabel } from "./label.ts";

/** A paragraph, with what the chapter finder needs to know of it. */
export interface Line extends Paragraph {
  at: number;
  kind: "prose" | "short" | "list" | "break" | "box" | "note";
  /** Its plain text, if it is short enough to be a heading, else "". */
  short: string;
  label: Label | undefined;
  words: number;
  /** Words of prose and boxes before it. Headings and contents lists do not count. */
  offset: number;
}

const LEADER = /(?:\. ?){4,} ?\w{1,5}$|\S(?:\t| {3,})\d{1,4}$/m;

/** Several headings in one paragraph, or one with a page number. */
function isList(text: string, label: Label | undefined): boolean {
  if (text.length > 20_000) return false;
  if (
    /^(?:chapter \w+\.?\s+){2}/i.test(text) ||
    (label && LEADER.test(text) && label.title !== "" && !/^\d+$/.test(label.title))
  )
    return true;
  if (!text.includes("\n")) return false;
  const rows = text.split("\n");
  const ranks = rows.map((row) => labelOf(plain(row.replace(/^[-*+|] /, "")))?.rank);
  const entries = ranks.filter(
    (rank, i) => rank === "chapter" || rank === "bare" || LEADER.test(rows[i] as string),
  ).length;
  return entries >= 2 && entries >= rows.length / 2;
}

/** Signs that books and serials set between scenes. An emoji or a row of dots alone is something that a character said. */
const ORNAMENTS =
  /^\**(?:\s*(?:[＊*※⁂§†‡・•·~～〜+=＝×_<>#°―–—-]|[\u2500-\u25ff★☆♠-♧♪✢-❧⚜\u{1f650}-\u{1f67f}]\ufe0f?))+\**$|^[-~*\s]*(?:[o0x][O0X][o0x][-~*\s]*)+$/u;

const isOrnaments = (text: string) => text.length < 120 && ORNAMENTS.test(text) && !/^[―–—-]{1,2}$/.test(text);

function kindOf({ text, level }: Paragraph, short: string, label: Label | undefined): Line["kind"] {
  if (isOrnaments(text)) return "break";
  if (level) return "short";
  const block = /^[\p{L}“"]/u.test(text) ? undefined : blocks(text)[0]?.kind;
  if (block === "break") return "break";
  // "[Chapter 2]" and "[ 2 ]" head chapters. "[Level 2]" does not.
  if (block === "box" && !/^(?:chapter|arabic|roman|prologue|epilogue)$/.test(label?.series ?? "")) return "box";
  if (isList(text, label)) return "list";
  return label || isTitle(short) ? "short" : "prose";
}

/** Keeps a doubtful label only where it takes the next number of its series, and no surer line has that number. */
function settled(labels: (Label | undefined)[]): (Label | undefined)[] {
  const kept = new Set<Label | undefined>();
  for (const series of grouped(
    labels.flatMap((label) => label ?? []),
    (label) => label.series,
  )) {
    for (const [i, label] of series.entries()) {
      const [before, after] = [series[i - 1], series[i + 1]];
      const follows = before
        ? kept.has(before) && before.number + 1 === label.number
        : label.number + 1 === after?.number;
      if (!label.doubtful || (follows && after?.number !== label.number)) kept.add(label);
    }
  }
  return labels.map((label) => (kept.has(label) ? label : undefined));
}

/** In a Japanese or Korean serial, episodes are the chapters, and a 章 that stands over several is a part. */
function withEpisodes(labels: (Label | undefined)[]): (Label | undefined)[] {
  const isOuter = (label?: Label) => /^[章장]$/.test(label?.series ?? "");
  const isEpisode = (label?: Label) => /^[話话화]$/.test(label?.series ?? "");
  const isNested = labels.some((label, i) => isOuter(label) && isEpisode(labels[i + 1]));
  return labels.map((label) => (isNested && label && isOuter(label) ? { ...label, rank: "part" } : label));
}

export function linesOf(paragraphs: readonly Paragraph[]): Line[] {
  const shorts = paragraphs.map(({ text, level }) => (level || text.length <= LONGEST_LABEL ? plain(text) : ""));
  const possible = shorts.map((short, at) => {
    const { level, isNote } = paragraphs[at] as Paragraph;
    const label = short && !isNote ? possibleLabel(short) : undefined;
    return label && level ? { ...label, doubtful: false } : label;
  });
  const labels = withEpisodes(settled(possible));
  let offset = 0;
  return paragraphs.map((paragraph, at) => {
    const { text, gap, level, matter, isNote, opens, scene } = paragraph;
    const [short = "", label] = [shorts[at], labels[at]];
    const kind = isNote ? "note" : kindOf(paragraph, short, label);
    const words = countWords(text);
    const line = {
      text,
      gap,
      level: kind === "break" ? undefined : level,
      matter,
      opens,
      scene,
      at,
      kind,
      short,
      label: kind === "short" ? label : undefined,
      words,
      offset,
    };
    if (isBody(line) && !matter) offset += words;
    return line;
  });
}

export const isBody = ({ kind }: Pick<Line, "kind">): boolean => kind === "prose" || kind === "box";

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** The words of prose under each of some headings. `end` is the offset at which the text ends. */
export const sizesOf = (headings: readonly Line[], end: number): number[] =>
  headings.map(({ offset }, i) => (headings[i + 1]?.offset ?? end) - offset);

export function grouped<T, Key>(items: readonly T[], keyOf: (item: T) => Key): T[][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}
