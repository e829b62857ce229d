import { CHAPTER, FOREIGN, HAN_NUMERAL, NUMERAL, numeral } from "../../../text/numerals.ts";
import { CONTENTS, EPILOGUE, INTERLUDE, MATTER, PART, PROLOGUE } from "./languages.ts";
import { bareNumber, inFigures } from "./spelled.ts";

/** What one line would be, if it were a heading. Whether it is one depends on the rest of the file. */
export interface Label {
  /** "chapter" and "part" say so in a word. "bare" has only a number, or a word that might be anything: "Day 3". */
  rank: "chapter" | "part" | "bare" | "prologue" | "epilogue" | "interlude" | "matter" | "contents";
  /** Labels that count together share a series, such as "letter" or "roman". */
  series: string;
  /** NaN where there is none. */
  number: number;
  /** What follows the number or the name. */
  title: string;
  /** It reads like prose, and counts only if its number is missing from the series. */
  doubtful: boolean;
}

const LIKE_CHAPTER = "letter|stave|canto|episode|ep\\.?|instal?lment";
const REST = "(?<rest>.*)$";

// Matched against lower case: with the `i` flag, these patterns take half a second to compile.
const pattern = (source: string) => new RegExp(`^${source}`, "u");

const NUMBERED: [Label["rank"], RegExp][] = [
  ["chapter", pattern(`(?:${CHAPTER}) ?(?:the |#|no\\. ?)?(?<number>${NUMERAL})${REST}`)],
  ["chapter", pattern(`(?:the )?(?<number>${NUMERAL})\\.? (?:chapter|kapitel)${REST}`)],
  ["chapter", pattern(`(?<series>${LIKE_CHAPTER}) ?(?:the |#)?(?<number>${NUMERAL})${REST}`)],
  // "Book 2, Chapter 4", and the serial's own name before each chapter.
  [
    "chapter",
    pattern(`(?:(?:${PART}) ${NUMERAL}|[^"“‘]{1,90}?(?:[,:|–—]| -)) ?(?:${CHAPTER}) (?<number>${NUMERAL})${REST}`),
  ],
  [
    "chapter",
    pattern(
      `(?:正文 ?|第${HAN_NUMERAL}[卷部].{0,20}?)?[第제] ?(?<number>${HAN_NUMERAL}) ?(?<series>[章回话話节節장화])${REST}`,
    ),
  ],
  ["chapter", pattern(`(?<number>\\d{1,4}) ?(?<series>[話话장화])(?!\\p{L})${REST}`)],
  // Where the number cannot be read, the word for a chapter has to do.
  ["chapter", pattern(`(?:(?:${FOREIGN}) [\\p{L}-]+|\\p{L}+es kapitel)(?=$|[.:] | [–—-]|\\.$)${REST}`)],
  ["part", pattern(`(?:${PART}) (?:the )?(?<number>${NUMERAL})${REST}`)],
  ["part", pattern(`(?:the )?(?<number>${NUMERAL}) (?:book|part|volume|epilogue)${REST}`)],
  [
    "part",
    pattern(
      `(?:[第제] ?(?=${HAN_NUMERAL} ?[卷巻部篇編集부권])|卷之?)(?<number>${HAN_NUMERAL}) ?[卷巻部篇編集부권]?${REST}`,
    ),
  ],
  // A web serial's "Silt 1.x (Interlude)".
  ["interlude", pattern(`(?:\\p{L}+ ){0,3}\\d{1,3}\\.[x-z](?!\\p{L})${REST}`)],
  ["bare", pattern(`[#§]? ?(?<number>${NUMERAL})${REST}`)],
  ["bare", pattern(`(?<number>${HAN_NUMERAL})(?=$|[、. )])${REST}`)],
  ["bare", pattern(`(?<series>\\p{L}+(?: \\p{L}+){0,2}) #?(?<number>${NUMERAL})${REST}`)],
];

const NAMED: [Label["rank"], RegExp][] = (
  [
    ["prologue", PROLOGUE],
    ["epilogue", EPILOGUE],
    ["interlude", INTERLUDE],
    ["contents", CONTENTS],
    ["matter", MATTER],
  ] as const
).map(([rank, names]) => [rank, pattern(`(?:the )?(?:${names})(?: ${NUMERAL}| ?${HAN_NUMERAL})?(?![a-zà-ӿ])${REST}`)]);

const FORMS = [...NAMED, ...NUMBERED];

export const LONGEST_LABEL = 260;

