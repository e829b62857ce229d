// What the files of a folder are: each a chapter, or each a scene of the chapter that its folder is.

import { posix } from "node:path";
import { countWords } from "../../text/words.ts";
import { isTitle, labelOf } from "./chapters/label.ts";
import { grouped, median } from "./chapters/lines.ts";
import { isBesideChapters, nameOf } from "./folder.ts";
import { type Paragraph, plain, type Source } from "./source.ts";

type Named = Source & { name: string };

/** In a folder with no telling name, files of fewer words than this are scenes. */
const LONGEST_SCENE = 1500;

const withoutOrder = (name: string): string =>
  name.replace(/^\d+ (?=\p{L})/u, "").replace(/^./, (first) => first.toUpperCase());

/** A file's paragraphs, opening with a heading: its own if it has one, and otherwise its name. */
function headed({ name, paragraphs, title }: Named): Paragraph[] {
  const at = paragraphs.findIndex(({ matter }) => !matter);
  const first = paragraphs[at];
  if (!first || first.opens) return paragraphs;
  const line = plain(first.text.slice(0, 300));
  const fromName = withoutOrder(nameOf(name));
  const named = isBesideChapters(fromName);
  const isHeading = first.level || labelOf(line) || (isTitle(line) && paragraphs.length > at + 1);
  if (isHeading && (!named || labelOf(line))) return paragraphs.with(at, { ...first, level: 1, opens: "file" });
  const text = named && isHeading ? `${fromName}: ${line}` : (!named && title) || fromName;
  return paragraphs.toSpliced(at, named && isHeading ? 1 : 0, { text, gap: 1, level: 1, opens: "file" });
}

const rankOf = (name: string) => labelOf(withoutOrder(nameOf(name)))?.rank;
const folderOf = ({ name }: Named) => `${posix.dirname(name)}.folder`;

function holdsScenes(files: Named[], isAlone: boolean): boolean {
  const [first] = files as [Named];
  const rank = rankOf(folderOf(first));
  const opensChapter = ({ name, paragraphs }: Named) =>
    [rankOf(name), labelOf(plain(paragraphs[0]?.text.slice(0, 300) ?? ""))?.rank].includes("chapter");
  if (!first.name.includes("/") || rank === "part" || files.filter(opensChapter).length > 1) return false;
  if (rank && rank !== "bare") return true;
  const sizes = files.map(({ paragraphs }) => paragraphs.reduce((sum, { text }) => sum + countWords(text), 0));
  return !isAlone && median(sizes) < LONGEST_SCENE;
}

/** A scene's own name is the author's label for it, and no part of the book. */
function asScenes(files: Named[]): Paragraph[] {
  const heading = { text: withoutOrder(nameOf(folderOf(files[0] as Named))), gap: 1, level: 1, opens: "file" } as const;
  const scenes = files.flatMap(({ paragraphs }) => {
    const at = paragraphs.findIndex(({ matter }) => !matter);
    return [{ text: "* * *", gap: 1 }, ...paragraphs.filter(({ level }, i) => !level || i !== at)];
  });
  return [heading, ...scenes];
}

/** The files, in reading order, as one manuscript. */
export function inChapters(files: Named[]): Paragraph[] {
  const folders = grouped(files, folderOf);
  const ofScenes = new Map(
    folders.filter((each) => holdsScenes(each, folders.length === 1)).map((each) => [folderOf(each[0] as Named), each]),
  );
  return files.flatMap((file) => {
    const scenes = ofScenes.get(folderOf(file));
    if (!scenes) return headed(file);
    return scenes[0] === file ? asScenes(scenes) : [];
  });
}
