import { isTitle, undecorated } from "./label.ts";
import { grouped, isBody, type Line, median } from "./lines.ts";
import { chapterHeadings, looksOf } from "./scheme.ts";

/** Where something starts. Its lines run from `line` for `length`. */
export interface Heading {
  line: Line;
  length: number;
  role: "chapter" | "prologue" | "epilogue" | "part" | "matter";
  /** As the author wrote it. */
  text: string;
  title: string;
}

function headingAt(line: Line, role: Heading["role"], titleLine?: Line): Heading {
  const text = (line.label && undecorated(line.short)) || line.short || line.text;
  if (!titleLine) return { line, role, length: 1, text, title: line.label ? line.label.title : text };
  const title = titleLine.short;
  return { line, role, length: 2, text: `${text}${/[.:]$/.test(text) ? "" : ":"} ${title}`, title };
}

/** The role that a line's own words give it. */
function roleOf({ label }: Line): Heading["role"] {
  const rank = label?.rank;
  if (rank === "prologue" || rank === "epilogue" || rank === "part" || rank === "matter") return rank;
  return rank === "contents" ? "matter" : "chapter";
}

const asChapter = (line: Line): Heading["role"] => (line.label?.rank === "part" ? "chapter" : roleOf(line));

/** Prologues, parts, interludes and prefaces: what stands beside the chapters, and is known by its name or level. */
function besides(lines: Line[], chapters: Line[], end: number): Line[] {
  const [first, last] = [chapters[0], chapters.at(-1)];
  const taken = new Set(chapters);
  const level = median(chapters.map((line) => line.level ?? 0));
  const gap = median(chapters.map((line) => line.gap));
  const openings = new Map(chapters.map(({ offset, at }) => [offset, at]));
  const inside = ({ at }: Line) => first !== undefined && last !== undefined && at > first.at && at < last.at;
  const habitual = new Set(lines.filter((line) => line.label && inside(line)).map(({ short }) => short));
  return lines.filter((line) => {
    if (line.matter || line.kind !== "short" || taken.has(line)) return false;
    if (line.opens === "file") return true;
    const opening = openings.get(line.offset);
    // Straight under a chapter's heading, even "The Epilogue" is that chapter's title.
    if (opening !== undefined && opening < line.at) return false;
    const peer = line.level !== undefined && line.level <= level;
    const stands = peer || (!level && line.gap >= gap);
    switch (line.label?.rank) {
      case "prologue":
        return stands || !inside(line);
      case "epilogue":
        return line.offset > 0 && (stands || line.at > (last?.at ?? 0));
      case "interlude":
        return stands;
      case "part":
        return opening !== undefined || (stands && (peer || gap > 1 || isTitle(line.short)));
      case "matter":
      case "contents":
        if (peer || line.at < (first?.at ?? 0)) return true;
        return !inside(line) && !habitual.has(line.short) && line.offset > end / 2;
      default:
        if (!peer || lines[line.at - 1]?.label?.rank === "part") return false;
        // Before the first chapter stands the book's title, or the name of the first of several parts.
        return (
          line.at > (first?.at ?? 0) ||
          (line.at + 1 === first?.at &&
            lines.some((each) => inside(each) && each.level === line.level && each.level !== level))
        );
    }
  });
}

/** The line under a bare "Chapter 3", if it could be its title. */
function titleUnder(lines: Line[], line: Line, starts: Set<Line>): Line | undefined {
  const next = lines[line.at + 1];
  if (!next || next.matter || next.opens || starts.has(next) || line.label?.title !== "") return undefined;
  const { rank, number, title } = next.label ?? {};
  const after = lines[next.at + 1];
  if (line.label.rank !== "part" && (!after || starts.has(after))) return undefined;
  // A "1" there opens the chapter's first section.
  if ((rank === "matter" && /note/i.test(next.short)) || (rank === "bare" && number === 1 && !title)) return undefined;
  if (next.level) return next;
  if ((next.kind !== "short" && next.kind !== "prose") || /\n|: *\d/.test(next.text)) return undefined;
  const bare = next.short.replace(/^["“‘']|["”’']$/g, "");
  return isTitle(bare) && (next.kind === "short" || !/[.!?]$/.test(bare)) ? next : undefined;
}

/** A download often has the site's heading, and then the author's own. */
function withEchoes(heading: Heading, lines: Line[], starts: Set<Line>): Heading {
  const { line, length, text, title } = heading;
  const next = lines[line.at + length];
  if (!next?.short || starts.has(next) || next.matter || next.kind === "box") return heading;
  const key = (words: string) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const isSameNumber = next.label?.rank === "chapter" && next.label.number === line.label?.number;
  if (!isSameNumber && (next.kind !== "short" || ![text, title].map(key).includes(key(next.short)))) return heading;
  const fuller = !title && next.label?.title ? headingAt(next, heading.role) : heading;
  return { ...fuller, line, length: length + 1 };
}

/** Every heading in a manuscript, in order. `pattern` is the user's own rule for the chapters. */
export function findHeadings(lines: Line[], pattern?: RegExp): Heading[] {
  const lastLine = lines.at(-1);
  const end = lastLine ? lastLine.offset + (isBody(lastLine) && !lastLine.matter ? lastLine.words : 0) : 0;
  const exported = lines.filter(({ opens }) => opens === "chapter");
  if (exported.length > 0 && !pattern) {
    return exported.map((line) => ({
      ...headingAt(line, roleOf(line) === "matter" ? "chapter" : asChapter(line)),
      text: line.text,
    }));
  }
  const matches = ({ short, text, level, matter }: Line) =>
    !matter && short !== "" && [short, text, `${"#".repeat(level ?? 0)} ${text}`].some((form) => pattern?.test(form));
  const chapters = pattern ? lines.filter(matches) : chapterHeadings(lines, end);
  const others = besides(lines, chapters, end).filter((line) => !pattern || /logue$|^matter/.test(roleOf(line)));
  const starts = new Set([...chapters, ...others]);
  // One chapter that opens with a short line has not got a title. Most of them doing so, and alike, have.
  const untitled = chapters.filter(({ label }) => label?.title === "");
  const alike = grouped(
    untitled.flatMap((line) => titleUnder(lines, line, starts) ?? []),
    looksOf,
  );
  const titled = alike.some(({ length }) => length > untitled.length / 2);
  const read = (line: Line, role: Heading["role"]) => {
    const under = titleUnder(lines, line, starts);
    const usual = role === "part" || (role !== "matter" && (titled || under?.level));
    const isEcho = under?.label?.rank === "chapter" && under.label.number === line.label?.number;
    return withEchoes(headingAt(line, role, usual && !isEcho ? under : undefined), lines, starts);
  };
  return [
    ...chapters.map((line) => read(line, asChapter(line))),
    ...others.map((line) => read(line, roleOf(line))),
  ].sort((a, b) => a.line.at - b.line.at);
}
