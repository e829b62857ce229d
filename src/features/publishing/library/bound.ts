import type { View } from "../../../store/view.ts";
import { digestOf } from "../../../text/digest.ts";
import { chapterText, type Edition } from "../../book/index.ts";
import { coversOf } from "../../covers/index.ts";
import { surroundings } from "../matter.ts";

/**
 * What the whole-serial files were made from: the EPUBs, the reading copy and the release pack. They cost as much as the
 * book is long, so they may lack new chapters. They may never hold what the book has taken back.
 */
export interface Bound {
  /** A digest of all their sources. Null once the files of the serial as a whole have been removed. */
  stamp: string | null;
  /** A digest of the listing and the covers that they show. */
  jacket: string;
  through: number;
  /** A digest of each volume's sources, or null once its EPUB has been removed. */
  volumes: (string | null)[];
  /** The scenes of chapter `through + 1` that the reading copy runs on into. */
  tail?: { scenes: number; digest: string };
}

/** Up to this length, writing every whole-serial file takes a fraction of a second. */
const QUICK_WORDS = 150_000;

export const isQuickToBind = (view: View): boolean => view.manuscript.words() <= QUICK_WORDS;

/** An ending, or a cover that nobody has chosen, takes nothing back. */
export const jacketOf = (view: View, { finale: _, ...edition }: Edition): string =>
  digestOf([edition, coversOf(view).filter(({ inUse }) => inUse), surroundings(view)]);

/** The first scenes of an unfinished chapter, or all that it has. */
export function tailOf(view: View, chapter: number, most?: number): NonNullable<Bound["tail"]> {
  const { heading, scenes = [] } = chapterText(view, chapter) ?? {};
  const held = scenes.slice(0, most).map(({ hash, afterBreak }) => [hash, afterBreak]);
  return { scenes: held.length, digest: digestOf([heading, held]) };
}

export const hasLostTail = (view: View, { tail, through }: Bound): boolean =>
  tail !== undefined && tailOf(view, through + 1, tail.scenes).digest !== tail.digest;
