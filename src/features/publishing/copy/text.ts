import { blocks } from "../../../text/blocks.ts";
import { withoutControls } from "../../../text/html.ts";
import { boxText } from "../markup/boxes.ts";
import { inlineText } from "../markup/inline.ts";
import { withLinksSpelled } from "../markup/note.ts";
import type { Copy, Leaf } from "./copy.ts";

/** For a field that takes no formatting, so with no Markdown. */
export function plainText(text: string): string {
  const plain = blocks(withoutControls(text)).map(({ kind, text: block }) => {
    if (kind === "break") return "* * *";
    return kind === "box" ? boxText(block) : inlineText(block.replace(/^ {0,3}(?:> ?|#{1,6} )/gm, ""));
  });
  return `${plain.join("\n\n")}\n`;
}

const leafText = ({ kind, title, text }: Leaf): string =>
  kind === "statement"
    ? `${title}. ${text.replaceAll("\n\n", " ")}`
    : `${kind === "copyright" ? "" : `${title}\n\n`}${withLinksSpelled(text)}`;

const noteText = (note: string): string => note && `A/N: ${withLinksSpelled(note).replace(/\s*\n\s*/g, " ")}`;

/** A text file has nothing but asterisks for italics, so they stay. What code says of the book comes before the first chapter. */
export function* textCopy({ edition, title, subtitle, remarks, chapters, ...leaves }: Copy): Iterable<string> {
  const all = [...leaves.front, ...leaves.back];
  const own = (some: Leaf[]) => some.filter(({ kind }) => kind === "author's").map(leafText);
  const front = [
    title,
    subtitle,
    edition.author && `by ${edition.author}`,
    edition.blurb,
    ...all.filter(({ kind }) => kind !== "author's").map(leafText),
    remarks.length > 0 && `[${remarks.join(" ")}]`,
    ...own(leaves.front),
  ];
  yield withoutControls(`${front.filter(Boolean).join("\n\n")}\n`);
  for (const { heading, text, notes } of chapters()) {
    const parts = [heading, noteText(notes.before), text, noteText(notes.after)];
    yield withoutControls(`\n\n\n${parts.filter(Boolean).join("\n\n")}\n`);
  }
  for (const page of own(leaves.back)) yield withoutControls(`\n\n\n${page}\n`);
}
