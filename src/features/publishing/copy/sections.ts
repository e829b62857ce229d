import { Markup, markup } from "../../../text/html.ts";
import { straightened, typeset } from "../../../text/typography.ts";
import type { ChapterText } from "../../book/index.ts";
import { noteHtml } from "../markup/note.ts";
import { type Rendering, sceneHtml } from "../markup/scene-html.ts";
import type { Noted } from "../notes.ts";
import { STATEMENT_HEADING } from "../statement.ts";
import { type Copy, type Leaf, REMARKS_HEADING } from "./copy.ts";

// The parts that pages and EPUBs share. All are valid as HTML and as XHTML, and their classes guide `import`.

export const prose = (text: string, rendering?: Rendering): Markup => new Markup(sceneHtml(text, rendering));

export const paragraphs = (texts: string[]): Markup => markup`${texts.map((text) => markup`<p>${text}</p>`)}`;

/** "Chapter 3: The Ferry" is set on two lines, and still reads as it did. */
function headingParts({ heading, title }: Pick<ChapterText, "heading" | "title">): Markup {
  if (!title || !heading.endsWith(`: ${title}`)) return markup`${heading}`;
  return markup`<span class="label">${heading.slice(0, -title.length - 2)}<span class="joint">: </span></span>${title}`;
}

export function chapterSection(chapter: Noted, tag: "h1" | "h2", rendering?: Rendering): Markup {
  const note = (text: string) =>
    text && markup`<aside class="note author-note">${new Markup(noteHtml(text, rendering))}</aside>\n`;
  const scenes = chapter.scenes.map(
    ({ text, afterBreak, origin }) =>
      markup`${afterBreak && markup`<hr/>\n`}<div class="scene"${rendering?.reversible && markup` data-origin="${origin}"`}>\n${prose(text, rendering)}\n</div>\n`,
  );
  const set = (words: string) => (rendering?.language ? typeset(words, rendering.language) : words);
  const printed = { heading: set(chapter.heading), title: set(chapter.title) };
  // A heading is set only where `import` can undo that.
  const isSet = printed.heading !== chapter.heading && straightened(printed.heading) === chapter.heading;
  return markup`<section class="chapter" id="chapter-${chapter.number}">
<${tag}${isSet && markup` class="typed"`}>${headingParts(isSet ? printed : chapter)}</${tag}>
${note(chapter.notes.before)}${scenes}${note(chapter.notes.after)}</section>\n`;
}

export const titleSection = ({ edition, label, subtitle }: Copy): Markup => markup`<section class="front">
<div class="title-page"><h1>${typeset(edition.title, edition.language)}</h1>
${label && markup`<p class="label">${label}</p>`}${subtitle && markup`<p class="subtitle">${typeset(subtitle, edition.language)}</p>`}
${edition.author && markup`<p class="author">${edition.author}</p>`}</div>
<div class="blurb">${prose(edition.blurb, edition)}</div>
</section>\n`;

export const statementSection = (statement: string[]): Markup =>
  markup`<section class="front" lang="en" dir="ltr"><div class="note"><h2>${STATEMENT_HEADING}</h2>${paragraphs(statement)}</div></section>\n`;

export function leafSection({ kind, title, text }: Leaf, place: "front" | "back", rendering: Rendering): Markup {
  if (kind === "statement") return statementSection(text.split("\n\n"));
  const body = new Markup(noteHtml(text, rendering));
  if (kind === "copyright") return markup`<section class="${place}"><div class="imprint">${body}</div></section>\n`;
  return markup`<section class="${place} leaf" data-matter="${title}"><h2>${title}</h2>\n${body}</section>\n`;
}

export const remarksSection = (remarks: string[]): Markup =>
  markup`<section class="back" lang="en" dir="ltr"><div class="note"><h2>${REMARKS_HEADING}</h2>${paragraphs(remarks)}</div></section>\n`;
