import * as z from "zod";
import type { Steps } from "../../../engine/job-kind.ts";
import { askUnchecked, task } from "../../../prompt/ask.ts";
import { bullets, cached, instructions, type Part, part, partIf, uncached } from "../../../prompt/pack.ts";
import { tabled, untabled } from "../../../prompt/rows.ts";
import type { Contract } from "../../../story/plan.ts";
import { repeats } from "../../../story/secrets.ts";
import { STANDING } from "../../../story/standing.ts";
import {
  type Evidence,
  type Examinee,
  evidenceFor,
  extractionSchema,
  gameExtractionSchema,
  summarisingParts,
  summarySchema,
} from "../../ledger/index.ts";
import { meaningsOf } from "../../search/index.ts";
import { auditSchema, type Check, checkLine } from "../auditor.ts";
import { AUDITOR_BUDGET, type Examining, extractorsBrief, ON_PASSAGES, ROOM_FOR_MEANING } from "../examine.ts";
import { EXAMINER_LEDGER_PROMPT, EXAMINER_PROMPT } from "../prompts/sitting.ts";
import type { Ahead } from "./records.ts";

/** What each scene after the first adds to the auditor's budget. */
const TOKENS_A_SCENE = 6000;

/** A candidate, and whether the ledger still needs reading from it. */
export interface Sitter {
  scene: number;
  contract: Contract;
  checks: Check[];
  text: string;
  extracts: boolean;
}

export interface Answers {
  scenes: Pick<Ahead, "audit" | "extract" | "cited">[];
  summary?: string;
}

/** An operator who gave a role its own model or its own instructions gets them, in a call of its own. */
export function goesWithAuditor(steps: Steps, role: string): boolean {
  const isInstructed = steps.look(`instructed ${role}`, ({ records }) => Boolean(records.get(STANDING, role)));
  return !isInstructed && steps.model(role) === steps.model("auditor");
}

export const ledgerSchema = (game: boolean) => (game ? gameExtractionSchema : extractionSchema);

export function examinerSchema({ game, extracts, summarises }: Record<"game" | "extracts" | "summarises", boolean>) {
  const each = (schema: z.ZodObject) => z.array(z.object({ scene: z.int(), ...tabled(schema).shape }));
  return z.object({
    audits: each(auditSchema),
    ...(extracts && { ledgers: each(ledgerSchema(game)) }),
    ...(summarises && { summary: summarySchema }),
  });
}

const entries = z.array(z.looseObject({ scene: z.number() }).nullable().catch(null)).catch([]);
const anyReply = z.object({ audits: entries, ledgers: entries, summary: z.unknown().optional() });

function answerFor(list: z.infer<typeof entries>, place: number, schema: z.ZodObject): string {
  const { scene, ...answer } = list.find((each) => each?.scene === place) ?? {};
  return scene === undefined ? "" : JSON.stringify(untabled(schema, answer));
}

const verdicts = z.object({ checks: z.array(z.object({ verdict: z.unknown() }).catch({ verdict: "" })) });

/** Whether a scene's share of an examination fails a check, or asks for evidence. */
export const hasDoubts = (audit: string | undefined): boolean =>
  verdicts
    .safeParse(audit && JSON.parse(audit))
    .data?.checks.some(({ verdict }) => verdict === "FAIL" || verdict === "INSUFFICIENT_EVIDENCE") ?? false;

const citedIn = (answers: string, { labels, unknown }: Evidence): Ahead["cited"] => {
  const cited = Object.entries(labels).filter(([label]) => answers.includes(label));
  return {
    labels: Object.fromEntries(cited),
    unknown: unknown.filter(({ id, value }) => cited.some(([, each]) => each === id) || repeats(answers, value)),
  };
};

