import { basename, resolve } from "node:path";
import { Fault, messageOf } from "../../host/fault.ts";
import type { Side } from "../../story/author-note.ts";
import type { Matter } from "../../story/matter.ts";
import type { ChapterPlan } from "../../story/plan.ts";
import { clip, normalize } from "../../text/words.ts";
import { findSections, isStory, type Section, wordsIn } from "./chapters/sections.ts";
import { type Corrections, corrected } from "./corrections.ts";
import { creditsIn } from "./credits.ts";
import { doubtsAbout, leftOut } from "./doubts.ts";
import { stemOf } from "./folder.ts";
import { originStatedIn } from "./formats/exported.ts";
import { withoutNotes } from "./notes.ts";
import { readSource } from "./read.ts";
import { joined, type SceneText, scenesOf, usualGapIn } from "./scenes.ts";
import type { Exported, File } from "./source.ts";

export interface ImportOptions extends Corrections {
  /** Detected by default. */
  encoding?: string;
  /** A regular expression for the lines that head chapters, in place of the chapter finder. */
  heading?: string;
  title?: string;
  /** The length to which long chapters are divided. */
  sceneWords?: number;
}

type Named = Pick<Section, "heading" | "title" | "number"> & { words: number };

export type Told = Named & { kind: ChapterPlan["kind"]; scenes: SceneText[]; notes: Partial<Record<Side, string>> };

export type Piece = Told | (Named & { kind: Matter["place"]; text: string });

export const chaptersIn = ({ pieces }: Manuscript): Told[] => pieces.filter((piece) => "scenes" in piece);

/** A source, divided and ready to become a book. */
export interface Manuscript {
  title: string;
  author: string | undefined;
  encoding: string;
  warnings: string[];
  pieces: Piece[];
}

function patternOf(heading: string): RegExp {
  try {
    const source = heading.replace(/^\(\?i\)/, "");
    return new RegExp(source, (source === heading ? "" : "i") + (/\\[pP]\{/.test(source) ? "u" : ""));
  } catch (error) {
    throw new Fault(`Correct --heading: ${messageOf(error)}.`);
  }
}

function pieceOf(section: Section, cut: (story: Section["body"]) => SceneText[]): Piece {
  const { kind, heading, title, number, head, body } = section;
  const names = { heading: normalize(heading), title: normalize(title), number };
  if (kind === "front" || kind === "back")
    return { kind, ...names, words: wordsIn(section), text: joined([...head, ...body]) };
  const { story, notes } = withoutNotes(body);
  return { kind, ...names, words: wordsIn({ ...section, body: story }), scenes: cut(story), notes };
}

/** Reads a file, a folder or an upload, and divides it into chapters, scenes and matter. It writes nothing. */
export async function readManuscript(from: string | File, options: ImportOptions = {}): Promise<Manuscript> {
  const name = typeof from === "string" ? from : from.name;
  const heading = options.heading === undefined ? undefined : patternOf(options.heading);
  const source = await readSource(from, { encoding: options.encoding, heading });
  const sections = corrected(findSections(source.paragraphs, heading), options);
  if (heading && !sections.some((section) => section.kind === "chapter" && section.head.length > 0)) {
    throw new Fault(
      `No line of ${name} with text under it matches --heading ${options.heading}. Correct it, or leave it out.`,
    );
  }
  const linesOf = (some: Section[]) => some.flatMap(({ head, body }) => [...head, ...body]);
  const usualGap = usualGapIn(linesOf(sections.filter(isStory)));
  const stated: Exported = { origin: originStatedIn(linesOf(sections.filter((each) => !isStory(each)))) };
  const cut = (story: Section["body"]) =>
    scenesOf(story, options.sceneWords ?? 900, usualGap).map((scene) => ({
      ...scene,
      origin: scene.origin ?? stated.origin,
    }));
  // What a correction has left with no text is no chapter.
  const pieces = sections
    .map((section) => pieceOf(section, cut))
    .filter((each) => !("scenes" in each) || each.scenes.length > 0);
  if (!pieces.some((piece) => isStory(piece) && piece.words > 0)) {
    throw new Fault(
      `Cannot import ${name}: ${sections.length > 0 ? "it has no story text" : "it is empty"}. Check the path.`,
    );
  }
  const found = creditsIn(linesOf(sections.filter(({ kind }) => kind === "front")).slice(0, 40));
  const given = [options.title, source.title, found.isGuess ? "" : found.title].find((each) => each?.trim());
  const title = clip(normalize(given || found.title || stemOf(basename(resolve(name))).trim() || "Untitled"), 200);
  const guessed = `The title, "${title}", is a guess from the ${found.title ? "first page" : "file's name"}. If it is wrong, give --title.`;
  return {
    title,
    author: clip(normalize(source.author ?? found.author ?? ""), 200) || undefined,
    encoding: source.encoding,
    warnings: [...source.warnings, ...leftOut(source.hidden), ...doubtsAbout(sections), ...(given ? [] : [guessed])],
    pieces,
  };
}
