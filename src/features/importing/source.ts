import type { SceneVersion } from "../../story/events.ts";
import type { SceneId } from "../../story/identity.ts";

/** What every format is read into. */
export interface Paragraph {
  /** In the Markdown subset of scene text. */
  text: string;
  /** Blank lines before it. A format that has none gives 1, and 2 more for each empty paragraph. */
  gap: number;
  /** Its level, if the source marks it as a heading. */
  level?: number;
  /** The name of the front or back matter that it is known to belong to. */
  matter?: string;
  /** It is the author's word to their readers, beside a chapter and no part of it. */
  isNote?: boolean;
  /** Where a scene starts in one of Serialist's exports: who wrote it, and in a Word file which scene it was. */
  scene?: Exported;
  /** What is known to start here. Only Serialist's own exports mark chapters and scenes. */
  opens?: "file" | "chapter" | "scene" | "run-on scene";
}

export interface Exported {
  origin?: SceneVersion["origin"];
  was?: { id: SceneId; hash: string };
}

export interface Source {
  paragraphs: Paragraph[];
  /** What was left out as private: comments, and text that is hidden or struck. */
  hidden?: string[];
  title?: string;
  author?: string;
  encoding: string;
  warnings: string[];
}

/** What a text file holds that is taken out before its paragraphs are found. */
export type Omitted = Record<"hidden" | "footnotes", string[]>;

/** The name of the matter that footnotes become. */
export const FOOTNOTES = "Footnotes";

export interface File {
  name: string;
  bytes: Buffer;
}

/** Of a file, of a folder's files together, and of what an archive unpacks to. */
export const MAX_BYTES = 100_000_000;

/** Of elements in a page, and of folders in a folder. */
export const MAX_DEPTH = { elements: 1000, folders: 8 };

export const MAX_FILES = 50_000;

/** A paragraph as one line, without its emphasis, links and invisible characters. */
export const plain = (text: string): string =>
  text
    .replace(/\[([^[\]]{1,200})\]\([^()]{0,300}\)/g, "$1")
    .replace(/[*_\u200b\u2060\u00ad\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
