import type { Authorship } from "../../../store/provenance.ts";
import { blocks } from "../../../text/blocks.ts";
import { digestOf } from "../../../text/digest.ts";
import { oneLine } from "../../../text/html.ts";
import type { Source } from "../../book/index.ts";
import { inlineText } from "../markup/inline.ts";
import type { Noted } from "../notes.ts";

/** What contents, feeds and manifests say of a chapter. It is kept, so that they never read the chapter again. */
export interface Entry {
  number: number;
  heading: string;
  excerpt: string;
  /** When it was first complete. */
  date: string;
  authorship: Authorship;
  /** Changes when anything that a reader sees of the chapter does. */
  hash: string;
}

export const wordsIn = ({ model, imported, edited }: Authorship): number => model + imported + edited;

export function sumOf(parts: Authorship[]): Authorship {
  const total = (origin: keyof Authorship) => parts.reduce((sum, part) => sum + part[origin], 0);
  return { model: total("model"), imported: total("imported"), edited: total("edited") };
}

const EXCERPT = 240;

export function entryOf({ provenance }: Source, { number, heading, scenes, notes }: Noted): Entry {
  const [first, last] = [scenes[0], scenes.at(-1)];
  const paragraphs = blocks(first?.text ?? "").filter(({ kind }) => kind === "paragraph");
  const start = oneLine(inlineText(paragraphs[0]?.text ?? ""));
  return {
    number,
    heading,
    excerpt: start.length > EXCERPT ? `${oneLine(start.slice(0, EXCERPT).replace(/ \S*$/, ""))}…` : start,
    date: new Date(provenance.acceptedAt(last?.number ?? 0)).toISOString(),
    authorship: provenance.authorship(first?.number ?? 0, last?.number ?? 0),
    hash: digestOf([
      heading,
      scenes.map(({ hash, afterBreak, origin }) => [hash, afterBreak, origin]),
      ...(notes.before || notes.after ? [notes] : []),
    ]),
  };
}

/** Files are named by number alone, so no title can reach a path, and a retitled chapter keeps its address. */
export const chapterFile = (number: number): string => String(number).padStart(4, "0");

export const chapterPath = (number: number): string => `chapters/${chapterFile(number)}.html`;

export const volumeEpubPath = (number: number): string => `volumes/volume-${number}.epub`;
