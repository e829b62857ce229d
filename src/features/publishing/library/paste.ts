import { SIDES } from "../../../story/author-note.ts";
import { plainText } from "../copy/text.ts";
import { noteHtml, withLinksSpelled } from "../markup/note.ts";
import { sceneHtml } from "../markup/scene-html.ts";
import type { Noted } from "../notes.ts";
import { chapterFile } from "../site/entry.ts";
import type { Folder } from "./folder.ts";

// A plain static server names no encoding, and a fragment has no head to name it in. So each file says it in its own bytes.

const NOT_ASCII = /\P{ASCII}/gu;

const inAscii = (html: string): string => `${html.replace(NOT_ASCII, (each) => `&#${each.codePointAt(0)};`)}\n`;

const marked = (text: string): string => (text.search(NOT_ASCII) < 0 ? text : `\ufeff${text}`);

/** A chapter and its notes, as a serial site's editor takes them from the clipboard. */
export function pasteOf({ heading, text, notes }: Noted) {
  const note = (given: string) => ({
    html: given && noteHtml(given, { medium: "paste" }),
    text: given && plainText(withLinksSpelled(given)),
    source: given,
  });
  return {
    heading,
    story: { html: sceneHtml(text, { medium: "paste" }), text: plainText(text) },
    notes: Object.fromEntries(SIDES.map((side) => [side, note(notes[side] ?? "")])) as Record<
      (typeof SIDES)[number],
      ReturnType<typeof note>
    >,
  };
}

/** Serial sites take the notes in fields of their own, so each is a file of its own. */
export function writePaste(folder: Folder, chapter: Noted): void {
  const path = `paste/${chapterFile(chapter.number)}`;
  const { story, notes } = pasteOf(chapter);
  folder.write(`${path}.html`, inAscii(story.html));
  folder.write(`${path}.txt`, marked(story.text));
  for (const side of SIDES) {
    const [html, plain] = [`${path}-note-${side}.html`, `${path}-note-${side}.txt`];
    if (notes[side].source) {
      folder.write(html, inAscii(notes[side].html));
      folder.write(plain, marked(notes[side].text));
    } else for (const file of [html, plain]) folder.remove(file);
  }
}
