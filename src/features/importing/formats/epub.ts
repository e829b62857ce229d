import { posix } from "node:path";
import querystring from "node:querystring";
import { Fault } from "../../../host/fault.ts";
import { isTitle, labelOf } from "../chapters/label.ts";
import { type Paragraph, plain, type Source } from "../source.ts";
import { type Archive, damaged, elementsIn, textIn, textOf } from "./archive.ts";
import { readStyles, type Styles } from "./css.ts";
import { isOurs, type Page, readHtml } from "./html.ts";

const beside = (file: string, href = ""): string => posix.join(posix.dirname(file), querystring.unescape(href));

/** Fonts are often encrypted in books that are free to read. Only encrypted text locks one. */
function requireUnlocked(archive: Archive, name: string): void {
  const encrypted = elementsIn(archive.get("META-INF/encryption.xml"), name, ["CipherReference"]);
  const locked = encrypted.some(({ attributes }) => !/\.(?:[ot]tf|ttc|woff2?|dat)$/i.test(attributes.URI ?? ""));
  if (locked || ["rights.xml", "sinf.xml", "license.lcpl"].some((file) => archive.has(`META-INF/${file}`))) {
    throw new Fault(
      `Cannot import ${name}: it is locked with DRM. Import a copy without DRM, or the manuscript it was made from.`,
    );
  }
}

const LISTS = ["nav", "navMap", "pageList", "navList"];

/** The book's table of contents, from EPUB 2's NCX or EPUB 3's navigation page. Both may list pages and pictures too. */
function contentsIn(archive: Archive, path: string, name: string): { title: string; target: string }[] {
  let isContents = true;
  return elementsIn(archive.get(path), name, [...LISTS, "navLabel", "content", "a"]).flatMap(
    ({ tag, attributes, text }, i, all) => {
      if (LISTS.includes(tag)) isContents = /\b(?:toc|navMap|nav)\b/.test(attributes["epub:type"] ?? tag);
      const href = isContents && (tag === "a" ? attributes.href : attributes.src);
      return href ? [{ title: plain(tag === "a" ? text : (all[i - 1]?.text ?? "")), target: beside(path, href) }] : [];
    },
  );
}

/** Where headings are pictures or styled paragraphs, the table of contents stands in for them. */
function withListedHeadings(pages: Map<string, Page>, contents: { title: string; target: string }[]): Paragraph[] {
  const titles = new Map<Paragraph | undefined, string>();
  for (const { title, target } of contents) {
    const [path = "", id] = target.split("#");
    const page = pages.get(path);
    const paragraph = page?.paragraphs[page.anchors.get(id ?? "") ?? 0];
    if (paragraph && title) titles.set(paragraph, title);
  }
  if (titles.size < 2)
    for (const [i, page] of [...pages.values()].entries()) titles.set(page.paragraphs[0], `Section ${i + 1}`);
  const all = [...pages.values()].flatMap(({ paragraphs }) => paragraphs);
  const headings = all.filter(({ level, text }) => level || labelOf(plain(text.slice(0, 300)))?.rank === "chapter");
  if (headings.length > titles.size / 2) return all;
  return all.flatMap((paragraph) => {
    const title = titles.get(paragraph);
    if (!title || paragraph.matter) return paragraph;
    const own = plain(paragraph.text);
    if (paragraph.level || own === title || isTitle(own)) return { ...paragraph, level: 1 };
    return [{ text: title, gap: 1, level: 1 }, paragraph];
  });
}

/** Pages are read in the order of the spine, whatever their names or their order in the archive. */
export function readEpub(archive: Archive, name: string, encoding?: string): Source {
  requireUnlocked(archive, name);
  const root = elementsIn(archive.get("META-INF/container.xml"), name, ["rootfile"])[0]?.attributes["full-path"] ?? "";
  const opf = archive.get(root);
  if (!opf) throw damaged(name, "its package file is missing");
  const elements = elementsIn(opf, name, ["item", "itemref", "title", "creator"]);
  const items = elements.filter(({ tag }) => tag === "item").map(({ attributes }) => attributes);
  const byId = new Map(items.map((item) => [item.id, item]));
  const styles: Styles = new Map();
  for (const [path, bytes] of archive) if (path.endsWith(".css")) readStyles(bytes.toString(), styles);

  const pages = new Map<string, Page>();
  const exported = isOurs(opf.toString());
  for (const { attributes } of elements.filter(({ tag }) => tag === "itemref")) {
    const item = byId.get(attributes.idref);
    const path = beside(root, item?.href);
    if (!item || item["media-type"]?.startsWith("image/") || pages.has(path)) continue;
    const bytes = archive.get(path);
    if (!bytes) throw damaged(name, `${path} is missing`);
    pages.set(path, readHtml(textIn(bytes, `${path} in ${name}`, encoding), name, styles, exported));
  }
  const list =
    items.find((item) => item["media-type"]?.includes("dtbncx")) ??
    items.find((item) => item.properties?.includes("nav"));
  return {
    paragraphs: withListedHeadings(pages, list ? contentsIn(archive, beside(root, list.href), name) : []),
    hidden: [...pages.values()].flatMap(({ hidden }) => hidden),
    title: textOf(elements, "title"),
    author: textOf(elements, "creator"),
    encoding: encoding ?? "utf-8",
    warnings: [],
  };
}
