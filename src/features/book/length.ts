import * as z from "zod";
import { act } from "../../engine/act.ts";
import { retryNow } from "../../engine/backoff.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import type { View } from "../../store/view.ts";
import { lastSceneOf } from "../../story/plan.ts";
import { recordKind } from "../../story/records.ts";
import { comingArc } from "./coming.ts";
import { endOfBook, lastLaidOut } from "./sizes.ts";

/** How many scenes the book is to have, as things stand. A continuous book counts to the end of its current arc. */
export const plannedScenes = ({ view }: Book): number =>
  Math.max(view.book.field("planned"), lastSceneOf(lastLaidOut(view)));

/** The length of a book with so many more arcs. It is kept in arcs, unless what comes before them was asked for in scenes. */
function lengthWith(book: Book, arcs: number, concluding: boolean): { planned: number; endsWith?: number } {
  const { view } = book;
  const last = lastLaidOut(view);
  const ending = view.book.field("endsWith");
  const isLaidOut = concluding || plannedScenes(book) === lastSceneOf(last);
  if (ending === null && !isLaidOut) {
    const { chapterScenes, arcChapters } = view.book.settings();
    return { planned: plannedScenes(book) + arcs * arcChapters * chapterScenes };
  }
  const endsWith = arcs + (isLaidOut || ending === null ? last.number : endOfBook(view, last, ending).arc);
  const planned = endOfBook(view, last, endsWith).scene;
  return ending === null && comingArc(view) ? { planned } : { planned, endsWith };
}

function setCourse(book: Book, arcs: number, concluding: boolean): number {
  if (!Number.isInteger(arcs) || arcs < 1) throw new Fault("The number of arcs must be a whole number from 1.");
  act(book, () => [{ type: "book.extended", ...lengthWith(book, arcs, concluding), concluding }]);
  return plannedScenes(book);
}

/** Grows the same serial, with nothing reset. Returns the scenes now planned. */
export const extend = (book: Book, arcs: number): number => setCourse(book, arcs, false);

/** Ends the serial this many arcs after the one under way: no new promises, and the open ones paid. */
export const conclude = (book: Book, arcs: number): number => setCourse(book, arcs, true);

/** Takes effect before any worker's next call. */
export function pause(book: Book): void {
  act(book, () => (book.view.book.field("paused") ? [] : [{ type: "book.paused", paused: true }]));
}

const PUT_AWAY = recordKind("put-away", () => z.boolean());

export const isPutAway = ({ records }: View): boolean => records.get(PUT_AWAY, "book") ?? false;

/** Nothing is moved or deleted, and `resume` brings it back. */
export function putAway(book: Book): void {
  pause(book);
  act(book, () => [PUT_AWAY.write("book", 0, true)]);
}

export function resume(book: Book): void {
  act(book, () => {
    retryNow(book);
    const back = isPutAway(book.view) ? [PUT_AWAY.write("book", 0, false)] : [];
    return book.view.book.field("paused") ? [{ type: "book.paused", paused: false }, ...back] : back;
  });
}
