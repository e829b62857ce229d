// Numbers in words, in languages other than English: whatever the library spells, read backwards.

import { createRequire } from "node:module";
import { FOREIGN } from "../../../text/numerals.ts";
import { PART } from "./languages.ts";

const LOCALES = "fr-FR de-DE es-ES it-IT pt-PT nl-NL pl-PL ru-RU uk-UA cs-CZ sv-SE da-DK nb-NO".split(" ");
/** Past this, authors use figures. */
const HIGHEST = 200;
/** "Cent quatre-vingt-dix-neuvième". */
const MOST_WORDS = 5;

type Speller = Partial<Record<"toCardinal" | "toOrdinal", (value: number) => string>>;

/** Common ordinals that the library has in another form. */
const ALSO = { second: 2, undécimo: 11, duodécimo: 12, andra: 2 };

/** Without the spaces, accents and endings that change with gender and case: "двадцать первая" is "двадцать первый". */
const stemOf = (words: string): string =>
  words
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/(?<=\p{L}{3})(?:[aeiouyаеиіоуыья]+|e[rsn]e?)(?=$|[ -])/gu, "")
    .replace(/[ -]/g, "");

let known: { exact: Map<string, number>; stems: Map<string, number> } | undefined;

function numbers() {
  if (known) return known;
  const load = createRequire(import.meta.url);
  const spellers = LOCALES.map((locale): Speller => load(`n2words/${locale}`));
  const spelled = Array.from({ length: HIGHEST }, (_, i) => HIGHEST - i).flatMap((value) =>
    spellers.flatMap(({ toCardinal, toOrdinal }) =>
      [toCardinal, toOrdinal].flatMap((spell) => (spell ? [[spell(value), value] as const] : [])),
    ),
  );
  const exact = new Map([...spelled, ...Object.entries(ALSO)]);
  known = { exact, stems: new Map([...exact].map(([words, value]) => [stemOf(words), value])) };
  return known;
}

const numberIn = (words: string): number | undefined =>
  numbers().exact.get(words) ?? numbers().stems.get(stemOf(words));

const DIVISION = `${FOREIGN}|${PART.slice(PART.indexOf("livre"))}`;
const WORD = "\\p{L}+";
const NUMBER_AFTER = new RegExp(`^(${DIVISION}) (${WORD}(?:[ -]${WORD}){0,${MOST_WORDS - 1}})`, "u");
const NUMBER_BEFORE = new RegExp(`^(${WORD}(?:[ -]${WORD}){0,${MOST_WORDS - 1}}?) (${DIVISION})(?!\\p{L})`, "u");
const KOREAN = { digits: "일이삼사오육칠팔구십백", han: "一二三四五六七八九十百" };

/** A line in lower case, with the number of its chapter or part in figures: "erstes kapitel" gives "kapitel 1". */
export function inFigures(line: string): string {
  const [before, number = "", division] = NUMBER_BEFORE.exec(line) ?? [];
  const value = before && numberIn(number);
  if (value) return `${division} ${value}${line.slice(before.length)}`;

  const [, name, following = ""] = NUMBER_AFTER.exec(line) ?? [];
  // A title may follow with nothing between, so the longest run of words that is a number is the number.
  for (const { index } of name ? [...`${following} `.matchAll(/[ -]/g)].reverse() : []) {
    const found = numberIn(following.slice(0, index));
    if (found) return `${name} ${found}${line.slice(`${name} `.length + index)}`;
  }
  return line.replace(new RegExp(`(?<=^제 ?)[${KOREAN.digits}]+(?= ?[장화부권])`), (digits) =>
    [...digits].map((digit) => KOREAN.han[KOREAN.digits.indexOf(digit)]).join(""),
  );
}

/** The value of a line that is a number and nothing else, such as "vingt-deux". */
export const bareNumber = (line: string): number | undefined => numbers().exact.get(line.replace(/\.$/, ""));
