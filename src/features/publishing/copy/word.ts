import { sceneMark } from "../../../story/scene-mark.ts";
import { type Block, blocks } from "../../../text/blocks.ts";
import { figure } from "../../../text/figures.ts";
import { type Markup, markup } from "../../../text/html.ts";
import { typeset } from "../../../text/typography.ts";
import type { ChapterScene } from "../../book/index.ts";
import { boxText } from "../markup/boxes.ts";
import { inlineRuns, type Run } from "../markup/inline.ts";
import type { Copy } from "./copy.ts";
import { PAGE, type Style, wordPart, wordParts } from "./word-parts.ts";
import { zipped } from "./zip.ts";

function runXml({ text, italic, bold }: Run): Markup {
  const look = (italic || bold) && markup`<w:rPr>${bold && markup`<w:b/>`}${italic && markup`<w:i/>`}</w:rPr>`;
  const lines = text
    .split("\n")
    .map((line, i) => markup`${i > 0 && markup`<w:br/>`}<w:t xml:space="preserve">${line}</w:t>`);
  return markup`<w:r>${look}${lines}</w:r>`;
}

const paragraph = (style: Style, content: string | Markup): Markup =>
  markup`<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${typeof content === "string" ? runXml({ text: content }) : content}</w:p>\n`;

function styled({ kind, text }: Block, language: string): [Style, Run[]] {
  if (kind === "break") return ["SceneBreak", [{ text: "#" }]];
  if (kind === "paragraph") return ["Normal", inlineRuns(typeset(text, language))];
  return text.trimStart().startsWith("```") ? ["StatusBox", [{ text: boxText(text) }]] : ["Message", inlineRuns(text)];
}

/** A bookmark spans the scene, so that it outlasts any edit that leaves some of the scene standing. */
function sceneXml(scene: ChapterScene, language: string): Markup {
  const all = blocks(scene.text);
  const start = markup`<w:bookmarkStart w:id="${scene.number}" w:name="${sceneMark(scene)}"/>`;
  const end = markup`<w:bookmarkEnd w:id="${scene.number}"/>`;
  const paragraphs = all.map((block, i) => {
    const [style, runs] = styled(block, language);
    return paragraph(style, markup`${i === 0 && start}${runs.map(runXml)}${i === all.length - 1 && end}`);
  });
  return markup`${scene.afterBreak && paragraph("SceneBreak", "#")}${paragraphs}`;
}

/** The story alone, in manuscript format, for an editor. Of the rest it has only what says who wrote it. */
export function wordCopy({
  edition,
  label,
  subtitle,
  words,
  front,
  back,
  remarks,
  chapters,
}: Copy): Iterable<Uint8Array> {
  const { title, author, language } = edition;
  const stated = [...front, ...back]
    .filter(({ kind }) => kind !== "author's")
    .flatMap(({ text }) => text.split("\n\n"));
  const opening = [
    paragraph(
      "Matter",
      [author, `about ${figure(words < 1000 ? words : 100 * Math.round(words / 100))} words`]
        .filter(Boolean)
        .join("\n"),
    ),
    paragraph("Title", typeset(title, language)),
    ...[label, subtitle, author && `by ${author}`].filter(Boolean).map((line) => paragraph("Subtitle", line)),
    paragraph("Matter", `\n\n\n${[...stated, ...remarks].join(" ")}`),
  ];
  const story = [...chapters()].map(
    ({ heading, scenes }) =>
      markup`${paragraph("Heading1", typeset(heading, language))}${scenes.map((scene) => sceneXml(scene, language))}`,
  );
  const runningHead = [author.split(" ").at(-1), typeset(title, language).toUpperCase()].filter(Boolean).join(" / ");
  return zipped([
    ...wordParts(language, runningHead),
    ["word/document.xml", wordPart("document", markup`<w:body>\n${opening}${story}${PAGE}</w:body>`)],
  ]);
}
