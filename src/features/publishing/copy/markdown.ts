import { withoutControls } from "../../../text/html.ts";
import { toMarkdown, toMarkdownLine } from "../../../text/markdown.ts";
import { withLinksLive } from "../markup/note.ts";
import { type Copy, type Leaf, REMARKS_HEADING } from "./copy.ts";

const safe = (text: string): string => toMarkdown(withoutControls(text));

const own = (text: string): string => withLinksLive(withoutControls(text), toMarkdown);

function leafIn(place: "front" | "back", { kind, title, text }: Leaf): string {
  if (kind === "statement") return `\n<!-- ${place}: ${title} -->\n**${title}.** ${text.replaceAll("\n\n", " ")}\n`;
  if (kind === "copyright") return `\n<!-- ${place}: Imprint -->\n${own(text)}\n`;
  return `\n<!-- ${place}: ${title.replace(/[<>]|--/g, "")} -->\n**${toMarkdownLine(title)}**\n\n${own(text)}\n`;
}

const noteIn = (note: string): string => note && `\n<!-- note -->\n${own(note)}\n`;

/** The comments show in no viewer. They are how `import` finds the same chapters and scenes again. */
export function* markdownCopy({ edition, title, subtitle, front, back, remarks, chapters }: Copy): Iterable<string> {
  yield `# ${toMarkdownLine(title)}\n`;
  if (subtitle) yield `\n*${toMarkdownLine(subtitle)}*\n`;
  if (edition.author) yield `\n<!-- front: author -->\nby ${toMarkdownLine(edition.author)}\n`;
  if (edition.blurb) yield `\n<!-- front: blurb -->\n${safe(edition.blurb)}\n`;
  for (const leaf of front) yield leafIn("front", leaf);
  for (const { heading, scenes, notes } of chapters()) {
    const body = scenes.map(
      ({ text, afterBreak }) =>
        `\n${afterBreak ? "* * *\n\n<!-- scene: break -->" : "<!-- scene -->"}\n${safe(text)}\n`,
    );
    const origins = `<!-- origins: ${scenes.map(({ origin }) => origin).join(" ")} -->`;
    yield `\n${origins}\n<!-- chapter -->\n## ${toMarkdownLine(heading)}\n${noteIn(notes.before)}${body.join("")}${noteIn(notes.after)}`;
  }
  for (const leaf of back) yield leafIn("back", leaf);
  if (remarks.length > 0) yield `\n<!-- back: ${REMARKS_HEADING} -->\n*${remarks.join(" ")}*\n`;
}