const SEPARATOR = /^ ?(?:[.:)\]】、|·–—-] ?)+/;
const SENTENCE_END = /[.!?…,;。！？，]["'”’」]?$/;
const SENTENCES = /\p{Ll}{4}[.!?]["”’]? \p{Lu}.*\p{Ll}[.!?]["”’]?$/u;
const MINOR = /^(?:a|an|and|as|at|but|by|for|from|in|into|is|of|on|or|the|to|upon|with|de|la|von)$/;

export const isCapitals = (text: string): boolean => /\p{Lu}.*\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

export const isTitleCase = (text: string): boolean =>
  /^\P{L}*\p{Lu}/u.test(text) && text.split(" ").every((word) => !/^\p{Ll}/u.test(word) || MINOR.test(word));

/** Short, and not a sentence. */
export function isTitle(text: string): boolean {
  if (text.length > 100 || !/^[\p{L}\p{N}]/u.test(text) || /^\p{Ll}|[,:;–—-]$/u.test(text)) return false;
  if (!SENTENCE_END.test(text)) return text.split(" ").length <= 14 && !/["”」]$/.test(text);
  return isCapitals(text) || (isTitleCase(text) && text.split(" ").length > 2);
}

/**
 * Whether what follows a number or a name is a title. It is "no" where the line goes on as a sentence ("Chapter 3 was
 * her favourite."), and "maybe" where it is a sentence of its own ("3. We go ashore.").
 */
function fitOf(rest: string, title: string, rank: Label["rank"], unspaced: boolean): "yes" | "maybe" | "no" {
  if (!title) return "yes";
  const separated = SEPARATOR.test(rest);
  if (unspaced) {
    const apart = separated || rest.startsWith(" ");
    if (!/。|^[，,]/.test(title) && title.length <= (apart ? 50 : 22)) return "yes";
    return apart ? "maybe" : "no";
  }
  if (/^-\p{L}/u.test(rest) && rank !== "chapter") return "no";
  const stopped = /\.["”’]?$/.test(title);
  if (separated && (rank === "chapter" || rank === "part"))
    return title.length >= 60 && SENTENCES.test(title) ? "maybe" : "yes";
  if (separated) return title.length < 120 && (!stopped || isTitle(title) || isTitleCase(title)) ? "yes" : "maybe";
  if (/^,? \(?(?:part|pt\.?) \w+\)?(?:$|[:.]| [–—-])/i.test(rest)) return "yes";
  if (rank === "matter" || !rest.startsWith(" ")) return "no";
  if (isTitle(title) || (/chapter|interlude/.test(rank) && /^[("“‘[]/.test(title) && !stopped)) return "yes";
  return rank === "chapter" && !(/^\p{Ll}/u.test(title) && SENTENCE_END.test(title)) ? "maybe" : "no";
}

const ORNAMENT = "[=~–—―─•#+<>《》〈〉＊※\\p{So}-]";
const DECORATED = new RegExp(
  `^(?:${ORNAMENT} ?)+(.+?)(?: ?${ORNAMENT})+$|^[[【(] ?([^()[\\]]+?) ?[\\]】)]$|^(?:[※\\p{So}] ?)+|^【(.+?)】 ?`,
  "u",
);

/** A heading without its ornaments or brackets. */
export const undecorated = (line: string): string =>
  line
    .replace(DECORATED, (_, between, bracketed, leading) => between ?? bracketed ?? (leading ? `${leading} ` : ""))
    .trim();

/** Takes a line as `plain` gives it. The label may be doubtful. */
export function possibleLabel(line: string): Label | undefined {
  if (line.length > LONGEST_LABEL || /^["“‘「]/.test(line)) return undefined;
  const text = undecorated(line.replace(/[０-９：．（）Ⅰ-Ⅻ]/g, (wide) => wide.normalize("NFKC")));
  const lower = inFigures(text.toLowerCase());
  for (const [rank, form] of FORMS) {
    const groups = form.exec(lower)?.groups;
    if (!groups) continue;
    const { number = "", series = "" } = groups;
    const rest = groups.rest ? text.slice(-groups.rest.length) : "";
    const unspaced = /[\u3040-\u9fff\uac00-\ud7af]/.test(text.slice(0, text.length - rest.length));
    if (unspaced && !number && /^\p{L}/u.test(rest)) continue;
    const title = rest.replace(SEPARATOR, "").replace(/^, /, "").trim();
    const fit = fitOf(rest, title, rank, unspaced);
    if (fit === "no" || (fit === "maybe" && !number) || (rank === "contents" && title)) continue;
    const label = { rank, series: series || rank, number: Number.NaN, title, doubtful: fit === "maybe" };
    if (!number) return label;
    const { style, value } = numeral(number);
    if (rank !== "bare") return { ...label, number: value };
    // "I Go to Bristol" and "Two Promises" are titles.
    if ((style === "roman" || style === "spelled") && title && !SEPARATOR.test(rest)) continue;
    if (/^(?:end of|page)\b/.test(series) || (series && (label.doubtful || /^\p{Ll}/u.test(text)))) return undefined;
    return { ...label, series: style === "decimal" || !series ? style : series, number: value };
  }
  const number = /^\p{Lu}[\p{L} -]{1,30}$/u.test(text) && bareNumber(lower);
  return number ? { rank: "bare", series: "spelled", number, title: "", doubtful: false } : undefined;
}

/** The label of a line that is to be judged alone. */
export function labelOf(line: string): Label | undefined {
  const label = possibleLabel(line);
  return label?.doubtful ? undefined : label;
}
