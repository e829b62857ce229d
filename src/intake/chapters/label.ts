import { HAN_NUMERAL, NUMERAL, numeral } from "./numerals.ts";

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
}

const FOREIGN = "chapitre|cap[ií]tulo|capitolo|kapitel|hoofdstuk|rozdział|глава|chương";
const CHAPTER = `chapter|chap\\.?|ch\\.?|${FOREIGN}`;
const LIKE_CHAPTER = "letter|stave|canto|episode|ep\\.?|instal?lment";
const PART = "book|part|volume|vol\\.?|arc|act|season|phase|livre|partie|tome|parte|libro|teil|buch|часть|книга|том";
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
  // Numbers are spelled out only in English here. In other languages the word for a chapter has to do.
  ["chapter", pattern(`(?:(?:${FOREIGN}) [\\p{L}-]+|\\p{L}+es kapitel)(?=$|[.:] | [–—-]|\\.$)${REST}`)],
  ["part", pattern(`(?:${PART}) (?:the )?(?<number>${NUMERAL})${REST}`)],
  ["part", pattern(`(?:the )?(?<number>${NUMERAL}) (?:book|part|volume|epilogue)${REST}`)],
  ["part", pattern(`(?:第(?=${HAN_NUMERAL}[卷部篇集])|卷之?)(?<number>${HAN_NUMERAL})[卷部篇集]?${REST}`)],
  ["bare", pattern(`[#§]? ?(?<number>${NUMERAL})${REST}`)],
  ["bare", pattern(`(?<number>${HAN_NUMERAL})(?=$|[、. )])${REST}`)],
  ["bare", pattern(`(?<series>\\p{L}+(?: \\p{L}+){0,2}) #?(?<number>${NUMERAL})${REST}`)],
];

const NAMED: [Label["rank"], RegExp][] = (
  [
    ["prologue", "prologue|prolog|pr[oó]logo|prelude|proem|пролог|楔子|序章|序幕|引子|プロローグ"],
    ["epilogue", "epilogue|epilog|[eé]pilogue|ep[ií]logo|finale|coda|postlude|эпилог|尾声|尾聲|终章|終章|エピローグ"],
    [
      "interlude",
      "interlude|intermission|side story|bonus chapter|extra chapter|chapter the last|last chapter|conclusion|番外篇?",
    ],
    ["contents", "(?:table of )?contents|目 ?[录錄次]"],
    [
      "matter",
      "(?:author['’]?s |translator['’]?s )?(?:preface|foreword|introduction|afterword)(?: (?:to|by) .{1,50})?|dedication|epigraph|" +
        "copyright|title page|cover|synopsis|blurb|(?:list of )?illustrations|dramatis personae|cast of characters|" +
        "acknowledge?ments?|about the (?:author|publisher)|also by .{1,50}|appendix|glossary|colophon|(?:foot|end)?notes|" +
        "(?:author|translator|transcriber|editor|publisher)['’]?s?['’]? notes?|readme|licen[cs]e|前言|序言?|后记|後記|附录|简介|内容简介",
    ],
  ] as const
).map(([rank, names]) => [rank, pattern(`(?:the )?(?:${names})(?: (?:${NUMERAL}|${HAN_NUMERAL}))?(?![a-z])${REST}`)]);

const FORMS = [...NAMED, ...NUMBERED];

export const LONGEST_LABEL = 260;

const SEPARATOR = /^ ?(?:[.:)\]】、|·–—-] ?)+/;
const SENTENCE_END = /[.!?…,;。！？，]["'”’」]?$/;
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

/** The title after a number, or undefined where the line goes on as a sentence: "Chapter 3 was her favourite." */
function titleIn(rest: string, rank: Label["rank"], han: boolean): string | undefined {
  const title = rest.replace(SEPARATOR, "").trim();
  if (!title) return title;
  if (han) return /。|^[，,]/.test(title) || title.length > (/^[ :、]/.test(rest) ? 50 : 22) ? undefined : title;
  if (/^-\p{L}/u.test(rest) && rank !== "chapter") return undefined;
  if (SEPARATOR.test(rest)) {
    const strong = rank === "chapter" || rank === "part";
    if (!strong)
      return title.length < 120 && (!/\.["”’]?$/.test(title) || isTitle(title) || isTitleCase(title))
        ? title
        : undefined;
    return !/\p{Ll}{4}[.!?]["”’]? \p{Lu}.*\p{Ll}[.!?]["”’]?$/u.test(title) || title.length < 60 ? title : undefined;
  }
  if (/^,? \(?(?:part|pt\.?) \w+\)?(?:$|[:.]| [–—-])/i.test(rest)) return title.replace(/^, /, "");
  if (rank === "matter" || !rest.startsWith(" ")) return undefined;
  if (rank === "chapter" && /^[("“‘[]/.test(title) && !/\.["”’]?$/.test(title)) return title;
  return isTitle(title) ? title : undefined;
}

/** Takes a line as `plain` gives it. */
export function labelOf(line: string): Label | undefined {
  if (line.length > LONGEST_LABEL || /^["“‘「]/.test(line)) return undefined;
  const text = line
    .replace(/[０-９：．（）]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[Ⅰ-Ⅻ]/g, (roman) => roman.normalize("NFKC"))
    .replace(/^[=~–—•-]+ ?(.+?) ?[=~–—•-]+$|^[[【(]([^()[\]]+)[\]】)]$/, "$1$2");
  const lower = text.toLowerCase();
  for (const [rank, form] of FORMS) {
    const groups = form.exec(lower)?.groups;
    if (!groups) continue;
    const { number = "", series = "" } = groups;
    const rest = groups.rest ? text.slice(-groups.rest.length) : "";
    const unspaced = /[\u3040-\u9fff\uac00-\ud7af]/.test(text.slice(0, text.length - rest.length));
    if (unspaced && !number && /^\p{L}/u.test(rest)) continue;
    const title = titleIn(rest, rank, unspaced);
    if (title === undefined || (rank === "contents" && title)) continue;
    if (!number) return { rank, series: rank, number: Number.NaN, title };
    const { style, value } = numeral(number);
    if (rank !== "bare") return { rank, series: series || rank, number: value, title };
    // "I Go to Bristol" and "Two Promises" are titles.
    if (style !== "arabic" && style !== "decimal" && !unspaced && title && !SEPARATOR.test(rest)) continue;
    if (/^(?:end of|page)\b/.test(series) || (series && /^\p{Ll}/u.test(text))) return undefined;
    return { rank, series: style === "decimal" || !series ? style : series, number: value, title };
  }
  return undefined;
}
