import * as z from "zod";
import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import type { View } from "../../store/view.ts";
import { MATTER, type Matter } from "../../story/matter.ts";
import { recordKind } from "../../story/records.ts";
import { figure } from "../../text/figures.ts";
import { oneLine } from "../../text/html.ts";
import { normalize, wordKeys } from "../../text/words.ts";

/** By volume: the name that it has besides its number. */
const SUBTITLES = recordKind("volume-subtitle", () => z.string());

export const subtitleOf = ({ records }: View, volume: number): string => records.get(SUBTITLES, String(volume)) ?? "";

const LIMITS = { title: 200, text: 100_000 };

/** What an import brings that belongs to the edition it came from, or may be for the author's eyes alone. */
const APPARATUS =
  /^(?:title page|cover|(?:front|back) matter|metadata|comment|author|blurb|synopsis|readme|licen[cs]e|imprint|colophon|(?:list of )?illustrations|(?:table of )?contents|(?:foot|end)?notes|still to come|statement of ai authorship)$|gutenberg|transcriber|editor['’]?s/i;

const isSame = (a: string, b: string) => wordKeys(a).join() === wordKeys(b).join();

/** An imported page opens with its own heading. */
function bodyOf({ title, text }: Matter): string {
  const [first = "", ...rest] = text.split("\n\n");
  return isSame(first, title) ? rest.join("\n\n") : text;
}

/** Every page that is not story, in order, and whether exports have it. */
export const matterOf = ({ records }: View) =>
  records.between(MATTER).map(({ at, body }, i) => {
    const text = bodyOf(body);
    const isShown = text !== "" && (body.isShown ?? !APPARATUS.test(body.title));
    return { number: i + 1, at, place: body.place, title: body.title, text, isShown };
  });

/** Changes whenever a volume's pages besides its chapters would. */
export function surroundings(view: View): unknown[] {
  const { copyright, aiStatement } = view.book.settings();
  const written = [...view.records.between(MATTER), ...view.records.between(SUBTITLES)];
  return [copyright, aiStatement, written.map(({ event }) => event)];
}

function checked(what: keyof typeof LIMITS, typed: string): string {
  if (typed.length > LIMITS[what])
    throw new Fault(`The ${what} is over ${figure(LIMITS[what])} characters. Shorten it.`);
  return what === "title" ? oneLine(normalize(typed)) : normalize(typed);
}

/** It takes the place of a page with the same title, and otherwise follows the others. */
export function addMatter(book: Book, page: Omit<Matter, "isShown">): void {
  const [title, text] = [checked("title", page.title), checked("text", page.text)];
  if (!title || !text) throw new Fault(`The page's ${title ? "text" : "title"} is empty. Give it in words.`);
  act(book, () => {
    const pages = matterOf(book.view);
    const at = pages.find((each) => isSame(each.title, title))?.at ?? (pages.at(-1)?.at ?? -1) + 1;
    return [MATTER.write(String(at), at, { place: page.place, title, text, isShown: true })];
  });
}

export function showMatter(book: Book, number: number, isShown: boolean): void {
  act(book, () => {
    const { key, at, body } = book.view.records.between(MATTER)[number - 1] ?? {};
    if (key === undefined || !body) throw new Fault(`There is no page ${number}. \`serialist matter\` lists them.`);
    return [MATTER.write(key, at ?? 0, { ...body, isShown })];
  });
}

export function nameVolume(book: Book, volume: number, subtitle: string): void {
  act(book, () => [SUBTITLES.write(String(volume), volume, checked("title", subtitle))]);
}
