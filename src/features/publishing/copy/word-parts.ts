// The parts of a Word file besides its text. Its styles are the standard manuscript format.

import { type Markup, markup } from "../../../text/html.ts";
import type { ZipEntry } from "./zip.ts";

const XML = markup`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n`;
const FORMATS = "http://schemas.openxmlformats.org";
const RELATIONS = `${FORMATS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml";

export const wordPart = (root: string, content: Markup): string =>
  markup`${XML}<w:${root} xmlns:w="${FORMATS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}">${content}</w:${root}>`
    .source;

const CENTRED = markup`<w:ind w:firstLine="0"/><w:jc w:val="center"/>`;
const SINGLE = markup`<w:spacing w:before="120" w:after="240" w:line="240" w:lineRule="auto"/>`;

/** Lengths are in twentieths of a point. */
const STYLES = {
  Title: ["Title", markup`<w:spacing w:before="4000"/>${CENTRED}`],
  Subtitle: ["Subtitle", CENTRED],
  Heading1: [
    "heading 1",
    markup`<w:keepNext/><w:pageBreakBefore/><w:spacing w:before="2400" w:after="480"/>${CENTRED}<w:outlineLvl w:val="0"/>`,
  ],
  SceneBreak: ["Scene Break", markup`<w:keepNext/>${CENTRED}`],
  Message: ["Message", markup`${SINGLE}<w:ind w:left="720" w:firstLine="0"/>`],
  StatusBox: ["Status Box", markup`${SINGLE}<w:ind w:left="720" w:firstLine="0"/>`],
  Matter: ["Matter", markup`${SINGLE}<w:ind w:firstLine="0"/>`],
  Header: ["header", markup`${SINGLE}<w:ind w:firstLine="0"/><w:jc w:val="right"/>`],
} as const;

export type Style = keyof typeof STYLES | "Normal";

const styles = (language: string): Markup => markup`<w:docDefaults><w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/><w:sz w:val="24"/><w:lang w:val="${language}"/>
</w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>
<w:pPr><w:widowControl/><w:spacing w:line="480" w:lineRule="auto"/><w:ind w:firstLine="720"/></w:pPr></w:style>
${Object.entries(STYLES).map(
  ([id, [name, look]]) =>
    markup`<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/><w:pPr>${look}</w:pPr></w:style>\n`,
)}`;

/** Letter paper, margins of an inch, and a running head on every page but the first. */
export const PAGE = markup`<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:pgSz w:w="12240" w:h="15840"/>
<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>
<w:pgNumType w:start="0"/><w:titlePg/></w:sectPr>`;

const relations = (targets: Record<string, string>): string =>
  markup`${XML}<Relationships xmlns="${FORMATS}/package/2006/relationships">${Object.entries(targets).map(
    ([type, target]) => markup`<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  )}</Relationships>`.source;

export function wordParts(language: string, runningHead: string): ZipEntry[] {
  const types = { document: "document.main", styles: "styles", header: "header" };
  const overrides = Object.entries(types).map(
    ([name, type]) => markup`<Override PartName="/word/${name}.xml" ContentType="${TYPE}.${type}+xml"/>`,
  );
  const head = markup`<w:p><w:pPr><w:pStyle w:val="Header"/></w:pPr><w:r><w:t xml:space="preserve">${runningHead} / </w:t></w:r>
<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>`;
  return [
    [
      "[Content_Types].xml",
      markup`${XML}<Types xmlns="${FORMATS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>${overrides}</Types>`.source,
    ],
    ["_rels/.rels", relations({ officeDocument: "word/document.xml" })],
    ["word/_rels/document.xml.rels", relations({ styles: "styles.xml", header: "header.xml" })],
    ["word/styles.xml", wordPart("styles", styles(language))],
    ["word/header.xml", wordPart("hdr", head)],
  ];
}
