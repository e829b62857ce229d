import { type Block, blocks } from "../../../text/blocks.ts";
import { escaped } from "../../../text/html.ts";
import { straightened, typeset } from "../../../text/typography.ts";
import { boxHtml, type Medium } from "./boxes.ts";
import { inlineHtml } from "./inline.ts";

export interface Rendering {
  medium?: Medium;
  /** Keeps, in `data-source`, the text of each block that its HTML alone would not give back to `import`. */
  reversible?: boolean;
  /** Sets quotes and dashes as this language does. */
  language?: string;
}

const QUOTED = /^ {0,3}> ?/;
const MARKS: Record<string, string> = { em: "*", strong: "**", br: "\n" };

/** True if reading em as `*`, strong as `**` and br as a line end gives the text again, and nothing else could. */
const speaksForItself = (text: string, html: string): boolean =>
  !/[*_\\`]|\s\s|^\s|\s$|[^\S ]/.test(html) &&
  html.replace(/<\/?(em|strong|br)\/?>/g, (_, tag: string) => MARKS[tag] ?? "") === escaped(text);

function blockHtml({ kind, text }: Block, { medium = "web", reversible, language }: Rendering): string {
  const set = (words: string) => (language ? typeset(words, language) : words);
  const source = () =>
    reversible ? ` data-source="${escaped(text).replace(/[\n\t]/g, (space) => `&#${space.charCodeAt(0)};`)}"` : "";
  if (kind === "box") return boxHtml(text, medium, source());
  if (kind === "break") return `<hr${text === "* * *" ? "" : source()}/>`;
  const lines = text.split("\n");
  if (lines.every((line) => QUOTED.test(line))) {
    const quoted = lines.map((line) => line.replace(QUOTED, "")).join("\n");
    return `<blockquote${source()}><p>${inlineHtml(set(quoted))}</p></blockquote>`;
  }
  const printed = set(text);
  const html = inlineHtml(printed);
  if (!reversible) return `<p>${html}</p>`;
  if (!speaksForItself(printed, html) || (printed !== text && straightened(printed) !== text))
    return `<p${source()}>${html}</p>`;
  return `<p${printed === text ? "" : ' class="typed"'}>${html}</p>`;
}

/** Scene text as HTML that is also XHTML. Whatever the text holds, no tag, link or image of its own comes through. */
export const sceneHtml = (text: string, rendering: Rendering = {}): string =>
  blocks(text)
    .map((block) => blockHtml(block, rendering))
    .join("\n");
