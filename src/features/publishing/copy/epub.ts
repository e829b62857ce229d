import { type Markup, markup } from "../../../text/html.ts";
import { directionOf } from "../../book/index.ts";
import { type Copy, REMARKS_HEADING } from "./copy.ts";
import { chapterSection, leafSection, remarksSection, titleSection } from "./sections.ts";
import { plainText } from "./text.ts";
import { type ZipEntry, zipped } from "./zip.ts";

/** It names no font, colour or size of text: those are the reader's to choose. */
const STYLE = `p { margin: 0; }
.scene p + p, .scene + .scene > p:first-child, .blurb p + p { text-indent: 1.4em; }
h1 { margin: 3em 0 2em; font-size: 1.6em; font-weight: normal; line-height: 1.25; text-align: center; }
.label { display: block; margin-bottom: 0.8em; font-size: 0.6em; letter-spacing: 0.15em; text-transform: uppercase; }
.joint { display: none; }
hr { width: 20%; margin: 1.6em 40%; border: 0; border-top: 1px solid; }
blockquote { margin: 1em 2em; }
.box { margin: 1em 0; padding: 0.5em 0.8em; border: 1px solid; font-family: sans-serif; font-size: 0.9em; }
.scene .box p { margin: 0.2em 0; text-indent: 0; text-align: start; }
table { width: 100%; border-collapse: collapse; }
td, th { padding: 0.2em 0.4em; text-align: start; vertical-align: top; }
.title-page { margin: 4em 0 3em; text-align: center; }
.title-page h1 { margin: 0 0 0.8em; font-size: 2.2em; }
.title-page .label { font-size: 0.85em; }
.subtitle { margin-bottom: 2em; font-size: 1.3em; font-style: italic; }
.imprint { margin-top: 6em; font-size: 0.85em; text-align: center; }
.imprint p, .leaf p { margin: 0.6em 0; }
.leaf h2 { margin: 3em 0 1.5em; font-size: 1.3em; font-weight: normal; text-align: center; }
.note { margin-top: 4em; }
.author-note { margin: 2em 0; padding: 0.4em 0; border: solid; border-width: 1px 0; font-size: 0.9em; }
.note h2 { font-size: 1em; }
.note p { margin: 0.6em 0; }
.cover { margin: 0; text-align: center; }
.cover img { max-width: 100%; max-height: 100vh; }
nav ol { padding: 0; list-style: none; }
nav li { margin: 0.5em 0; }
`;

const XML = markup`<?xml version="1.0" encoding="UTF-8"?>\n`;

const CONTAINER = markup`${XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>\n`;

interface Part {
  name: string;
  title: string;
}

function page({ edition: { language } }: Copy, title: string, matter: string, body: Markup): Markup {
  return markup`${XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="${language}" xml:lang="${language}" dir="${directionOf(language)}">
<head><title>${title}</title><link rel="stylesheet" type="text/css" href="style.css"/></head>
<body epub:type="${matter}matter">\n${body}</body>\n</html>\n`;
}

const navigation = (parts: Part[], start: string): Markup => markup`<nav epub:type="toc" id="toc"><h1>Contents</h1><ol>
${parts.map(({ name, title }) => markup`<li><a href="${name}.xhtml">${title}</a></li>\n`)}</ol></nav>
<nav epub:type="landmarks" hidden="hidden"><ol>
<li><a epub:type="toc" href="nav.xhtml#toc">Contents</a></li>
<li><a epub:type="bodymatter" href="${start}.xhtml">Start</a></li>
</ol></nav>\n`;

/** No clock is read, or one head would give many files. A second for each chapter still shows which is newer. */
const modified = ({ lastChapter }: Copy): string =>
  new Date(Date.UTC(2000, 0, 1, 0, 0, lastChapter)).toISOString().replace(".000", "");

function packageDocument(copy: Copy, spine: string[]): Markup {
  const { author, blurb, language, tags } = copy.edition;
  const item = (name: string) =>
    markup`<item id="${name}" href="${name}.xhtml" media-type="application/xhtml+xml"${name === "nav" && markup` properties="nav"`}/>\n`;
  return markup`${XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="${language}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">${copy.identifier}</dc:identifier>
<dc:title>${copy.title}${copy.subtitle && `: ${copy.subtitle}`}</dc:title>
<dc:language>${language}</dc:language>
${author && markup`<dc:creator>${author}</dc:creator>\n`}${blurb && markup`<dc:description>${asText(blurb)}</dc:description>\n`}${tags.map((tag) => markup`<dc:subject>${tag}</dc:subject>\n`)}<meta property="dcterms:modified">${modified(copy)}</meta>
<meta name="generator" content="Serialist"/>
<meta name="cover" content="cover-image"/>
</metadata>
<manifest>
<item id="cover-image" href="cover.jpg" media-type="image/jpeg" properties="cover-image"/>
<item id="style" href="style.css" media-type="text/css"/>
${spine.map(item)}</manifest>
<spine page-progression-direction="${directionOf(language)}">
${spine.map((name) => markup`<itemref idref="${name}"/>\n`)}</spine>
</package>\n`;
}

/** Many e-book programs show a description as HTML, so it holds no angle bracket, even an escaped one. */
const asText = (blurb: string): string => plainText(blurb).trim().replaceAll("<", "‹").replaceAll(">", "›");

function* entries(copy: Copy, cover: Uint8Array): Iterable<ZipEntry> {
  const parts: Part[] = [];
  const part = (name: string, title: string, matter: "front" | "body" | "back", body: Markup): ZipEntry => {
    parts.push({ name, title });
    return [`EPUB/${name}.xhtml`, page(copy, title, matter, body).source];
  };
  yield ["mimetype", Buffer.from("application/epub+zip")];
  yield ["META-INF/container.xml", CONTAINER.source];
  yield ["EPUB/style.css", STYLE];
  yield ["EPUB/cover.jpg", cover];
  yield part("cover", "Cover", "front", markup`<div class="cover"><img src="cover.jpg" alt="${copy.title}"/></div>`);
  yield part("title", copy.title, "front", titleSection(copy));
  const rendering = { medium: "epub", reversible: true, language: copy.edition.language } as const;
  const leaves = (place: "front" | "back") =>
    copy[place].map((leaf, i) =>
      part(
        leaf.kind === "author's" ? `${place}-${i}` : leaf.kind,
        leaf.title,
        place,
        leafSection(leaf, place, rendering),
      ),
    );
  yield* leaves("front");
  const front = parts.length;
  for (const chapter of copy.chapters()) {
    const section = chapterSection(chapter, "h1", rendering);
    yield part(`chapter-${chapter.number}`, chapter.heading, "body", section);
  }
  yield* leaves("back");
  if (copy.remarks.length > 0) yield part("remarks", REMARKS_HEADING, "back", remarksSection(copy.remarks));
  const spine = parts.map(({ name }) => name).toSpliced(front, 0, "nav");
  yield part("nav", "Contents", "front", navigation(parts, parts[front]?.name ?? "title"));
  yield ["EPUB/package.opf", packageDocument(copy, spine).source];
}

/** An EPUB 3 of a copy that has at least one chapter. `cover` is a JPEG. */
export const epubCopy = (copy: Copy, cover: Uint8Array): Iterable<Uint8Array> => zipped(entries(copy, cover));
