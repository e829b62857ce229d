// Plain text with marks of its own: Aozora Bunko's, and those that Google Docs leaves in a text export.

import type { Omitted } from "../source.ts";

const INSTRUCTION = /［＃[^［］\n]*］/g;
/** Chinese sets the names of books in the same brackets. A reading is in kana. */
const RUBY =
  /[｜|]([^｜|《\n]{1,40})《[^《》\n]{1,60}》|(?<=[\p{sc=Han}々ヶA-Za-z])《[\p{sc=Hiragana}\p{sc=Katakana}ー・／＼″ ]{1,60}》/gu;
const LEVELS = "大中小";

/** Without readings and layout marks, and with its headings marked as Markdown's are. */
export function withoutRuby(text: string): string {
  if (!/[\u3040-\u30ff]》|［＃/.test(text)) return text;
  return text
    .replace(/^-{20,}\n【テキスト中に現れる記号について】\n[\s\S]*?\n-{20,}$/m, "")
    .replace(
      /^.*［＃[^［］\n]*([大中小])見出し］.*$/gm,
      (line, size) => `${"#".repeat(LEVELS.indexOf(size) + 1)} ${line}`,
    )
    .replace(/^(?=底本：)/m, "\n# 後記\n\n")
    .replace(INSTRUCTION, "")
    .replace(/《《([^《》\n]*)》》/g, "$1")
    .replace(RUBY, (_, base = "") => base);
}

const MARK = /\[([a-z]{1,2}|\d{1,3})\]/g;

/** Comments and footnotes close the file, each opening with a mark, such as "[a]" or "[1]", that the text above has too. */
export function withoutTrailingNotes(text: string): { text: string; omitted: Omitted } {
  const firsts = ["a", "1"].map((mark) => {
    const [inText, opening] = [text.indexOf(`[${mark}]`), text.lastIndexOf(`\n[${mark}]`)];
    return inText > 0 && inText < opening && text[inText - 1] !== "\n" && opening > text.length / 3
      ? opening
      : text.length;
  });
  const start = Math.min(...firsts);
  const [story, notes] = [
    text.slice(0, start),
    text
      .slice(start)
      .split(/\n(?=\[(?:[a-z]{1,2}|\d{1,3})\])/)
      .slice(1),
  ];
  const marks = new Set(notes.map((note) => note.slice(1, note.indexOf("]"))));
  // A note is a few lines. More than that under one mark, and the story goes on below it.
  if (
    notes.length === 0 ||
    notes.some((note) => /^\[\w+\][:(]/.test(note) || note.trim().includes("\n\n") || note.length > 3000)
  )
    return { text, omitted: { hidden: [], footnotes: [] } };
  const isFootnote = (note: string) => /^\[\d/.test(note);
  return {
    text: story.replace(/\n_{5,}\s*$/, "\n").replace(MARK, (all, mark) => (marks.has(mark) ? "" : all)),
    omitted: { hidden: notes.filter((note) => !isFootnote(note)), footnotes: notes.filter(isFootnote) },
  };
}
