import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { tempFolder } from "../../support/books.ts";

export const zipped = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

/** The pages are stored in the reverse of their order in the spine. */
export function epub(pages, { more = {}, listed = [] } = {}) {
  const ids = pages.map((_, i) => `page ${pages.length - i}`);
  const items = ids.map((id) => `<item id="${id}" href="${encodeURI(id)}.xhtml"/>`).sort();
  const points = listed.map(
    (title, i) =>
      `<navPoint><navLabel><text>${title}</text></navLabel><content src="${encodeURI(ids[i])}.xhtml"/></navPoint>`,
  );
  return zipped({
    "META-INF/container.xml": '<container><rootfile full-path="text/book.opf"/></container>',
    "text/book.opf": `<package><dc:title>Salt &amp; Tar</dc:title><dc:creator>Ann Other</dc:creator>${items.join("")}
      <item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>${ids.map((id) => `<itemref idref="${id}"/>`).join("")}</package>`,
    "text/toc.ncx": `<ncx>${points.join("")}</ncx>`,
    ...Object.fromEntries(
      pages.map((page, i) => [`text/${ids[i]}.xhtml`, `<html><body>${page}</body></html>`]).reverse(),
    ),
    ...more,
  });
}

export const run = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const docx = (body, parts = {}) =>
  zipped({
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
    ...parts,
  });

export function folderOf(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
