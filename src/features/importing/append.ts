import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import type { View } from "../../store/view.ts";
import { notesWritten } from "../../story/author-note.ts";
import { count } from "../../text/figures.ts";
import { wordKeys } from "../../text/words.ts";
import { headingOf, lastWritten } from "../book/index.ts";
import { addChapters, restructure } from "../revising/acts.ts";
import { importedScene } from "./import.ts";
import { chaptersIn, type Manuscript, type Told } from "./manuscript.ts";

/** Words in a row by which a chapter is known again, however its paragraphs, quotes and scenes have been reset. */
const RUN = 12;

function runsIn(text: string): string[] {
  return text.split("\n\n").map((paragraph) => wordKeys(paragraph).slice(0, RUN).join(" "));
}

/** The manuscript's chapters that follow the last of those that the book has. */
export function newIn(view: View, manuscript: Manuscript): { fresh: Told[]; known: number; warnings: string[] } {
  const written = view.plan.chapters(1, lastWritten(view));
  const held = new Set(
    written.flatMap(({ firstScene, lastScene }) =>
      view.manuscript.scenes(firstScene, lastScene).flatMap(({ text }) => runsIn(text)),
    ),
  );
  const chapters = chaptersIn(manuscript);
  const shares = chapters.map(({ scenes }) => {
    const runs = scenes.flatMap(({ text }) => runsIn(text));
    const weight = (some: string[]) => some.reduce((sum, { length }) => sum + length, 0);
    return weight(runs.filter((run) => held.has(run))) / weight(runs);
  });
  const known = shares.findLastIndex((share) => share > 0.5) + 1;
  const fresh = chapters.slice(known);
  const differing = chapters.slice(0, known).filter((_, i) => Number(shares[i]) < 1);
  const headings = new Set(written.map(headingOf));
  const twice = fresh.find(({ heading }) => headings.has(heading));
  const warnings = [
    differing[0] &&
      `Not taken in: ${count(differing.length, "earlier chapter")} that the book lacks or has in other words, from "${differing[0].heading}" on. If the split is wrong, correct it as you did at first. Otherwise use \`edit\` or \`chapter add\`.`,
    twice && `The book already has a "${twice.heading}", with other text. It will have both.`,
  ];
  return { fresh, known, warnings: warnings.filter((each) => typeof each === "string") };
}

/** One revision, which `revert` undoes. The next run reads the chapters into the ledger. */
export function appendChapters(book: Book, chapters: Told[]) {
  if (chapters.length === 0) throw new Fault("There is no chapter to add.");
  const scenes = chapters.flatMap((each) => each.scenes);
  return restructure(book, (view, contents) => {
    const after = lastWritten(view);
    const { added = [], also = [], ...rest } = addChapters(chapters, after)(view, contents);
    const entering = added.map(({ scene, text }, i) => importedScene(scene, { ...scenes[i], text }));
    const notes = chapters.flatMap(({ notes }, i) => {
      const id = rest.contents[after + i]?.id;
      return id ? notesWritten(id, notes) : [];
    });
    return {
      ...rest,
      first: entering.map(({ decided }) => decided),
      adopted: entering.map(({ change }) => change),
      also: [...also, ...notes],
    };
  });
}
