import { boxFormat } from "../../story/box-format.ts";
import type { Directive } from "../../story/directive.ts";
import type { Finding } from "../../story/finding.ts";
import type { Claim, Definition } from "../../story/ledger.ts";
import { sheetEntries } from "../../story/litrpg.ts";
import { count, dollars } from "../../text/figures.ts";
import { clip } from "../../text/words.ts";
import { indent, type Lines, table } from "./lines.ts";

/** "1-4, 7". */
function ranges(numbers: number[]): string {
  const all = new Set(numbers);
  const ends = numbers.filter((each) => !all.has(each + 1));
  return numbers
    .filter((each) => !all.has(each - 1))
    .map((first, i) => (first === ends[i] ? `${first}` : `${first}-${ends[i]}`))
    .join(", ");
}

export const scenesNamed = (scenes: number[]): string => `scene${scenes.length === 1 ? "" : "s"} ${ranges(scenes)}`;

export function directiveLines(directive: Directive & { reached?: number[] }): string[] {
  const { id, kind, state, source, from, through, plannerOnly, text, outcome, reached = [] } = directive;
  const chapters = through === null ? `from chapter ${from}` : `chapters ${from} to ${through}`;
  const head = `${id} ${kind} by ${source}, ${chapters}${plannerOnly ? ", planner only" : ""}: ${state}`;
  const details = [`"${text}"`, outcome, reached.length > 0 ? `Reached ${scenesNamed(reached)}.` : ""];
  return [head, ...details.filter(Boolean).map(indent)];
}

interface ShownRevision {
  number: number;
  hash: string;
  at: string;
  changed: string[];
  reason: string;
}

export const revisionLines = (all: ShownRevision[]): string[] =>
  all.length === 0
    ? ["There are no revisions yet."]
    : table(
        all.map(({ number, hash, at, changed, reason }) => [
          number,
          hash.slice(0, 12),
          at.slice(0, 16).replace("T", " "),
          clip(changed.join(", "), 32),
          clip(reason, 160),
        ]),
      );

export function definitionLine(definition: Definition): string {
  const { kind, body } = definition;
  if (kind === "rule") return `${body.id}: ${body.text} Cost: ${body.cost}`;
  if (kind === "secret") return `${body.id}: ${body.truth}`;
  if (kind === "predicate") return `${body.id} (predicate): ${body.meaning}`;
  if (kind === "sheet") {
    const entries = sheetEntries(body).map(({ name, kind, meaning }) => `${name} (${kind}): ${meaning}`);
    return `The sheet:\n${indent([...entries, boxFormat(body)].join("\n"))}`;
  }
  if (kind === "promise") return `${body.id}: ${body.text}`;
  const { profile } = body;
  const inner = profile
    ? `\n  Wants: ${profile.want}\n  Fears: ${profile.fear}\n  Contradiction: ${profile.contradiction}`
    : "";
  return `${body.name} (${body.kind}, ${body.id}): ${body.description}${inner}`;
}

export const factLine = ({ entity, predicate, object, value, ended }: Claim): string =>
  `${entity} ${predicate}${object && ` ${object}`}: ${value}${ended ? " (ended)" : ""}`;

export const findingLine = ({ id, severity, rule, message, quote }: Finding): string =>
  `${id} ${severity} ${rule}: ${message}${quote && ` At: "${quote}"`}`;

interface ShownImpact {
  scenes: number[];
  rechecks: { known: number; atMost: number; budget: number };
  calls: number;
  costUsd: number | null;
}

export function impactLines({ scenes, rechecks: { known, atMost, budget }, calls, costUsd }: ShownImpact): Lines {
  const cost = costUsd === null ? "" : `, or about ${dollars(costUsd)}`;
  const reach = known === atMost ? count(known, "later scene") : `from ${known} to ${count(atMost, "later scene")}`;
  return [
    `This would change ${scenes.length > 0 ? scenesNamed(scenes) : "no scene's text"}, and recheck ${reach}.`,
    atMost > budget && `The cascade would stop at its budget of ${budget} (the cascade-scenes setting).`,
    calls > 0 && `Without repairs, that is up to ${count(calls, "call")}${cost}.`,
    "Nothing was changed.",
  ];
}

export const restructuredLines = ({
  done,
  undo,
  headingsKept,
}: {
  done: string;
  undo: string | null;
  headingsKept: number[];
}): Lines => [
  done,
  headingsKept.length > 0 &&
    `The imported headings of ${count(headingsKept.length, "chapter")}, from place ${headingsKept[0]} on, keep their own numbers.`,
  `The next run brings the ledger and the summaries up to date.${undo ? ` To undo: serialist revert ${undo.slice(0, 12)}` : ""}`,
];
