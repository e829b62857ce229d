/** What an HTML element means to a manuscript. */

import { FOOTNOTES } from "../source.ts";
import { type Look, lookOf, type Styles } from "./css.ts";

export type Attributes = Record<string, string | undefined>;

const named = (names: string) => new Set(names.split(" "));

export const BLOCKS = named(
  "p div section article aside blockquote li ul ol dl dt dd h1 h2 h3 h4 h5 h6 hgroup header footer nav main figure " +
    "figcaption pre table tr td th caption center address body hr",
);

export const UNSEEN = named("script style title svg template noscript rt rp button select textarea");

export const classesOf = (attributes: Attributes): string[] => attributes.class?.split(/\s+/) ?? [];

const TAGGED: Record<string, Look> = {
  ...Object.fromEntries(["i", "em", "cite"].map((tag) => [tag, { italic: true }])),
  ...Object.fromEntries(["b", "strong"].map((tag) => [tag, { bold: true }])),
  ...Object.fromEntries(["del", "s", "strike"].map((tag) => [tag, { hidden: true }])),
};

/** What its tag, its classes and its own style make of an element, the last of them counting most. */
export function lookAt(tag: string, attributes: Attributes, styles?: Styles): Look {
  const selectors = [...classesOf(attributes).flatMap((name) => [`.${name}`, `${tag}.${name}`]), `#${attributes.id}`];
  return Object.assign(
    { ...(Object.hasOwn(TAGGED, tag) && TAGGED[tag]), ...(attributes.hidden !== undefined && { hidden: true }) },
    ...selectors.map((selector) => styles?.get(selector)),
    attributes.style && lookOf(attributes.style),
  );
}

export const marksOf = ({ italic, bold }: Look): string => (italic ? "*" : "") + (bold ? "**" : "");

const namesOf = (attributes: Attributes): string => `${attributes.class ?? ""} ${attributes.id ?? ""}`;

/** A picture or a paragraph that stands for a break between scenes. */
export function isOrnament(tag: string, attributes: Attributes): boolean {
  const { alt = "", src = "" } = attributes;
  const names = tag === "img" ? `${namesOf(attributes)} ${alt} ${src.slice(-60)}` : (attributes.class ?? "");
  return (
    /(?:scene|section|space|text)[ _-]?break|ornament|dinkus|asterism|fleuron/i.test(names) ||
    (tag === "img" && /\b(?:orn|sep|break)(?![a-z])|divider|separator|flourish|^\W*[*⁂~#]/i.test(names))
  );
}

/** The boxes in which serial sites, and the programs that download from them, set an author's notes. */
export const isAuthorsNote = (attributes: Attributes): boolean =>
  /author-?s?[-_]?notes?|\bfff_(?:head_notes|foot_notes|chapter_summary)|\bendnotes\d|^meta\b|\bnotes module\b|\b(?:preface|afterword) group\b/i.test(
    namesOf(attributes),
  );

/** A word processor's export opens each comment and footnote with a link back to its mark. */
export function noteOpenedBy({ href = "" }: Attributes): "comment" | "footnote" | undefined {
  if (/^#(?:cmnt_ref|_msoanchor)/.test(href)) return "comment";
  return /^#(?:ftnt_ref|_ftnref|_ednref|sdfootnote\d+anc)/.test(href) ? "footnote" : undefined;
}

const STORY = /\b(?:prologue|epilogue|chapter)\b/;
const MATTER =
  /\b(?:titlepage|halftitlepage|toc|imprint|colophon|copyright-page|dedication|acknowledgments|foreword|preface|afterword|endnotes|footnotes?|loi|frontmatter|backmatter)\b/;

const NAMES: Record<string, string> = {
  toc: "Contents",
  footnote: FOOTNOTES,
  endnotes: FOOTNOTES,
  "copyright-page": "Copyright",
  loi: "Illustrations",
  titlepage: "Title page",
  halftitlepage: "Title page",
  frontmatter: "Front matter",
  backmatter: "Back matter",
};

/** The matter that an element says it is, null if it says that it is story, and undefined if it says neither. */
export function matterOf(tag: string, attributes: Attributes): string | null | undefined {
  const type = `${attributes["epub:type"] ?? ""} ${attributes.role ?? ""}`;
  if (STORY.test(type)) return null;
  if (attributes["data-matter"]) return attributes["data-matter"];
  if (attributes.id === "pg-header") return "Project Gutenberg header";
  if (attributes.id === "pg-footer") return "Project Gutenberg licence";
  if (classesOf(attributes).includes("footnotes")) return FOOTNOTES;
  const place = classesOf(attributes).find((name) => name === "front" || name === "back");
  const name = MATTER.exec(type)?.[0] ?? (tag === "nav" ? "toc" : place && `${place}matter`);
  return name && (NAMES[name] ?? name.charAt(0).toUpperCase() + name.slice(1));
}

/** Page numbers and the marks of footnotes are the edition's, not the author's. */
export const isFurniture = (attributes: Attributes): boolean =>
  /\b(?:noteref|pagebreak)\b/.test(`${attributes["epub:type"]} ${attributes.role}`) ||
  classesOf(attributes).includes("pagenum") ||
  /^#(?:cmnt|ftnt|_msocom|_msoanchor|_ftn|_edn|sdfootnote|fn:?\d)/.test(attributes.href ?? "");
