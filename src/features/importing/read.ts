import { statSync } from "node:fs";
import { decode } from "../../host/decode.ts";
import { Fault } from "../../host/fault.ts";
import { readBytes, sizeOf } from "../../host/read-text.ts";
import { inChapters } from "./files.ts";
import { filesIn, inReadingOrder } from "./folder.ts";
import { isExport, readExport } from "./formats/exported.ts";
import { refuseProjects } from "./formats/projects.ts";
import { readPlain } from "./formats/text.ts";
import { type File, MAX_BYTES, type Source } from "./source.ts";

export interface Reading {
  encoding?: string;
  heading?: RegExp;
}

/** A tag of HTML's own, written as one. A system message such as `<Body tempered>` is story. */
const TAG = /<(?:\?xml\s|!doctype html|\/?(?:html|head|body|h[1-6]|p|div|br)(?:\s*\/?>|\s+[\w:-]+\s*=))/gi;

/** How a text begins is not enough to make it a page: more tags must follow, or its name must say so. */
function isPage(name: string, text: string): boolean {
  const start = text.slice(0, 2000).trimStart();
  if (/\.x?html?$/i.test(name)) return start.includes("<");
  if (/\.md$/i.test(name) || start.search(TAG) !== 0) return false;
  const [, second] = text.matchAll(TAG);
  return second !== undefined;
}

/** A file is known by its content, so an EPUB named .txt is still an EPUB. Parsers load only when they are needed. */
async function readFile(file: File, reading: Reading, nested: boolean): Promise<Source> {
  const { name, bytes } = file;
  refuseProjects(name, [name]);
  if (bytes.toString("hex", 0, 4) === "504b0304") return readArchive(file, reading, nested);
  const { text, encoding, doubt } = decode(bytes, name, reading.encoding);
  const found = {
    encoding,
    warnings: doubt ? [`The encoding of ${name} is in doubt: ${doubt}. If its text looks wrong, give --encoding.`] : [],
  };
  if (isExport(text)) return { ...readExport(text), ...found };
  if (isPage(name, text)) {
    const { readHtml } = await import("./formats/html.ts");
    return { ...readHtml(text, name), ...found };
  }
  return { ...readPlain(text, /\.(?:md|markdown)$/i.test(name), reading.heading), ...found };
}

async function readArchive(file: File, reading: Reading, nested: boolean): Promise<Source> {
  const { name } = file;
  const archive = (await import("./formats/archive.ts")).unpack(file);
  if (archive.has("META-INF/container.xml"))
    return (await import("./formats/epub.ts")).readEpub(archive, name, reading.encoding);
  const { DOCUMENT, readDocx } = await import("./formats/word/docx.ts");
  if ([...archive.keys()].some((path) => DOCUMENT.test(path))) return readDocx(archive, name);
  refuseProjects(name, [...archive.keys()]);
  if (nested || /\.(?:epub|docx)$/i.test(name)) {
    throw new Fault(
      `Cannot import ${name}: it is an archive, but neither an EPUB nor a Word file. Save it as .docx or plain text.`,
    );
  }
  const { paths, warnings } = inReadingOrder([...archive.keys()], name);
  return readFiles(
    name,
    paths.map((path) => ({ name: path, bytes: archive.get(path) as Buffer })),
    warnings,
    reading,
  );
}

async function readFiles(folder: string, files: File[], warnings: string[], reading: Reading): Promise<Source> {
  const sources: Source[] = [];
  let size = 0;
  for (const file of files) {
    const source = await readFile(file, reading, true);
    // Each archive is within the limit, but many of them together may not be.
    size += source.paragraphs.reduce((sum, { text }) => sum + text.length, 0);
    if (size > MAX_BYTES)
      throw new Fault(
        `Cannot import ${folder}: its text passes the limit of ${sizeOf(MAX_BYTES)}. Import a part of it.`,
      );
    if (source.paragraphs.length === 0) source.warnings.push(`Left out, as empty: ${file.name}.`);
    sources.push(source);
  }
  const [only] = sources.length === 1 ? sources : [];
  return {
    ...only,
    paragraphs:
      only?.paragraphs ?? inChapters(sources.map((source, i) => ({ ...source, name: (files[i] as File).name }))),
    hidden: sources.flatMap(({ hidden = [] }) => hidden),
    encoding: [...new Set(sources.map(({ encoding }) => encoding))].join(", "),
    warnings: [...warnings, ...sources.flatMap((source) => source.warnings)],
  };
}

/** Reads an uploaded file, or the file or folder at a path. */
export function readSource(from: string | File, reading: Reading): Promise<Source> {
  if (typeof from !== "string") {
    if (from.bytes.length <= MAX_BYTES) return readFile(from, reading, false);
    throw new Fault(
      `Cannot import ${from.name}: it is larger than the limit of ${sizeOf(MAX_BYTES)}. Give a smaller file.`,
    );
  }
  if (!statSync(from, { throwIfNoEntry: false })?.isDirectory()) {
    return readFile({ name: from, bytes: readBytes(from, "the manuscript", MAX_BYTES) }, reading, false);
  }
  const { files, warnings } = filesIn(from);
  return readFiles(from, files, warnings, reading);
}
