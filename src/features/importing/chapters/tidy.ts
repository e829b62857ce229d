// What a page's layout did to its paragraphs, undone before any is taken for a heading.

import { type Paragraph, plain } from "../source.ts";
import { labelOf } from "./label.ts";

const CAPITAL = /^(\**)(["“‘«—]? ?\p{Lu}['’]?)\1$/u;

/** A large first letter that was set apart from its word. "A" and "I" may be words of their own. */
export function withCapitalsJoined(paragraphs: Paragraph[]): Paragraph[] {
  const joined: Paragraph[] = [];
  for (const [at, paragraph] of paragraphs.entries()) {
    const last = joined.at(-1);
    const [, , capital] = (last && !last.level && last.text.length < 12 && CAPITAL.exec(last.text)) || [];
    const [rest] = (capital && /^\p{Ll}+/u.exec(paragraph.text)) || [];
    if (!last || !capital || !rest) {
      joined.push(paragraph);
      continue;
    }
    const isWord =
      /[AIO]$/.test(capital) && paragraphs.slice(at, at + 200).some(({ text }) => text.includes(` ${rest} `));
    joined[joined.length - 1] = { ...last, text: `${capital}${isWord ? " " : ""}${paragraph.text}` };
  }
  return joined;
}

/** Publishers file a prologue under front matter, and an epilogue under back matter. Both are story. */
export function withProloguesFreed(paragraphs: Paragraph[]): Paragraph[] {
  let isStory = false;
  return paragraphs.map((paragraph, at) => {
    const { matter, level, text } = paragraph;
    if (!/^(?:Front|Back) matter$/.test(matter ?? "")) return paragraph;
    if (level || paragraphs[at - 1]?.matter !== matter) isStory = /logue$/.test(labelOf(plain(text))?.rank ?? "");
    return isStory ? { ...paragraph, matter: undefined } : paragraph;
  });
}

/** Text that was copied from a page may have no other kind of space. One or two in a row are the author's. */
export const withSpacesFreed = (paragraphs: Paragraph[]): Paragraph[] =>
  paragraphs.map((each) =>
    /\u00a0(?:\S{1,30}\u00a0){3}/.test(each.text)
      ? { ...each, text: each.text.replace(/(?<!«)\u00a0(?![»;:!?])/g, " ") }
      : each,
  );