/** The checks that every scene has are listed once. */
function checkParts(sitters: Sitter[]): Part[] {
  const lines = sitters.map(({ checks }) => checks.map(checkLine));
  const common = (lines[0] ?? []).filter((line) => lines.every((own) => own.includes(line)));
  const reason = "the rules, the contracts and the locks";
  return [
    part("checks every scene", bullets(common), reason),
    ...sitters.flatMap(({ scene }, i) =>
      partIf(`checks scene ${scene}`, bullets(lines[i]?.filter((line) => !common.includes(line)) ?? []), reason),
    ),
  ];
}

function systemFor({ auditor, extractor }: Examining, extracts: boolean): Part[] {
  const audits = uncached(auditor.system);
  const ledger = uncached(extracts ? (extractor ?? []) : []).filter(
    ({ text }) => !audits.some((each) => each.text === text),
  );
  const [orders, ...material] = ledger;
  return cached([
    instructions(EXAMINER_PROMPT),
    ...audits.slice(0, 1),
    ...(orders ? [instructions(`${orders.text}\n\n${EXAMINER_LEDGER_PROMPT}`)] : []),
    ...material,
    ...audits.slice(1),
  ]);
}

/**
 * Audits consecutive candidates in one call, with their extractions and their chapter's summary where those are wanted.
 * Nothing is checked here: each answer goes to the step that would have asked for it.
 */
export async function examineTogether(
  steps: Steps,
  step: string,
  first: Examining,
  sitters: Sitter[],
  summarises: boolean,
): Promise<Answers> {
  const examinees: Examinee[] = [];
  for (const [i, { contract, text }] of sitters.entries())
    examinees.push({ contract, text, meanings: await meaningsOf(steps, `${step}-meanings-${i}`, text) });
  const evidence = steps.look(`${step}-touched`, (view) => evidenceFor(view, first.scene, ...examinees));
  const summary = summarises
    ? steps.look(`${step}-summary`, (view) => summarisingParts(view, first.scene, examinees))
    : [];
  const read = sitters.filter(({ extracts }) => extracts);
  const places = sitters.map(({ scene }) => scene).join(", ");
  const orders = [
    `Audit the candidate for each of these scenes: ${places}. Answer every check for each.${evidence.pages.length > 0 ? ON_PASSAGES : ""}`,
    first.game?.printsBoxes && "Code will put right the numbers in the status boxes, so fail none of those.",
    ...read.map(({ scene, contract }) => [`Take down scene ${scene}.`, ...extractorsBrief(contract)].join(" ")),
    summarises && "Then summarise the chapter that they make.",
  ];
  const prompt = {
    role: "auditor",
    system: systemFor(first, read.length > 0),
    user: [
      ...uncached(first.auditor.memory),
      ...evidence.lately,
      ...first.auditor.previous,
      ...evidence.rules,
      ...(read.length > 0 ? [...evidence.predicates, ...evidence.promises, ...evidence.present] : []),
      ...evidence.state,
      ...evidence.pages,
      ...sitters.map(({ scene, text }) => part(`candidate scene ${scene}`, text, "under examination")),
      ...checkParts(sitters),
      ...summary,
      task("examiner", orders.filter(Boolean).join("\n")),
    ],
    maxTokens: 1000 + 2000 * sitters.length + (first.game ? 7000 : 3500) * read.length,
    budget: AUDITOR_BUDGET + TOKENS_A_SCENE * (sitters.length - 1) + (evidence.byMeaning ? ROOM_FOR_MEANING : 0) + 3000,
  };
  const game = Boolean(first.game);
  const schema = examinerSchema({ game, extracts: read.length > 0, summarises });
  const given = await askUnchecked(steps, step, prompt, schema);
  const reply = anyReply.parse(given ?? {});
  return {
    scenes: sitters.map(({ scene, extracts }) => {
      const audit = answerFor(reply.audits, scene, auditSchema);
      const extract = answerFor(reply.ledgers, scene, ledgerSchema(game));
      return { audit, ...(extracts && { extract }), cited: citedIn(audit + extract, evidence) };
    }),
    summary: reply.summary ? JSON.stringify(reply.summary) : undefined,
  };
}
