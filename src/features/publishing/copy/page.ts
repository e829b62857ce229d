import { Markup, markup } from "../../../text/html.ts";
import { opening } from "../site/frame.ts";
import { READING_STYLE } from "../site/style.ts";
import type { Copy } from "./copy.ts";
import { chapterSection, leafSection, remarksSection, titleSection } from "./sections.ts";

/** One page that needs no other file. */
export function* htmlCopy(copy: Copy): Iterable<string> {
  const rendering = { reversible: true, language: copy.edition.language };
  const contents = copy
    .headings()
    .map(({ number, heading }) => markup`<li><a href="#chapter-${number}">${heading}</a></li>\n`);
  yield markup`${opening(copy.title, copy.edition, markup`<style>${new Markup(READING_STYLE)}</style>`)}
<main class="text">
${titleSection(copy)}${copy.front.map((leaf) => leafSection(leaf, "front", rendering))}
<nav><h2 class="label">Contents</h2><ol class="contents">${contents}</ol></nav>\n`.source;
  for (const chapter of copy.chapters()) yield chapterSection(chapter, "h2", rendering).source;
  for (const leaf of copy.back) yield leafSection(leaf, "back", rendering).source;
  yield markup`${copy.remarks.length > 0 && remarksSection(copy.remarks)}</main>\n</body>\n</html>\n`.source;
}
