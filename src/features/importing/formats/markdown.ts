// What Markdown and its dialects hold besides the story.

import { decodeHTMLStrict } from "entities";
import type { Omitted } from "../source.ts";

const FENCED = /(^[ \t]*```[^\n]*\n[\s\S]*?\n[ \t]*```[ \t]*$)/m;

/** What is between a pair of marks. It stops at another opening mark, so that a file full of those is read in one pass. */
const between = (open: string, close: string, end = "") => `${open}(?:(?!${open}|${close}${end})[\\s\\S])*${close}`;
const inParagraph = (open: string, close: string) => between(open, close, "|\\n\\n");

const HTML_COMMENT = new RegExp(between("<!--", "-->"), "g");

const HIDING = `(?:hidden\\b|style=["'][^"'>]{0,200}(?:display: ?none|visibility: ?hidden))`;

/** Comments in Obsidian's, CriticMarkup's and the link form, and text that is struck or hidden. */
const PRIVATE = new RegExp(
  [
    between("%%", "%%"),
    between("\\{>>", "<<\\}"),
    between("\\{--", "--\\}"),
    `(?<![~{])(?=~~[^\\s~])${inParagraph("~~", "~~")}(?![~}])`,
    inParagraph("<(?:del|s|strike)>", "</(?:del|s|strike)>"),
    between(`<(?:span|div|p) (?:[^<>]{0,200} )?${HIDING}`, "</(?:span|div|p)>"),
    "^\\[(?://|comment|_)\\]: *(?:#|<>).*",
  ].join("|"),
  "gm",
);

/** An address has a slash, a dot or a hash in it. "[Fireball](Rare)" is story. */
const ADDRESS = `\\((?=[^\\s()]*[/.#])(?:<[^<>\\n]*>|(?:[^\\s()]|\\([^\\s()]*\\))+)(?: +"[^"\\n]*")?\\)`;
const LABEL = "\\[([^[\\]\\n]{0,500})\\]";
const DEFINITION = /^ {0,3}\[([^^\]\n][^\]\n]{0,100})\]: *<?(?:data:|https?:|\S+\.\w{2,4}>?(?:$| ")).*$/gm;
const FOOTNOTE = /^\[\^[^\]\s]{1,40}\]:(.*(?:\n+(?: {4}|\t).*)*)/gm;

/** Stands for what is taken out, until the space around it has been closed up. */
const GONE = "\u0000";

const REWRITTEN: [RegExp, string][] = [
  [/\{~~[^~]*~>([^~]*)~~\}/g, "$1"],
  [/\{\+\+|\+\+\}|\{==|==\}/g, ""],
  [/!\[\[[^[\]\n]*\]\]|!\[[^[\]\n]{0,500}\](?:\([^()\n]*\)|\[[^[\]\n]*\])|<img\b[^<>]*>/g, GONE],
  [new RegExp(LABEL + ADDRESS, "g"), "$1"],
  // Alone on its line, "[[Level Up]]" is a system's message.
  [/(?!^[*_]*\[\[[^[\]|\n]*\]\][*_]*$)\[\[(?:[^[\]|\n]*\|)?([^[\]|\n]*)\]\]/gm, "$1"],
  [/\[\^[^\]\s]{1,40}\]|\^\[[^[\]\n]*\]/g, ""],
  [/<(https?:[^\s<>]*)>/g, "$1"],
  [/<hr\b[^<>]*>/g, "\n\n* * *\n\n"],
  [/<\/?(?:a|span|u|ins|mark|p|div|center|font|small|sup|sub)(?:\s+[\w-]+=[^<>]*)?\/?>/g, ""],
];

/** A line that held nothing else goes, with the blank line after it. So does the space beside a word that went. */
const closedUp = (text: string): string =>
  text
    .replace(
      new RegExp(`(?<=^|\\n\\n)(?:(?:[ \\t]*${GONE})+[ \\t]*\\n)+\\n?|(?<=\\n)(?:[ \\t]*${GONE})+[ \\t]*\\n`, "g"),
      "",
    )
    .replace(new RegExp(`(?<=^|\\s)(?:${GONE}+ )+| ${GONE}+(?=[.,;:!?])|${GONE}`, "g"), "");

/** A text without its private matter, and with its links as their words. Fenced boxes are left as they are. */
export function withoutMarkup(whole: string, isMarkdown: boolean): { text: string; omitted: Omitted } {
  const omitted = { hidden: [] as string[], footnotes: [] as string[] };
  const taking = (list: string[]) => (match: string, kept?: unknown) => {
    list.push(typeof kept === "string" ? kept.trim() : match);
    return GONE;
  };
  const commentless = whole.replace(HTML_COMMENT, taking(omitted.hidden));
  if (!isMarkdown) return { text: omitted.hidden.length > 0 ? closedUp(commentless) : whole, omitted };

  const defined = new Set([...commentless.matchAll(DEFINITION)].map(([, name = ""]) => name.toLowerCase()));
  const cleaned = (text: string) =>
    REWRITTEN.reduce(
      (rest, [form, words]) => rest.replace(form, words),
      text
        .replace(PRIVATE, taking(omitted.hidden))
        .replace(FOOTNOTE, taking(omitted.footnotes))
        .replace(DEFINITION, GONE),
    ).replace(new RegExp(LABEL + LABEL, "g"), (all, words, name) =>
      defined.has((name || words).toLowerCase()) ? words : all,
    );
  const text = commentless
    .split(FENCED)
    .map((each, i) => (i % 2 === 1 ? each : cleaned(each)))
    .join("");
  return { text: closedUp(text), omitted };
}

/** Last of all, since an entity may stand for a mark. */
export const withoutEntities = (text: string): string =>
  text.includes("&") ? decodeHTMLStrict(text.replaceAll("&nbsp;", " ")) : text;
