import { Fault } from "../../host/fault.ts";
import { CHAPTER_KINDS } from "../../story/plan.ts";
import { count } from "../../text/figures.ts";
import { wordKeys } from "../../text/words.ts";
import { isStory, type Section } from "./chapters/sections.ts";

/** The author's word on the division. Sections are numbered as a dry run with the same `startAt` lists them. */
export interface Corrections {
  /** The opening words of paragraphs at which a chapter begins. */
  startAt?: string[];
  /** Sections that belong to the one before. */
  join?: string[];
  /** Each "N=KIND". */
  as?: string[];
  /** Each "N=M", to put section N after section M. */
  move?: string[];
}

export const SECTION_KINDS = [...CHAPTER_KINDS, "front", "back"] as const;

function startingAt(sections: Section[], words: string): Section[] {
  const key = (text: string) => `${wordKeys(text).join(" ")} `;
  const wanted = key(words);
  const found = sections.flatMap((section) =>
    section.body.flatMap((line, at) =>
      key(line.text.slice(0, words.length + 40)).startsWith(wanted) ? { section, line, at } : [],
    ),
  );
  const [only] = found;
  if (!only || found.length > 1) {
    const fix = only ? "Give more of its words." : "Copy its first words from the manuscript.";
    throw new Fault(`--start-at must name one paragraph, and ${found.length || "none"} begin with "${words}". ${fix}`);
  }
  const { section, line, at } = only;
  const heading = line.kind === "short" && at + 1 < section.body.length ? line.short : "";
  const from = at + Number(heading !== "");
  const opened = { heading, title: line.label?.title ?? heading, head: section.body.slice(at, from) };
  const rest: Section = { kind: "chapter", number: line.label?.number, ...opened, body: section.body.slice(from) };
  const first = at > 0 || section.head.length > 0 ? [{ ...section, body: section.body.slice(0, at) }] : [];
  return sections.toSpliced(sections.indexOf(section), 1, ...first, rest);
}

export function corrected(found: Section[], { startAt = [], join = [], as = [], move = [] }: Corrections): Section[] {
  const listed = startAt.reduce(startingAt, found).map((section) => ({ ...section }));
  const numbered = (flag: string, given: string | undefined): Section => {
    const section = /^\d+$/.test(given ?? "") ? listed[Number(given) - 1] : undefined;
    if (section) return section;
    throw new Fault(
      `--${flag} names no section: there are ${count(listed.length, "section")}. --dry-run shows their numbers.`,
    );
  };
  for (const [number, kind] of as.map((each) => each.split("="))) {
    const chosen = SECTION_KINDS.find((each) => each === kind);
    if (!chosen) throw new Fault(`Give --as as NUMBER=KIND, where the kind is one of ${SECTION_KINDS.join(", ")}.`);
    const section = numbered("as", number);
    // The name of unheaded matter is ours, and no heading of the author's.
    if (section.head.length === 0 && !isStory(section)) Object.assign(section, { heading: "", title: "" });
    section.kind = chosen;
  }
  let order = listed;
  for (const [number, after] of move.map((each) => each.split("="))) {
    const [section, anchor] = [numbered("move", number), after === "0" ? undefined : numbered("move", after)];
    const others = order.filter((each) => each !== section);
    if (anchor !== section) order = others.toSpliced(anchor ? others.indexOf(anchor) + 1 : 0, 0, section);
  }
  const joining = new Set(join.map((number) => numbered("join", number)));
  const sections: Section[] = [];
  for (const section of order) {
    const last = sections.at(-1);
    if (!joining.has(section)) sections.push(section);
    else if (last) last.body = [...last.body, ...section.head, ...section.body];
    else throw new Fault("The first section has none before it to join. Correct --join.");
  }
  return sections;
}
