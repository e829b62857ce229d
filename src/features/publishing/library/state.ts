import type { Authorship, Position } from "../../../store/provenance.ts";
import { digestOf } from "../../../text/digest.ts";
import { type Edition, isReady, range, readyThrough, type Source } from "../../book/index.ts";
import { coversOf } from "../../covers/index.ts";
import { surroundings } from "../matter.ts";
import { type Bound, hasLostTail } from "./bound.ts";
import type { Folder } from "./folder.ts";

/** What a book's folder holds. It is removed before a refresh and written after, so a kill is mended by starting afresh. */
export interface State {
  position: Position;
  /** A digest of what is on every chapter's page. */
  layout: string;
  /** A digest of what is on the book's own page. */
  front: string;
  through: number;
  /** By volume, from the first. */
  volumes: Authorship[];
  bound?: Bound;
}

export const STATE = ".state/state.json";

/** Stands in a library that is no longer kept, once the book has changed what it holds. */
export const OUT_OF_DATE = "OUT-OF-DATE.txt";

/** Raise it when pages change shape, and every library is written again. */
const LAYOUT_VERSION = 2;

/** The log that is read again on each look. Past this, a refresh is worth making only to move the position on. */
const MOST_EVENTS = 1000;

/** The distance between a folder and its book. */
export interface Lag extends Pick<State, "layout" | "front" | "through"> {
  /** Undefined where nothing in the folder can be trusted. */
  was?: State;
  /** The chapters to write. */
  chapters: number[];
  current: boolean;
}

export const frontOf = (view: Source["view"], edition: Edition): string =>
  digestOf([edition, coversOf(view), surroundings(view)]);

export const layoutOf = ({ title, author, language, rehearsal, volumeChapters }: Edition): string =>
  digestOf([LAYOUT_VERSION, title, author, language, rehearsal, volumeChapters]);

/** The folder's state, unless it was written for another layout or another history. */
export function trustedState({ provenance }: Source, edition: Edition, folder: Folder): State | undefined {
  const was = folder.read<State>(STATE);
  return was?.layout === layoutOf(edition) && provenance.passedThrough(was.position) ? was : undefined;
}

/** What has become of the text that a folder holds. */
export function revisionsTo({ view, provenance }: Source, was: State) {
  const revised = provenance.revisedSince(was.position);
  const numbers = [...revised.chapters, ...revised.scenes.flatMap((scene) => view.plan.chapterAt(scene)?.number ?? [])];
  const touched = [...new Set(numbers)].filter((number) => number <= was.through).sort((a, b) => a - b);
  const withdrawn = touched.find((number) => !isReady(view, number)) ?? Number.POSITIVE_INFINITY;
  // A chapter that is gone altogether has no number left to be reported by.
  const standing = Math.min(was.through, withdrawn - 1, view.manuscript.completeChapters());
  const lostTail = was.bound !== undefined && hasLostTail(view, was.bound);
  return { touched, standing, any: touched.length > 0 || standing < was.through || lostTail };
}

export const isFarBehind = ({ provenance }: Source, { position }: State): boolean =>
  provenance.position().seq - position.seq >= MOST_EVENTS;

/** Its cost depends on what has happened since the last refresh, never on the length of the book. */
export function lagOf(source: Source, edition: Edition, folder: Folder): Lag {
  const { view } = source;
  const [layout, front] = [layoutOf(edition), frontOf(view, edition)];
  const was = trustedState(source, edition, folder);
  const last = folder.tier?.through;
  if (!was) {
    const through = readyThrough(view, 0, last);
    return { layout, front, through, chapters: range(1, through), current: false };
  }

  const { touched, standing, any } = revisionsTo(source, was);
  const through = readyThrough(view, standing, last);
  const unchanged = !any && through === was.through && front === was.front;
  // The chapter that was last, or now is, gains or loses its link to the next.
  const edge = range(Math.max(1, Math.min(through, was.through)), through);
  const chapters = [...new Set([...touched.filter((number) => number <= through), ...edge])];
  return { was, layout, front, through, chapters, current: unchanged && !isFarBehind(source, was) };
}
