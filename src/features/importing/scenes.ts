import { countWords, normalize } from "../../text/words.ts";
import { grouped, type Line } from "./chapters/lines.ts";
import type { Exported } from "./source.ts";

export interface SceneText extends Exported {
  text: string;
  /** The next scene continues this one with no break in the source. */
  runsOn: boolean;
}

type Piece = Pick<Line, "text" | "kind" | "words" | "gap">;

/** In characters. A longer paragraph is divided between sentences, since no prompt could hold it. */
const LONGEST_PARAGRAPH = 16_000;

const SPEECH = /^\*?["“‘'「『—]/;
const NEW_TIME =
  /^(?:(?:the )?next|the following|that (?:night|evening|morning|afternoon)|later|meanwhile|afterwards?|by (?:the time|morning|nightfall)|at (?:dawn|dusk|noon|last)|in the (?:morning|evening)|one (?:day|morning|evening|night)|(?:\w+ ){1,3}(?:minutes|hours?|days?|weeks?|months?|years?) (?:later|after|passed))\b|^(?:却说|卻說|且说|且說|话说|次日|第二天|翌日)/i;

function pieces(line: Line): Piece[] {
  // A heading inside a chapter stays in it, as a bold line.
  if (line.level) return [{ ...line, text: `**${line.short}**` }];
  if (line.text.length <= LONGEST_PARAGRAPH) return [line];
  const parts =
    line.text.match(/.{1,3000}$|.{1000,3000}(?:[.!?]["”’]?\s|[。！？]”?)|.{1000,3000}\s|.{1,3000}/gsu) ?? [];
  return parts.map((text) => ({ text: text.trim(), kind: "prose", words: countWords(text), gap: 1 }));
}

/** How well a scene would open with `next`: best at a subheading or a new time, worst inside an exchange. */
function merit(last: Piece, next: Piece): number {
  if (last.kind === "short" || next.kind === "box" || /[:,：]$/.test(last.text.slice(-1))) return -1;
  if (next.kind === "short") return 0.4;
  const shift = NEW_TIME.test(next.text.slice(0, 60)) || next.gap > last.gap;
  return (shift ? 0.4 : 0) - (SPEECH.test(next.text) ? 0.25 : 0) - (SPEECH.test(last.text) ? 0.05 : 0);
}

/** Cuts an unbroken stretch between paragraphs, into scenes of about equal length. */
function divide(stretch: Piece[], target: number): Piece[][] {
  const scenes: Piece[][] = [];
  // Text with few words to its length, such as a table of signs, still has to fit a prompt.
  const sizeOf = ({ words, text }: Piece) => Math.max(words, text.length / 12);
  let left = stretch.reduce((sum, piece) => sum + sizeOf(piece), 0);
  let from = 0;
  while (left > 1.6 * target) {
    const aim = left / Math.round(left / target);
    let best: { at: number; size: number; score: number } | undefined;
    for (let at = from + 1, size = 0; at < stretch.length && size < 1.4 * aim; at++) {
      size += sizeOf(stretch[at - 1] as Piece);
      const score = merit(stretch[at - 1] as Piece, stretch[at] as Piece) - Math.abs(size - aim) / aim;
      const room = size >= aim / 4 && left - size >= aim / 4;
      if (room && (!best || score > best.score)) best = { at, size, score };
    }
    if (!best) break;
    scenes.push(stretch.slice(from, best.at));
    [from, left] = [best.at, left - best.size];
  }
  return [...scenes, stretch.slice(from)];
}

const CLOSED = /[.!?…—。！？]["'”’»」』)*]*$/;

/** The gap between two paragraphs, where both are running prose. Verse and letters have room around them for their own sake. */
function gapBefore(lines: Line[], at: number): number | undefined {
  const [last, next] = [lines[at - 1], lines[at]];
  const isProse = last?.kind === "prose" && next?.kind === "prose" && !`${last.text}${next.text}`.includes("\n");
  const isDateline = isProse && [last, next].some(({ text, words }) => words < 8 && /\d/.test(text));
  return isProse && !isDateline && CLOSED.test(last.text.slice(-6)) ? next.gap : undefined;
}

/** The widest gap that means nothing in a manuscript. A wider one is a scene break. */
export function usualGapIn(lines: Line[]): number {
  const gaps = lines.flatMap((_, at) => gapBefore(lines, at) ?? []);
  const usual =
    grouped(
      gaps.toSorted((a, b) => a - b),
      (gap) => gap,
    ).sort((a, b) => b.length - a.length)[0]?.[0] ?? 1;
  // Some authors space every few paragraphs, and mean nothing by it.
  const isHabit = gaps.length > 50 && gaps.filter((gap) => gap > usual).length > gaps.length / 6;
  // A text file that has one blank line between paragraphs often has two around a letter.
  return usual + (isHabit ? 2 : Math.sign(usual));
}

/** The text between the author's breaks. Rules drawn around a status box are not breaks. */
function stretches(body: Line[], usualGap: number): Piece[][] {
  const found: Piece[][] = [[]];
  for (const [i, line] of body.entries()) {
    const frames = (step: number) => body[i + step]?.kind === "box" && body[i + 2 * step]?.kind === "break";
    if ((gapBefore(body, i) ?? 0) > usualGap) found.push([]);
    if (line.kind === "break" && !frames(1) && !frames(-1)) found.push([]);
    else for (const piece of pieces(line)) found.at(-1)?.push(piece);
  }
  return found.filter((stretch) => stretch.length > 0);
}

export const joined = (paragraphs: Pick<Line, "text">[]): string =>
  normalize(paragraphs.map(({ text }) => text).join("\n\n"));

/** A chapter's scenes: those that an export marked, or else at the author's breaks and then by length. */
export function scenesOf(body: Line[], target: number, usualGap = usualGapIn(body)): SceneText[] {
  const marked = body.flatMap(({ opens }, i) => (opens === "scene" || opens === "run-on scene" ? [i] : []));
  if (marked.length > 0) {
    return marked.map((start, i) => {
      const own = body.slice(i === 0 ? 0 : start, marked[i + 1]);
      // A Word file's marks do not say where there is a break, since an editor may add one.
      const isBroken = body[start]?.scene?.was !== undefined && own.length > 1 && own.at(-1)?.kind === "break";
      const runsOn = !isBroken && body[marked[i + 1] ?? -1]?.opens === "run-on scene";
      return { ...body[start]?.scene, text: joined(isBroken ? own.slice(0, -1) : own), runsOn };
    });
  }
  return stretches(body, usualGap).flatMap((stretch) =>
    divide(stretch, target).map((scene, i, all) => ({ text: joined(scene), runsOn: i < all.length - 1 })),
  );
}
