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

/** Serial sites take the notes in fields of their own, so each is a file of its own. */
export function writePaste(folder: Folder, { number, text, notes }: Noted): void {
  const path = `paste/${chapterFile(number)}`;
  folder.write(`${path}.html`, inAscii(sceneHtml(text, { medium: "paste" })));
  folder.write(`${path}.txt`, marked(plainText(text)));
  for (const side of SIDES) {
    const [html, plain] = [`${path}-note-${side}.html`, `${path}-note-${side}.txt`];
    if (notes[side]) {
      folder.write(html, inAscii(noteHtml(notes[side], { medium: "paste" })));
      folder.write(plain, marked(plainText(withLinksSpelled(notes[side]))));
    } else for (const file of [html, plain]) folder.remove(file);
  }
}
