import type { Matter } from "../../../story/matter.ts";
import type { ChapterPlan } from "../../../story/plan.ts";
import type { Paragraph } from "../source.ts";
import { markContents, withoutLicence } from "./apparatus.ts";
import { findHeadings, type Heading } from "./headings.ts";
import { isBody, type Line, linesOf, median } from "./lines.ts";
import { restarts } from "./sequence.ts";
import { withCapitalsJoined, withProloguesFreed, withSpacesFreed } from "./tidy.ts";

export interface Section {
  kind: ChapterPlan["kind"] | Matter["place"];
  /** The number in its heading, if it has one. */
  number?: number;
  /** Whole, as a reader sees it: "Book II, Chapter 4: The Ferry". "" for a chapter that has none. */
  heading: string;
  /** "The Ferry", or "". */
  title: string;
  /** The paragraphs that the heading was made from. With `body`, each of the source's is in exactly one section. */
  head: Line[];
  body: Line[];
}

export const isStory = ({ kind }: Pick<Section, "kind">): boolean => kind !== "front" && kind !== "back";

export const wordsIn = ({ body }: Section): number =>
  body.reduce((sum, { words, kind }) => sum + (kind === "note" ? 0 : words), 0);

/** Fewer words than this under a part's heading are its epigraph. */
const EPIGRAPH = 200;

const proseIn = (lines: Line[]): number => lines.reduce((sum, line) => sum + (isBody(line) ? line.words : 0), 0);
const matterOf = (title: string, body: Line[], head: Line[] = []): Section => ({
  kind: "front",
  heading: title,
  title,
  head,
  body,
});

const IMPRINT = /©|^\W*copyright\b|all rights reserved|\bISBN\b|is a work of fiction|^Statement of AI authorship/i;
const BYLINE = /^[*_]*(?:[Bb]y|For|To) (?:my |\p{Lu}).{1,70}$/u;

/** The last line of a title page may follow a blurb, if it is an imprint. A byline or a dedication comes first. */
const endsTitlePage = ({ text, offset, words }: Line): boolean =>
  (offset < 500 && words < 200 && IMPRINT.test(text)) || (offset < 15 && BYLINE.test(text));

/** What comes before the first heading: a title page, and perhaps a chapter that has no heading. */
function opening(lines: Line[], [next]: Heading[], usual: number): Section[] {
  const imprint = lines.slice(0, 20).findLastIndex(endsTitlePage);
  const prose = lines.findIndex((line, i) => i > imprint && isBody(line));
  const from = next ? prose : Math.max(0, prose);
  const words = from < 0 ? 0 : proseIn(lines.slice(from));
  const number = next?.role === "chapter" ? (next.line.label?.number ?? Number.NaN) : 1;
  const least = lines.slice(from).filter(isBody).length > 1 ? 20 : 60;
  const isChapter = !next || (number === 2 ? words > 0 : words >= Math.max(least, Math.min(400, usual / 2)));
  if (!isChapter) return [matterOf("Title page", lines)];
  const kind = next && number <= 1.001 ? "prologue" : "chapter";
  return [
    matterOf("Title page", lines.slice(0, from)),
    { kind, heading: "", title: "", head: [], body: lines.slice(from) },
  ];
}

