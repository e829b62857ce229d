import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import { outlinedIn, outlineEnd } from "../../prompt/outline.ts";
import type { View } from "../../store/view.ts";
import type { Change } from "../../story/events.ts";
import { OUTLINE, UNOPENED } from "../../story/outline.ts";
import { lastChapterOf } from "../../story/plan.ts";
import { digestOf } from "../../text/digest.ts";
import { excerpt } from "../../text/words.ts";
import { comingArc, comingChapter, endOfBook, givenText, lastLaidOut, plannedScenes, relaid } from "../book/index.ts";
import { bibleGiven, entriesGiven, outlinedNow } from "./adopting.ts";
import { entriesIn, outOfOrder } from "./entries.ts";
import { passagesGiven } from "./passages.ts";
import { asNumberedNow, placed } from "./placing.ts";

/** The outline in the author's words. Of one that is part of the bible, the chapters alone. */
export function outlineText({ view }: Book): string {
  const { source, tail = "" } = view.records.get(OUTLINE, "outline") ?? {};
  const entries = outlinedNow(view).map((each) => (source === "bible" ? { ...each, lead: "\n\n" } : each));
  return ((entries.length > 0 ? asNumberedNow(view, entries).join("") : "") + tail).trim();
}

/** What the plans that stand were made from, for the coming chapter and for the rest of its arc. */
function underPlans(view: View) {
  const coming = comingChapter(view);
  const arc = comingArc(view);
  const whole = [view.book.field("bible"), view.records.get(OUTLINE, "outline")?.general ?? ""];
  const through = (last: number) =>
    digestOf([whole, outlinedIn(view, coming, last).map(({ from, through, text }) => [from, through, text])]);
  return { contracts: through(coming), outline: through(arc ? lastChapterOf(arc) : coming + 100) };
}

/** Makes a change to the author's material, and takes back the plans that were made from what it replaces. */
function give(book: Book, reason: string, changes: Change[]) {
  const { view } = book;
  const before = underPlans(view);
  act(book, () => changes);
  const after = underPlans(view);
  const again = { outline: before.outline !== after.outline, contracts: before.contracts !== after.contracts };
  if (changes.length > 0) act(book, () => relaid(view, { reason, again }));
}

function standing(book: Book, changed: boolean, given: string) {
  const complete = book.view.manuscript.completeChapters();
  const chapters = outlinedNow(book.view).map(({ from, through, kind, title, words, text }) => ({
    ...{ from, through, kind, title, words },
    heading: excerpt(text.split("\n")[0] ?? "", 60),
    state: through < from ? "unplaced" : through <= complete ? "written" : "to write",
  }));
  return { changed, removed: changed && !given, chapters, planned: plannedScenes(book) };
}

function checked(text: string) {
  const found = entriesIn(text, { bare: true });
  if (text && found.entries.length === 0)
    throw new Fault('The outline has no chapters. Begin each on a line of its own, such as "Chapter 4: The Cheque".');
  const stray = outOfOrder(found.entries);
  if (stray)
    throw new Fault(`The outline's numbers must rise from 1, and they do not at "${excerpt(stray.text, 50)}".`);
  return found;
}

function outlineGiven(view: View, text: string): Change[] {
  const { entries, general, tail } = checked(text);
  const all = placed(view, entries);
  const wasInBible = view.records.get(OUTLINE, "outline")?.source === "bible";
  return [
    OUTLINE.write("outline", 0, text ? { source: "outline", general, tail } : null),
    ...entriesGiven(view, all),
    ...(wasInBible
      ? passagesGiven(view, "bible", entriesIn(view.book.field("bible"), { bare: false }).general, [])
      : []),
    ...passagesGiven(view, "outline", general, all),
  ];
}

/** An empty text takes the outline away. A book that would end sooner goes on to the outline's end. */
export function giveOutline(book: Book, typed: string) {
  const { view } = book;
  const text = givenText("outline", typed);
  return book.db.write(() => {
    if (text === outlineText(book)) return standing(book, false, text);
    const reason = "The author changed the outline.";
    give(book, reason, outlineGiven(view, text));
    const isLonger =
      outlineEnd(view) >= comingChapter(view) &&
      endOfBook(view, lastLaidOut(view), "outline").scene > view.book.field("planned");
    if (isLonger) act(book, () => relaid(view, { reason, endsWith: "outline" }));
    return standing(book, true, text);
  });
}

export function giveBible(book: Book, typed: string) {
  const { view } = book;
  const bible = givenText("bible", typed);
  return book.db.write(() => {
    if (bible === view.book.field("bible")) return standing(book, false, bible);
    give(book, "The author changed the bible.", [
      { type: "origin.revised", origin: { bible } },
      UNOPENED.write("bible", 0, false),
      ...bibleGiven(view, bible),
    ]);
    return standing(book, true, bible);
  });
}
