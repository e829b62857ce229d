import { Fault } from "../../../host/fault.ts";
import type { View } from "../../../store/view.ts";
import { issuer } from "../../../story/identity.ts";
import type { ChapterPlan } from "../../../story/plan.ts";
import { AUTHORS_TURNS } from "../../../story/turns.ts";
import { count } from "../../../text/figures.ts";
import { oneLine } from "../../../text/html.ts";
import { normalize } from "../../../text/words.ts";
import { lastWritten } from "../../book/index.ts";
import { sceneText } from "../rewrites.ts";
import { type ChapterSlot, scenesOf } from "./contents.ts";
import type { Rearrangement } from "./restructure.ts";
import { takeTurn } from "./turns.ts";

type Planned = ChapterSlot & Required<Pick<ChapterSlot, "plan">>;

const LONGEST_TITLE = 200;

function titled(typed: string): string {
  const title = oneLine(normalize(typed));
  if (title.length > LONGEST_TITLE)
    throw new Fault(`The title has ${title.length} characters, and the limit is ${LONGEST_TITLE}. Shorten it.`);
  return title;
}

function writtenChapter(view: View, contents: ChapterSlot[], place: number): Planned {
  const [section, last] = [contents[place - 1], lastWritten(view)];
  if (section?.plan && place <= last) return section as Planned;
  throw new Fault(
    `There is no chapter ${place}: ${last === 0 ? "none is written yet" : `the book has chapters 1 to ${last}`}.`,
  );
}

export interface NewChapter extends Partial<Pick<ChapterPlan, "title" | "kind" | "heading">> {
  scenes: { text: string; runsOn: boolean }[];
}

/** By default a prologue opens the book, and anything else follows all that is written. */
export const addChapters =
  (chapters: NewChapter[], place?: number): Rearrangement =>
  (view, contents) => {
    const last = lastWritten(view);
    const [{ kind = "chapter" } = {}] = chapters;
    const after = place ?? (kind === "prologue" ? 0 : last);
    if (after > last)
      throw new Fault(`Chapter ${after} is not written, so nothing can follow it yet. Give a chapter up to ${last}.`);
    const turn = after === last ? takeTurn(view, contents, last) : undefined;
    const issue = issuer(view.places.lastIdsEver());
    const arc = contents[Math.max(0, after - 1)]?.arc ?? 1;
    // With nothing laid out beyond them, many chapters make arcs of the usual length.
    const perArc = after === contents.length ? view.book.settings().arcChapters : Number.POSITIVE_INFINITY;
    const sections = chapters.map(
      ({ scenes, title = "", kind = "chapter", heading }, i): ChapterSlot => ({
        id: issue.chapter(),
        arc: arc + (chapters.length > Math.max(1, perArc / 2) ? 1 + Math.floor(i / perArc) : 0),
        plan: { kind, title: titled(title), shape: "", hook: null, heading },
        slots: scenes.map(({ runsOn }) => ({ id: issue.scene(), contract: null, runsOn })),
      }),
    );
    const one = kind === "chapter" ? "A chapter" : `The ${kind}`;
    const reason = [
      `${chapters.length > 1 ? `${chapters.length} chapters were` : `${one} was`} added, at place ${after + 1}.`,
      turn?.cut && `Chapter ${last} ends where it stood, without the ${count(turn.cut, "scene")} still to be written.`,
      turn?.arc && "What follows will be planned again, to go on from it.",
    ];
    const texts = chapters.flatMap(({ scenes }) => scenes);
    return {
      reason: reason.filter(Boolean).join(" "),
      contents: (turn?.contents ?? contents).toSpliced(after, 0, ...sections),
      outlines: new Map(turn?.arc ? [[turn.arc, null]] : []),
      also: turn && sections.slice(-1).map(({ id }) => AUTHORS_TURNS.write(String(id), id, { planned: turn.planned })),
      added: scenesOf(sections).map((scene, i) => ({ scene, text: sceneText(texts[i]?.text ?? "") })),
    };
  };

export const addChapter = ({ after, ...chapter }: NewChapter & { after?: number }): Rearrangement =>
  addChapters([chapter], after);

/** `at` is the place of the scene that is to open the second half. */
export const splitChapter =
  (place: number, at: number): Rearrangement =>
  (view, contents) => {
    const whole = writtenChapter(view, contents, place);
    const first = scenesOf(contents.slice(0, place - 1)).length + 1;
    const last = Math.min(first + whole.slots.length - 1, view.manuscript.accepted());
    if (first === last) throw new Fault(`Chapter ${place} has one scene, so there is nowhere to split it.`);
    if (at <= first || at > last)
      throw new Fault(
        `Chapter ${place} cannot be split at scene ${at}. Give the scene that is to open the new chapter, from ${first + 1} to ${last}.`,
      );
    const { kind, shape, hook } = whole.plan;
    const halves: ChapterSlot[] = [
      { ...whole, plan: { ...whole.plan, hook: null }, slots: whole.slots.slice(0, at - first) },
      {
        ...whole,
        id: issuer(view.places.lastIdsEver()).chapter(),
        plan: { kind, title: "", shape, hook },
        outlined: whole.outlined && { ...whole.outlined, events: `The rest of this: ${whole.outlined.events}` },
        slots: whole.slots.slice(at - first),
      },
    ];
    return {
      reason: `Chapter ${place} was split at scene ${at}.`,
      contents: contents.toSpliced(place - 1, 1, ...halves),
    };
  };

/** With the chapter after it. The first one's title stands, and the second one's hook. */
export const mergeChapter =
  (place: number): Rearrangement =>
  (view, contents) => {
    const first = writtenChapter(view, contents, place);
    if (place === lastWritten(view))
      throw new Fault(`Chapter ${place} is the last, so there is none after it to merge with.`);
    const second = writtenChapter(view, contents, place + 1);
    const events = [first, second].flatMap(({ outlined }) => outlined?.events ?? []).join(" ");
    const merged: ChapterSlot = {
      ...first,
      plan: { ...first.plan, hook: second.plan.hook },
      outlined: first.outlined && { ...first.outlined, events },
      slots: [...first.slots, ...second.slots],
    };
    return {
      reason: `Chapters ${place} and ${place + 1} were merged.`,
      contents: contents.toSpliced(place - 1, 2, merged),
    };
  };

/** An imported chapter keeps the label that its author gave it, such as "Book II, Chapter 4". */
function headed({ heading, title: old }: Planned["plan"], title: string): string | undefined {
  if (!heading) return undefined;
  if (!old) return `${heading.replace(/[.:]$/, "")}: ${title}`;
  const at = heading.lastIndexOf(old);
  return at < 0 ? undefined : heading.slice(0, at) + title + heading.slice(at + old.length);
}

export const retitleChapter =
  (place: number, typed: string): Rearrangement =>
  (view, contents) => {
    const section = writtenChapter(view, contents, place);
    const title = titled(typed);
    if (!title) throw new Fault("The title is empty. Give it in words.");
    if (title === section.plan.title) throw new Fault(`Chapter ${place} has that title already. Nothing was changed.`);
    const plan = { ...section.plan, title, heading: headed(section.plan, title), retitled: true as const };
    return {
      reason: `Chapter ${place} was retitled "${title}".`,
      contents: contents.with(place - 1, { ...section, plan }),
    };
  };

/** With any of its scenes that are planned and not yet written. */
export const deleteChapter =
  (place: number): Rearrangement =>
  (view, contents) => {
    writtenChapter(view, contents, place);
    return { reason: `Chapter ${place} was deleted.`, contents: contents.toSpliced(place - 1, 1) };
  };
