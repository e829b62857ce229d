import { Fault } from "../../../host/fault.ts";

/** A writing program's own files, by a path that only they have, and how to get a manuscript out of it. */
const PROJECTS: [sign: RegExp, name: string, how: string][] = [
  [/\.scrivx?(?:\/|$)/, "a Scrivener project", "File > Compile, for Word (.docx)"],
  [/\.msk$|(?:^|\/)MANUSKRIPT$/, "a Manuskript project", "File > Compile, to Markdown"],
  [/\.nw[xd]$/, "a novelWriter project", "Tools > Build Manuscript, as Markdown or .docx"],
  [/\.yw[5-7]$/, "a yWriter project", "Project > Export Project, to HTML"],
  [/\.bibisco\d?$/, "a bibisco project", "Export, as .docx"],
  [/\.ul(?:yz|ysses)(?:\/|$)/, "a Ulysses sheet", "File > Export, as DOCX or Markdown"],
  [/\.vellum(?:\/|$)/, "a Vellum book", "Generate, for a generic EPUB"],
  [/\.pages(?:\/|$)|(?:^|\/)Index\/Document\.iwa$/, "a Pages document", "File > Export To > Word"],
  [/\.gdoc$/, "a link to a Google document", "File > Download > Microsoft Word"],
  [/\.odt$|^content\.xml$/, "an OpenDocument file", "File > Save As, for Word (.docx)"],
  [/\.fb2$/, "a FictionBook", "a converter such as calibre, to EPUB"],
];

/** Such a project holds notes and character sheets beside its story, and only its own program knows which is which. */
export function refuseProjects(name: string, paths: readonly string[]): void {
  const [, kind, how] = PROJECTS.find(([sign]) => paths.some((path) => sign.test(path))) ?? [];
  if (kind)
    throw new Fault(`Cannot import ${name}: it is ${kind}. Export the manuscript with ${how}, and import that.`);
}
