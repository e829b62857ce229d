const UNITS =
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const ORDINALS =
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

const counted = (names: string, first = 1, step = 1) =>
  names.split(" ").map((name, i): [string, number] => [name, first + i * step]);

const NAMES = new Map([
  ...counted(`zero ${UNITS}`, 0),
  ...counted(ORDINALS),
  ...counted(TENS, 20, 10),
  ...counted(TENS.replaceAll("ty", "tieth"), 20, 10),
]);

const NAME = `(?:${[...NAMES.keys()].sort((a, b) => b.length - a.length).join("|")})`;
const SMALL = `(?:(?:${TENS.replaceAll(" ", "|")})[- ‑]?${NAME}|${NAME})`;
const SPELLED = `(?:${NAME}[- ](?:thousand|hundred)(?:th)?(?:[- ]and)?[- ]){0,2}(?:(?:${NAME}[- ])?(?:thousand|hundred)(?:th)?|${SMALL})`;
const ROMAN = "(?=[mdclxvi])m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})(?<=[mdclxvi])";

/** Sources of patterns, to be matched against lower case. */
export const NUMERAL = `(?:\\d{1,5}(?:\\.\\d{1,3}|[a-e])?|${SPELLED}|${ROMAN})(?![a-z0-9à-ӿ'’])`;
export const HAN_NUMERAL = "[\\d〇○零一二两兩三四五六七八九十百千廿卅]{1,9}";

/** The words that a chapter's number follows. */
export const FOREIGN = "chapitre|cap[ií]tulo|capitolo|kapitel|kapittel|kapitola|hoofdstuk|rozdział|глава|розділ|chương";
export const CHAPTER = `chapter\\.?|chap\\.?|ch\\.?|${FOREIGN}`;

export interface Numeral {
  style: "arabic" | "decimal" | "roman" | "spelled" | "han";
  value: number;
}

function roman(text: string): number {
  const values = [...text].map((letter) => [1, 5, 10, 50, 100, 500, 1000]["ivxlcdm".indexOf(letter)] ?? 0);
  return values.reduce((sum, value, i) => sum + (value < (values[i + 1] ?? 0) ? -value : value), 0);
}

function spelled(text: string): number {
  let [thousands, rest] = [0, 0];
  for (const [word] of text.matchAll(new RegExp(`${NAME}|hundred|thousand`, "g"))) {
    if (word === "thousand") [thousands, rest] = [(rest || 1) * 1000, 0];
    else rest = word === "hundred" ? (rest || 1) * 100 : rest + (NAMES.get(word) ?? 0);
  }
  return thousands + rest;
}

/** Both 一百零三 and 一〇三 are 103. */
function han(text: string): number {
  let [total, digits] = [0, 0];
  for (const character of text
    .replace(/[两兩]/g, "二")
    .replace("廿", "二十")
    .replace("卅", "三十")) {
    const power = "十百千".indexOf(character) + 1;
    if (power > 0) [total, digits] = [total + (digits || 1) * 10 ** power, 0];
    else digits = digits * 10 + "一二三四五六七八九".indexOf(character) + 1;
  }
  return total + digits;
}

/** Reads what one of the patterns above matched. A web serial's "3.12" is 3.012, so that it follows "3.9". */
export function numeral(matched: string): Numeral {
  const text = matched.toLowerCase();
  const [, whole, part] = /^(\d+)(?:\.(\d+))?/.exec(text) ?? [];
  if (part) return { style: "decimal", value: Number(whole) + Number(part) / 1000 };
  if (whole) return { style: "arabic", value: Number(whole) };
  if (/^[mdclxvi]+$/.test(text)) return { style: "roman", value: roman(text) };
  return /^[a-z]/.test(text) ? { style: "spelled", value: spelled(text) } : { style: "han", value: han(text) };
}
