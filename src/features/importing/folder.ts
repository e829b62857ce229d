import { readdirSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { Fault } from "../../host/fault.ts";
import { readBytes, sizeOf } from "../../host/read-text.ts";
import { labelOf } from "./chapters/label.ts";
import { AFTERWORD } from "./chapters/languages.ts";
import { refuseProjects } from "./formats/projects.ts";
import { type File, MAX_BYTES, MAX_DEPTH, MAX_FILES, plain } from "./source.ts";

const READABLE = /\.(?:txt|text|md|markdown|x?html?|docx|epub)$/i;
/** What systems and editors leave beside an author's files. */
const LITTER = /(?:^|\/)(?:\.|~\$|__MACOSX|Thumbs\.db|desktop\.ini)|[/~]$/;

export const stemOf = (path: string): string => basename(path, extname(path));

/** A file's name as a heading: "03-the_ferry.md" gives "03 the ferry". */
export const nameOf = (path: string): string =>
  plain(
    stemOf(path)
      .replace(/_|(?<! )-(?! )/g, " ")
      .replace(/^(ch[a-z]*)(?=\d)/i, "$1 "),
  );

const RANKS: Record<string, number> = { contents: -2, matter: -2, prologue: -1, epilogue: 1 };

const BACK_MATTER = new RegExp(`^(?:about|${AFTERWORD})`, "u");

export const isBesideChapters = (name: string): boolean => RANKS[labelOf(name)?.rank ?? ""] !== undefined;

/** Prologues sort first and epilogues last, and "Chapter Nine" and "Chapter IX" sort as "Chapter 9". */
function sortKey(path: string): string {
  const steps = path.split("/").map((step, i, all) => {
    const name = nameOf(i < all.length - 1 ? `${step}.folder` : step);
    const label = labelOf(name) ?? labelOf(name.split(" ").slice(0, 2).join(" "));
    const rank = BACK_MATTER.test(name.toLowerCase()) ? 2 : (RANKS[label?.rank ?? ""] ?? 0);
    const counted = label && !/\d/.test(name) && label.number >= 0;
    const numbered = counted ? `${label.rank === "bare" ? "" : label.series} ${label.number}` : name;
    return `${rank + 2} ${numbered.replace(/^ch(?:ap)?\.? /i, "chapter ").trim()}`;
  });
  return steps.join(" / ");
}

/** The paths that hold a manuscript, in natural order, with a warning about the rest. */
export function inReadingOrder(paths: string[], folder: string): { paths: string[]; warnings: string[] } {
  const own = paths.filter((path) => !LITTER.test(path));
  const { compare } = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const keyed = own.filter((path) => READABLE.test(path)).map((path) => ({ path, key: sortKey(path) }));
  // One stray document among an author's chapters is only left out.
  refuseProjects(folder, [
    folder,
    ...own.filter((path) => keyed.length === 0 || /MANUSKRIPT$|\.(?:scrivx|nwx|yw\d)$/.test(path)),
  ]);
  if (keyed.length === 0)
    throw new Fault(`Cannot import ${folder}: it holds no .txt, .md, .html, .docx or .epub file. Check the path.`);
  const others = own.filter((path) => !READABLE.test(path));
  const more = others.length > 5 ? ` and ${others.length - 5} more` : "";
  const sorted = keyed.sort((a, b) => compare(a.key, b.key) || compare(a.path, b.path)).map(({ path }) => path);
  const left = others.length > 0 ? [`Left out, as not text: ${others.slice(0, 5).join(", ")}${more}.`] : [];
  return { paths: sorted, warnings: [...left, ...unplaced(sorted)] };
}

/** Among numbered files, one whose name has no place in their count falls wherever the alphabet puts it. */
function unplaced(paths: string[]): string[] {
  const isCounted = (path: string) => /^\d/.test(nameOf(path)) || labelOf(nameOf(path))?.rank === "chapter";
  const loose = paths.filter((path) => !isCounted(path) && !isBesideChapters(nameOf(path)));
  const isNumbered = loose.length < paths.length / 2;
  if (!isNumbered && !loose.some((path) => labelOf(nameOf(path))?.rank === "interlude")) return [];
  return loose.slice(0, 5).map((path) => {
    const before = paths[paths.indexOf(path) - 1];
    return `The place of ${path} is unknown, so it was put ${before ? `after ${before}` : "first"}. If that is wrong, give --move.`;
  });
}

export function filesIn(folder: string): { files: File[]; warnings: string[] } {
  const sizes = new Map<string, number>();
  const refuse = (cause: string) =>
    new Fault(`Cannot import ${folder}: ${cause}. Name the folder that holds only the chapters.`);
  const walk = (under: string, depth: number): void => {
    if (depth > MAX_DEPTH.folders) throw refuse(`its folders are nested more than ${MAX_DEPTH.folders} deep`);
    for (const name of readdirSync(join(folder, under)).filter((each) => !LITTER.test(each))) {
      const stats = statSync(join(folder, under, name), { throwIfNoEntry: false });
      if (stats?.isDirectory()) walk(`${under}${name}/`, depth + 1);
      else if (stats?.isFile()) sizes.set(under + name, stats.size);
      if (sizes.size > MAX_FILES) throw refuse(`it holds more than ${MAX_FILES} files`);
    }
  };
  walk("", 0);
  const { paths, warnings } = inReadingOrder([...sizes.keys()], folder);
  if (paths.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0) > MAX_BYTES)
    throw refuse(`its files pass the limit of ${sizeOf(MAX_BYTES)}`);
  return {
    files: paths.map((name) => ({ name, bytes: readBytes(join(folder, name), "the manuscript", MAX_BYTES) })),
    warnings,
  };
}