function story(headings: Heading[], lines: Line[]): Section[] {
  const repeats = restarts(headings.filter(({ role }) => role === "chapter").map(({ line }) => line)).length > 0;
  const sections: Section[] = [];
  let carried = { names: [] as string[], head: [] as Line[], body: [] as Line[] };
  let part = "";
  for (const [i, { line, length, role, text, title }] of headings.entries()) {
    const next = headings[i + 1];
    const head = lines.slice(line.at, line.at + length);
    const body = lines.slice(line.at + length, next?.line.at).filter(({ matter }) => !matter);
    const empty = body.every(({ kind, opens }) => (kind === "break" || kind === "note") && !opens);
    const leads = next !== undefined && next.role !== "matter" && role !== "matter";
    const { label } = line;
    const twin =
      empty && (line.opens === "file" || (label && label.number === next?.line.label?.number) || text === next?.text);
    const epigraph = next?.role === "chapter" && !next.line.opens && proseIn(body) < EPIGRAPH;
    const over = role === "part" ? empty || epigraph : empty && (role !== "chapter" || !label);
    if (leads && (twin || over)) {
      if (over && (role === "part" || !twin)) {
        carried.names.push(text);
        part = text.slice(0, text.length - title.length).replace(/[\s.:–—-]+$/, "") || text;
      }
      carried = { ...carried, head: carried.head.concat(head), body: carried.body.concat(body) };
      continue;
    }
    const whole = { head: carried.head.concat(head), body: carried.body.concat(body) };
    const prefix =
      carried.names.length > 0 ? carried.names.slice(-3) : repeats && part && role === "chapter" ? [part] : [];
    const heading = [...prefix.map((name) => name.replace(/\.$/, "")), text].join(", ");
    if (role === "matter" || empty) sections.push(matterOf(heading.replace(/:$/, ""), whole.body, whole.head));
    else {
      const kind = label?.rank === "interlude" && !/last|conclusion|最終|최종/i.test(text) ? "interlude" : role;
      const number = label && label.number >= 0 ? label.number : undefined;
      sections.push({ kind: kind === "part" ? "chapter" : kind, number, heading, title, ...whole });
    }
    carried = { names: [], head: [], body: [] };
  }
  return sections;
}

/** Among chapters with whole numbers, "Chapter 2.5" and one with no number stand outside the count. */
function withInterludes(sections: Section[]): Section[] {
  const chapters = sections.filter(({ kind }) => kind === "chapter");
  const counted = chapters.filter(({ number }) => Number.isInteger(number));
  if (counted.length <= chapters.length / 2) return sections;
  const outside = new Set<Section>();
  let [last, between] = [0, [] as Section[]];
  for (const chapter of [...chapters, undefined]) {
    if (chapter && !Number.isInteger(chapter.number)) between.push(chapter);
    else {
      // Unless they fill a gap in it.
      if ((chapter?.number ?? 0) <= last + 1) for (const each of between) outside.add(each);
      [last, between] = [chapter?.number ?? 0, []];
    }
  }
  return sections.map((each) => (outside.has(each) && each.heading ? { ...each, kind: "interlude" } : each));
}

/** Runs of lines that were known to be matter before any heading was looked for. */
function knownMatter(lines: Line[]): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    if (!line.matter) continue;
    if (lines[line.at - 1]?.matter === line.matter) sections.at(-1)?.body.push(line);
    else sections.push(matterOf(line.matter, [line]));
  }
  return sections;
}

/** Divides a manuscript into chapters and named matter, from the structure of the whole. Nothing is left out. */
export function findSections(paragraphs: Paragraph[], pattern?: RegExp): Section[] {
  const exported = paragraphs.some(({ opens }) => opens === "chapter");
  const lines = linesOf(
    exported ? paragraphs : withCapitalsJoined(withProloguesFreed(withoutLicence(withSpacesFreed(paragraphs)))),
  );
  if (!exported) markContents(lines);
  const headings = findHeadings(lines, pattern);
  const headed = withInterludes(story(headings, lines));
  const before = lines.slice(0, headings[0]?.line.at).filter(({ matter }) => !matter);
  const usual = median(headed.filter(isStory).map(({ body }) => proseIn(body)));
  // What stands before a contents list or a preface is not story, unless there is no other.
  const contents =
    lines.findLast(({ matter, at }) => matter === "Contents" && at < (headings[0]?.line.at ?? 0))?.at ?? -1;
  const prefaced = exported || (headings[0]?.role === "matter" && usual > 0 && proseIn(before) < usual / 2);
  const isFront = ({ at }: Line) => prefaced || at < contents;
  const startOf = ({ head, body }: Section) => Math.min(head[0]?.at ?? lines.length, body[0]?.at ?? lines.length);
  const sections = [
    matterOf("Title page", before.filter(isFront)),
    ...opening(
      before.filter((line) => !isFront(line)),
      headings.filter(({ role }) => role !== "matter"),
      usual,
    ),
    ...headed,
    ...knownMatter(lines),
  ]
    .filter(({ head, body }) => head.length + body.length > 0)
    .sort((a, b) => startOf(a) - startOf(b));
  const first = sections.findIndex(isStory);
  return sections.map((each, i) => (!isStory(each) && first >= 0 && i > first ? { ...each, kind: "back" } : each));
}
