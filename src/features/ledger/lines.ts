import { SHEET } from "../../story/game-sheet.ts";
import { knowersOf } from "../../story/ledger.ts";
import { count } from "../../text/figures.ts";
import { excerpt } from "../../text/words.ts";
import { indent, type Line } from "../../ui/terminal/lines.ts";
import { definitionLine, factLine } from "../../ui/terminal/story.ts";
import type { Characters, EntityState, State } from "./state.ts";
import type { PromiseRow, SecretRow } from "./threads.ts";
import type { worldSummary } from "./world.ts";

const cited = ({ scene, quote }: { scene: number; quote: string | null }): string =>
  `scene ${scene}${quote ? `: "${excerpt(quote, 160)}"` : ", with no quote located"}`;

function claimLine(claim: EntityState["claims"][number]): string {
  const { id, predicate, object, value, knownTo, speaker, passing, ended, flashback, scene, source } = claim;
  const knowers = knowersOf(claim);
  const notes = [
    ended && "ended",
    flashback && "flashback",
    passing && "passing",
    knowers.length > 0 && `known ${knownTo.length > 0 ? "only " : ""}to ${knowers.join(", ")}`,
  ];
  const note = notes.filter(Boolean).join("; ");
  const evidence = source === "scene" ? cited(claim) : `from the ${source}${scene > 0 ? `, after scene ${scene}` : ""}`;
  const slot = speaker
    ? `${object}, says ${speaker}`
    : `${predicate}${object && predicate !== "did" ? ` ${object}` : ""}`;
  return `${id}  ${slot}: ${value}${note && ` (${note})`}  [${evidence}]`;
}

function entityLines(
  { name, id, kind, aliases, description, claims, events, history }: EntityState,
  about: Line[] = [],
): string {
  const list = (title: string, items: EntityState["claims"]) =>
    items.length > 0 && `${title}:\n${indent(items.map(claimLine).join("\n"))}`;
  const body = [description, ...about, list("Now", claims), list("Lately", events), list("History", history)];
  return `\n${name} (${kind} ${id}${aliases.length > 0 ? `; also ${aliases.join(", ")}` : ""})\n${indent(body.filter(Boolean).join("\n"))}`;
}

function framed({ scene, offset, pov, time, more }: Omit<State, "entities">, entities: string[]): Line[] {
  if (entities.length === 0) return ["The ledger is empty so far. `serialist run` builds the world."];
  const where =
    offset === null ? `At the entry of scene ${scene}` : `${count(offset, "character")} into scene ${scene}`;
  return [
    `${where}${pov ? `, as ${pov} knows it` : ""}.${time ? ` Story time: ${time}` : ""}`,
    ...entities,
    more && "\nThere are more. Raise --limit, or give a name.",
  ];
}

export const stateLines = (state: State): Line[] =>
  framed(
    state,
    state.entities.map((entity) => entityLines(entity)),
  );

export const characterLines = (cast: Characters): Line[] =>
  framed(
    cast,
    cast.characters.map(({ stage, ...each }) =>
      entityLines(each, [
        each.profile &&
          `Wants: ${each.profile.want}\nFears: ${each.profile.fear}\nContradiction: ${each.profile.contradiction}`,
        each.profile?.outgrown && `Used to want: ${each.profile.outgrown}`,
        each.speech && `Speech: ${each.speech}`,
        stage && `Stage: ${stage.stage}. ${stage.change}`,
      ]),
    ),
  );

export const promiseLines = ({
  id,
  text,
  state,
  dueChapter,
  overdue,
  opening,
  payoff,
  outcome,
}: PromiseRow): Line[] => [
  `${id} (${overdue ? "overdue" : state}${payoff ? "" : `, by chapter ${dueChapter}`}): ${text}`,
  `  Opened in ${cited(opening)}`,
  payoff && `  Closed in ${cited(payoff)}`,
  outcome && `  Outcome: ${outcome}`,
];

export const secretLines = ({ id, truth, surface, reader, stances, twist, shown, told }: SecretRow): Line[] => [
  `${id}${twist ? " (ready to turn)" : ""}: ${truth}`,
  `  Surface: ${surface}`,
  `  Stances: ${
    Object.entries(stances)
      .map((pair) => pair.join(" "))
      .join(", ") || "none"
  }`,
  `  Reader: ${reader}${told ? `, since ${cited(told)}` : ""}`,
  ...shown.map((each) => `  Shown in ${cited(each)}`),
];

type World = ReturnType<typeof worldSummary>;

export function proposalLines(proposal: World["proposal"]): string[] {
  if (!proposal) return [];
  const { definitions, claims } = proposal.delta;
  return [
    `Proposal ${proposal.hash.slice(0, 12)}, waiting for \`serialist world accept\`:`,
    ...[...definitions.map(definitionLine), ...claims.map(factLine)].map(indent),
  ];
}

export const worldLines = ({ entities, rules, predicates, sheet, secrets, proposal }: World): Line[] => [
  ...entities.map((body) => definitionLine({ kind: "entity", body })),
  ...rules.map((body) => definitionLine({ kind: "rule", body })),
  ...predicates.map((body) => definitionLine({ kind: "predicate", body })),
  sheet && definitionLine({ kind: "sheet", body: { id: SHEET, ...sheet } }),
  ...secrets.map((body) => definitionLine({ kind: "secret", body })),
  ...proposalLines(proposal),
  entities.length === 0 && !proposal && "There is no world yet. `serialist architect seed` proposes one.",
];
