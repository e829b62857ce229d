import { count } from "../../../text/figures.ts";
import {
  type Edition,
  headingOf,
  identifier,
  isReady,
  lastWritten,
  type Source,
  type Volume,
  volumeOf,
} from "../../book/index.ts";
import type { Art } from "../../covers/index.ts";
import { matterOf, subtitleOf } from "../matter.ts";
import { type Noted, notedChapter } from "../notes.ts";
import { wordsIn } from "../site/entry.ts";
import { STATEMENT_HEADING, statement } from "../statement.ts";

/** A volume, a range of chapters, or the last chapter of a copy that starts at the first. */
export type Extent = Volume | { first: number; last: number } | number;

/** A page that is not story. */
export interface Leaf {
  /** The author's own pages are read back by `import`. Those that code writes are made afresh. */
  kind: "copyright" | "statement" | "author's";
  title: string;
  /** As scene text. */
  text: string;
}

/** The serial or one volume, ready to be put in one file of any format. */
export interface Copy {
  edition: Edition;
  /** With the volume's number, if it is one. */
  title: string;
  /** Such as "Volume 2 · in progress", or "". */
  label: string;
  /** The volume's own name, or "". */
  subtitle: string;
  identifier: string;
  lastChapter: number;
  words: number;
  front: Leaf[];
  back: Leaf[];
  /** What is unfinished, unapproved or still to be written. */
  remarks: string[];
  headings(): { number: number; heading: string }[];
  /** Read one at a time, so that no format needs the whole book in memory. */
  chapters(): Iterable<Noted>;
}

export const REMARKS_HEADING = "Still to come";

function remarksOn({ view }: Source, edition: Edition, first: number, last: number, volume?: Volume): string[] {
  const chapter = view.plan.chapter(last);
  const accepted = view.manuscript.accepted();
  const missing = Math.max(0, (chapter?.lastScene ?? 0) - accepted);
  const unapproved: number[] = [];
  for (let number = first; number <= last - Math.sign(missing); number++)
    if (!isReady(view, number)) unapproved.push(number);
  const unwritten = !volume && last === lastWritten(view) ? view.book.field("planned") - accepted - missing : 0;
  return [
    missing > 0 && `Chapter ${last} is unfinished, with ${count(missing, "scene")} not yet written.`,
    unapproved.length > 0 && `Not yet approved by the author: chapter ${unapproved.join(", ")}.`,
    unwritten > 0 && `Planned and not yet written: ${count(unwritten, "further scene")}.`,
    volume?.inProgress && "This volume is in progress.",
    !volume && last > 0 && last !== edition.finale && unwritten + missing <= 0 && "The serial continues.",
  ].filter((remark) => typeof remark === "string");
}

function leavesOf(
  { view, provenance }: Source,
  { author }: Edition,
  firstScene: number,
  stated: string[],
): Pick<Copy, "front" | "back"> {
  const { copyright, aiStatement } = view.book.settings();
  const own = (place: string): Leaf[] =>
    matterOf(view).flatMap(({ title, text, ...page }) =>
      page.isShown && page.place === place ? { kind: "author's", title, text } : [],
    );
  const [front, back] = [own("front"), own("back")];
  const year = new Date(provenance.acceptedAt(firstScene)).getUTCFullYear();
  const given = front.find(({ title }) => /^copyright/i.test(title));
  const usual: Leaf = {
    kind: "copyright",
    title: "Copyright",
    text: `Copyright © ${`${year} ${author}`.trim().replace(/\.$/, "")}. All rights reserved.`,
  };
  const notice = copyright ? { ...usual, text: copyright } : (given ?? usual);
  const statement: Leaf = { kind: "statement", title: STATEMENT_HEADING, text: stated.join("\n\n") };
  const rest = front.filter((each) => each !== given);
  const imprint: Leaf =
    aiStatement === "copyright"
      ? { ...notice, kind: "copyright", text: `${notice.text}\n\n${statement.text}` }
      : notice;
  return {
    front: [imprint, ...rest, ...(aiStatement === "front" ? [statement] : [])],
    back: [...back, ...(aiStatement === "back" ? [statement] : [])],
  };
}

export function copyOf(source: Source, edition: Edition, extent: Extent, art?: Art["by"]): Copy {
  const { view, provenance } = source;
  const volume = typeof extent !== "number" && "number" in extent ? extent : undefined;
  const { first, last } = typeof extent === "number" ? { first: 1, last: extent } : extent;
  const scenes = [view.plan.chapter(first)?.firstScene ?? 1, view.plan.chapter(last)?.lastScene ?? 0] as const;
  const authorship = provenance.authorship(...scenes);
  const chapters = typeof extent === "number" ? "" : first === last ? `Chapter ${first}` : `Chapters ${first}–${last}`;
  const part = volume ? `Volume ${volume.number}` : chapters;
  const isOneVolume = volumeOf(edition, first) === volumeOf(edition, last);
  return {
    edition,
    title: part ? `${edition.title}, ${part}` : edition.title,
    label: `${part}${volume?.inProgress ? " · in progress" : ""}`,
    subtitle: isOneVolume ? subtitleOf(view, volumeOf(edition, last)) : "",
    identifier: identifier(edition, volume ? `volume ${volume.number} from ${first}` : chapters),
    lastChapter: last,
    words: wordsIn(authorship),
    ...leavesOf(source, edition, scenes[0], statement(edition, authorship, art)),
    remarks: remarksOn(source, edition, first, last, volume),
    headings: () => view.plan.chapters(first, last).map((each) => ({ number: each.number, heading: headingOf(each) })),
    *chapters() {
      for (let number = first; number <= last; number++) {
        const chapter = notedChapter(view, number);
        if (chapter) yield chapter;
      }
    },
  };
}
