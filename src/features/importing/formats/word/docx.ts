import { Fault } from "../../../../host/fault.ts";
import { sizeOf } from "../../../../host/read-text.ts";
import type { Source } from "../../source.ts";
import { type Archive, damaged, elementsIn, textOf } from "../archive.ts";
import { readHtml } from "../html.ts";
import { BodyReader } from "./body.ts";
import { Numbering } from "./numbering.ts";
import { Styles } from "./styles.ts";
import { attribute, childrenOf, rootOf, within } from "./xml.ts";

/** Word's XML is read whole, at many times its size in memory. */
const MAX_XML = 40_000_000;

export const DOCUMENT = /^word\/document\d*\.xml$/;

/** A general converter drops automatic numbers and keeps hidden text, so the document is read here. */
export function readDocx(archive: Archive, name: string): Source {
  const parts = [...archive].filter(([path]) => path.endsWith(".xml"));
  if (parts.reduce((sum, [, bytes]) => sum + bytes.length, 0) > MAX_XML) {
    throw new Fault(
      `Cannot import ${name}: it unpacks to more than the limit of ${sizeOf(MAX_XML)} for Word files. Save it as plain text, and import that.`,
    );
  }
  const part = (path: string) => rootOf(archive.get(`word/${path}.xml`), name);
  const body = within(rootOf(parts.find(([path]) => DOCUMENT.test(path))?.[1], name), "body");
  if (!body) throw damaged(name, "its document has no body");
  const reader = new BodyReader(new Styles(part("styles")), new Numbering(part("numbering")));
  const story = reader.html(body);
  const notes = ["footnotes", "endnotes"]
    .flatMap((path) => childrenOf(part(path)))
    .filter((note) => !/separator/i.test(attribute(note, "type") ?? ""))
    .map((note) => reader.html(note));
  const comments = childrenOf(part("comments")).map((comment) => reader.html(comment));
  const { paragraphs, hidden } = readHtml(
    `${story}<div role="doc-endnotes">${notes.join("")}</div><del>${comments.join(" ")}</del>`,
    name,
  );
  const properties = elementsIn(archive.get("docProps/core.xml"), name, ["title"]);
  const title =
    paragraphs.find(({ matter, level }) => matter === "Front matter" && level)?.text ?? textOf(properties, "title");
  return { paragraphs, hidden, title, encoding: "utf-8", warnings: [] };
}
