// A keyboard's quotes and dashes, as a printer would set them.

/** The outer pair and then the inner, by language, as in the Unicode locale data. */
const QUOTES: Record<string, string> = {
  fr: "«»“”",
  "es it el ca": "«»“”",
  "ru uk": "«»„“",
  "nb no nn": "«»‘’",
  "de cs sk bg": "„“‚‘",
  "pl ro": "„”«»",
  hu: "„”»«",
  "sv fi": "””’’",
  ja: "「」『』",
};

/** These set a dash in a sentence short, between spaces. */
const SHORT_DASH = /^(?:de|cs|sk|pl|hu|sv|fi|nb|no|nn|da|nl|en-GB)\b/;

/** An apostrophe that opens a word stands for lost letters. */
const ELISION = /^(?:em|tis|twas|twere|twould|til|cause|bout|round|n|\d\ds?)(?![\p{L}\p{N}])/iu;
const OPENS_AFTER = /(?:^|[\s([{“‘«„‚「『])[*_]*$/;
const DASH_BEFORE = /[—–][*_]*$/;

function quotesOf(language: string): string {
  const [code = ""] = language.split("-");
  return Object.entries(QUOTES).find(([codes]) => codes.split(" ").includes(code))?.[1] ?? "“”‘’";
}

/** One paragraph. What is already set is left alone. `language` is a BCP 47 tag. */
export function typeset(paragraph: string, language: string): string {
  const [open, close, openInner, closeInner] = quotesOf(language);
  const space = language.startsWith("fr") ? "\u00a0" : "";
  const text = paragraph
    .replace(/(?<!-)-{2,3}(?!-)/g, "—")
    .replace(/(?<=[^\s\d]) - (?=\D)/g, SHORT_DASH.test(language) ? " – " : " — ")
    .replace(/^- /, "— ")
    .replace(/(?<!\.)\.\.\.(?!\.)/g, "…");
  const isOpen = { '"': false, "'": false };
  let [set, from] = ["", 0];
  for (const { 0: found, index } of text.matchAll(/["']/g)) {
    const mark = found as keyof typeof isOpen;
    set += text.slice(from, index);
    from = index + 1;
    const [before, after] = [set.slice(-6), text.slice(from, from + 12)];
    // After a dash, or in a script with no spaces, only what is open can say.
    const isUnspaced = DASH_BEFORE.test(before) || /[\u3000-\u9fff\uff00-\uffef]$/.test(before);
    const opens = isUnspaced
      ? !isOpen[mark] && /^\S/.test(after)
      : OPENS_AFTER.test(before) && !(isOpen[mark] && /^(?:\s|$)/.test(after));
    const isApostrophe = mark === "'" && (opens ? ELISION.test(after) : !isOpen[mark] || /^\p{L}/u.test(after));
    if (isApostrophe) set += "’";
    else if (mark === "'") set += opens ? openInner : closeInner;
    else set += opens ? open + space : space + close;
    if (!isApostrophe) isOpen[mark] = opens;
  }
  return set + text.slice(from);
}

/** The quotes and dots of a set text, as a keyboard has them. */
export const straightened = (text: string): string =>
  text
    .replace(/«\u00a0|\u00a0»|[“”„«»]/g, '"')
    .replace(/[‘’‚]/g, "'")
    .replaceAll("…", "...");
