import type { Steps } from "../../engine/job-kind.ts";
import { joined } from "../../models/port.ts";
import { amendmentsUnder } from "../../prompt/amendments.ts";
import { askJson, sideBySide, task } from "../../prompt/ask.ts";
import { bookPart, lockParts, locksFor } from "../../prompt/book.ts";
import { gameParts, sheetParts } from "../../prompt/game.ts";
import { isGame, predicatesAt, predicatesPart, rulesParts, sheetAt } from "../../prompt/ledger.ts";
import { storySoFar } from "../../prompt/memory.ts";
import { bullets, cached, instructions, type Part, part, partIf } from "../../prompt/pack.ts";
import type { View } from "../../store/view.ts";
import type { Questions, SceneVersion } from "../../story/events.ts";
import { type Finding, finding, type Severity } from "../../story/finding.ts";
import type { SceneId } from "../../story/identity.ts";
import { EMPTY_DELTA, STORY } from "../../story/ledger.ts";
import { type Contract, contractOf } from "../../story/plan.ts";
import { repeats } from "../../story/secrets.ts";
import { digestOf } from "../../text/digest.ts";
import { estimateTokens } from "../../text/words.ts";
import {
  checkAgainstLedger,
  compileExtraction,
  type Evidence,
  EXTRACTOR_CALENDAR_PROMPT,
  EXTRACTOR_GAME_PROMPT,
  EXTRACTOR_PROMPT,
  type Extracted,
  evidenceFor,
  extractionSchema,
  FORMER_ORDERS,
  formerFields,
  formerParts,
  gameExtractionSchema,
  overdueFindings,
  setBoxes,
  withOutliving,
} from "../ledger/index.ts";
import { meaningsOf } from "../search/index.ts";
import {
  type Audit,
  amendmentChecks,
  auditFindings,
  auditSchema,
  builtInChecks,
  type Check,
  checkLine,
  contractChecks,
  inRows,
  lockChecks,
  missingChecks,
  missingQuotes,
  unaskedChecks,
  unaskedNote,
} from "./auditor.ts";
import { type Commission, noteCheck, noteEvidence } from "./commission.ts";
import { printsBoxes } from "./game.ts";
import { lookUp } from "./lookups.ts";
import { AUDITOR_PROMPT } from "./prompts/auditor.ts";
import { AUDITOR_GAME_PROMPT } from "./prompts/game.ts";
import { settleSuspicions, suspicionChecks } from "./suspicions.ts";
import { firmerVerdicts, strayVerdicts } from "./verdicts.ts";

/** What the extractor and the auditor need that does not depend on the candidate. */
export interface Examining {
  id: SceneId;
  scene: number;
  /** An imported scene has none. */
  contract?: Contract;
  /** Null when the ledger is off. */
  extractor: Part[] | null;
  /** What an earlier text of the scene introduced. */
  former: Part[];
  auditor: { system: Part[]; memory: Part[]; previous: Part[]; note?: Part[] };
  checks: Check[];
  /** False where only code is to look for faults. */
  isAudited?: boolean;
  /** The weight of a break with the ledger. */
  canon: Severity;
  /** In a book with a game: whether code prints its status boxes. */
  game?: { printsBoxes: boolean };
  /** Where the text was examined beside others: what those answers cite, which may have been shown for another's sake. */
  cited?: Pick<Evidence, "labels" | "unknown">;
}

const EXTRACTOR_BUDGET = 14_000;
export const AUDITOR_BUDGET = 20_000;
/** What meaning finds has room of its own, or it would push out the earlier passages. */
export const ROOM_FOR_MEANING = 3000;

/** What a rewrite is held to in place of the plan's contract. */
export interface Revised {
  contract: Contract;
  commission?: Commission;
}

const canonOf = (view: View): Severity => (view.book.settings().ledger === "required" ? "blocking" : "warning");

/** What a scene is held to. */
export function checksFor(view: View, scene: number, contract?: Contract, commission?: Commission): Check[] {
  const payoffs = contract?.pays.flatMap((id) => view.ledger.definition("promise", id, scene)?.text ?? []) ?? [];
  return [
    ...builtInChecks(canonOf(view)),
    ...(contract ? contractChecks(contract, payoffs) : []),
    ...lockChecks(locksFor(view, "prose", view.plan.chapterAt(scene)?.number ?? 0)),
    ...amendmentChecks(amendmentsUnder(view, scene)),
    ...(commission ? [noteCheck(commission)] : []),
  ];
}

export function gatherExamining(view: View, scene: number, revised?: Revised): Examining {
  const chapter = view.plan.chapterAt(scene);
  const contract = revised?.contract ?? (chapter && contractOf(chapter, scene));
  const commission = revised?.commission;
  const { ledger } = view.book.settings();
  const locks = locksFor(view, "prose", chapter?.number ?? 0);
  const book = bookPart(view);
  const game = isGame(view, scene) ? { printsBoxes: printsBoxes(view, scene) } : undefined;
  const orders = (own: string, inGame: string) => instructions(game ? `${own}\n\n${inGame}` : own);
  return {
    id: view.places.sceneId(scene),
    scene,
    contract,
    canon: canonOf(view),
    game,
    extractor:
      ledger === "off"
        ? null
        : cached([
            orders(`${EXTRACTOR_PROMPT}\n\n${EXTRACTOR_CALENDAR_PROMPT}`, EXTRACTOR_GAME_PROMPT),
            book,
            predicatesPart(predicatesAt(view, scene)),
            ...sheetParts(sheetAt(view, scene)),
          ]),
    former: formerParts(view, scene),
    auditor: {
      system: cached([
        orders(AUDITOR_PROMPT, AUDITOR_GAME_PROMPT),
        book,
        ...gameParts(view, scene),
        ...rulesParts(view, scene),
        ...lockParts(locks),
      ]),
      memory: cached(storySoFar(view, chapter?.number ?? 0, 2000)),
      previous: partIf("previous-scene", view.manuscript.scene(scene - 1)?.text ?? "", "the scene before", "core"),
      note: commission && noteEvidence(commission),
    },
    checks: checksFor(view, scene, contract, commission),
  };
}

const candidatePart = (text: string) => part("candidate", text, "the scene under examination");

/** What an extractor is told of a scene's plan. */
export const extractorsBrief = (contract: Contract | undefined): string[] => [
  ...(contract ? [`Its viewpoint character is ${contract.viewpoint}.`] : []),
  ...(contract?.plants.length
    ? [`It was meant to open these promises; record those that it does: ${contract.plants.join(" / ")}`]
    : []),
];

async function extract(
  steps: Steps,
  step: string,
  { scene, contract, extractor, former, game }: Examining,
  evidence: Evidence,
  text: string,
) {
  if (!extractor) {
    const outliving = (view: View) => withOutliving(view, scene, EMPTY_DELTA);
    return { summary: contract?.exit ?? "", delta: former.length > 0 ? steps.look(step, outliving) : EMPTY_DELTA };
  }
  const orders = [`Take down scene ${scene}.`, ...extractorsBrief(contract), former.length > 0 && FORMER_ORDERS];
  const user = [
    ...evidence.predicates,
    ...evidence.state,
    ...evidence.promises,
    ...evidence.present,
    ...former,
    candidatePart(text),
    task("extractor", orders.filter(Boolean).join("\n")),
  ];
  const compile = (reply: Extracted) =>
    steps.look(`compile ${step} ${digestOf(reply)}`, (view) =>
      compileExtraction(view, scene, text, reply, evidence.labels),
    );
  const prompt = {
    role: "extractor",
    system: extractor,
    user,
    maxTokens: game ? 9000 : 4000,
    budget: EXTRACTOR_BUDGET,
  };
  const schema = game ? gameExtractionSchema : extractionSchema;
  const reply = await askJson<Extracted>(
    steps,
    step,
    prompt,
    former.length > 0 ? schema.extend(formerFields) : schema,
    {
      flaws: (each) => compile(each).flaws,
    },
  );
  return { summary: reply.summary, delta: compile(reply).delta };
}

/** Times that an auditor short of evidence may search and try again. */
const SEARCHES = 2;
const PAGES_FOR_A_SUSPICION = 4;

export const ON_PASSAGES =
  " The earlier passages are the book's own words, and part of the record. A search found them, so many will have no bearing.";

async function audit(
  steps: Steps,
  step: string,
  { id: own, scene, auditor }: Examining,
  evidence: Evidence,
  text: string,
  checks: Check[],
) {
  const unasked = (answers: Audit["checks"]) => {
    const silent = checks.filter(({ id }) => !answers.some((each) => each.id === id));
    return silent.length > 0 ? unaskedChecks(silent, steps.answered(step)) : [];
  };
  const { note = [] } = auditor;
  const ask = async (name: string, asked: Check[], passages: Part[]) => {
    const user = [
      ...auditor.memory,
      ...evidence.lately,
      ...auditor.previous,
      ...evidence.rules,
      ...evidence.state,
      ...passages,
      ...note,
      candidatePart(text),
      part("checks", bullets(asked.map(checkLine)), "the rules, the contract and the locks"),
      task(
        "auditor",
        `Audit the candidate for scene ${scene}. Answer every check.${passages.length > 0 ? ON_PASSAGES : ""}`,
      ),
    ];
    const prompt = {
      role: "auditor",
      system: auditor.system,
      user,
      maxTokens: 1500 + 100 * asked.length,
      budget: AUDITOR_BUDGET + (evidence.byMeaning ? ROOM_FOR_MEANING : 0) + estimateTokens(joined(note)),
    };
    const reply = await askJson(steps, name, prompt, auditSchema, {
      flaws: (each) => strayVerdicts(asked, each),
      merge: (earlier, later) => ({
        ...firmerVerdicts(asked, text, inRows(earlier), inRows(later)),
        shown: [],
        passed: [],
      }),
      must(each) {
        const rows = inRows(each);
        return missingChecks(
          asked.filter((check) => !unasked(rows.checks).includes(check)),
          rows,
        );
      },
      should: (each) => missingQuotes(asked, inRows(each), text),
    });
    return inRows(reply).checks.filter(({ id }) => asked.some((check) => check.id === id));
  };

  let answers = await ask(step, checks, evidence.pages);
  const passages: Part[] = [];
  for (let search = 1; search <= SEARCHES; search++) {
    const short = answers.filter(({ verdict }) => verdict === "INSUFFICIENT_EVIDENCE");
    const queries = short.map(({ note, quote }) => note || quote).filter(Boolean);
    const found = await lookUp(steps, `${step}-search-${search}`, queries, { before: scene }, passages);
    if (found.length === 0) break;
    passages.push(...found);
    const unsettled = checks.filter(({ id }) => short.some((each) => each.id === id));
    answers = [
      ...answers.filter((each) => !short.includes(each)),
      ...(await ask(`${step}-again-${search}`, unsettled, [
        ...evidence.pages.filter(({ text }) => !passages.some((each) => each.text === text)),
        ...passages,
      ])),
    ];
  }
  return [
    ...auditFindings(own, text, checks, { checks: answers }, evidence.labels),
    ...unasked(answers).map((check) => unaskedNote(own, text, check)),
  ];
}

/** A suspicion says what the record has, so it needs only the sheets that it names and the nearest passages. */
function narrowed(input: Examining, evidence: Evidence, checks: Check[]): [Examining, Evidence] {
  const isNamed = ({ name }: Part) => checks.some(({ text }) => text.includes(name.split(" ")[1] ?? ""));
  const pages = evidence.pages.toSorted((a, b) => Number(a.need) - Number(b.need)).slice(0, PAGES_FOR_A_SUSPICION);
  return [
    { ...input, auditor: { ...input.auditor, memory: [] } },
    { ...evidence, state: evidence.state.filter(isNamed), pages },
  ];
}

/** A finding's message goes to a repair and to the next take, so it may not carry what their viewpoint does not know. */
function discreet(found: Finding, { unknown }: Evidence, text: string): Finding {
  // A message about the contract repeats the contract, which the writer has.
  const tells = (value: string) => repeats(found.message, value) && !repeats(`${text} ${found.basis}`, value);
  const fact = unknown.find(({ id, value }) => id === found.basis || tells(value));
  if (!fact) return found;
  return {
    ...found,
    message: `This conflicts with fact ${fact.id}, which the viewpoint character does not know. Leave the matter open.`,
  };
}

export interface Examination {
  extraction: NonNullable<SceneVersion["extraction"]>;
  findings: Finding[];
  questions: Questions;
  /** The suspicions that the auditor has passed, in this round or an earlier one. */
  cleared: string[];
}

export const stepOf = (step: string, round: number) => (round === 0 ? step : `${step}-${round}`);

async function evidenceOf(steps: Steps, { scene, contract, cited }: Examining, text: string, round: number) {
  const meanings = await meaningsOf(steps, stepOf("meanings", round), text);
  const own = steps.look(stepOf("touched", round), (view) => evidenceFor(view, scene, { contract, text, meanings }));
  return { ...own, labels: { ...cited?.labels, ...own.labels }, unknown: [...own.unknown, ...(cited?.unknown ?? [])] };
}

/** Sets a model's status boxes from the ledger. The extractor goes first, so that the auditor reads what readers will. */
export async function withBoxesSet(steps: Steps, input: Examining, draft: string, round: number) {
  const { summary, delta } = await extract(
    steps,
    stepOf("extract", round),
    input,
    await evidenceOf(steps, input, draft, round),
    draft,
  );
  const set = steps.look(stepOf("boxes", round), (view) => setBoxes(view, input.scene, draft, delta));
  return { text: set.text, changes: set.changes, extraction: { summary, delta: set.delta } };
}

/**
 * Reads one text with fresh eyes: extractor and auditor side by side, then code, then the auditor again if code has
 * suspicions. `round` keeps the steps of one job apart. Given an `extraction`, it audits only. A suspicion that was
 * `cleared` before a repair, and is the same after it, is not asked about again.
 */
export async function examine(
  steps: Steps,
  input: Examining,
  text: string,
  round: number,
  kept?: Examination["extraction"],
  cleared: string[] = [],
): Promise<Examination> {
  const { id, scene, canon, isAudited = true } = input;
  const named = (step: string) => stepOf(step, round);
  const evidence = await evidenceOf(steps, input, text, round);
  const [extraction, audited] = await sideBySide([
    kept ?? extract(steps, named("extract"), input, evidence, text),
    isAudited ? audit(steps, named("audit"), input, evidence, text, input.checks) : [],
  ]);
  const { doubts, overdue } = steps.look(named("proofs"), (view) => ({
    doubts: checkAgainstLedger(view, scene, text, extraction.delta),
    overdue: overdueFindings(view, scene, extraction.delta),
  }));
  const open = doubts.filter(
    ({ proven, basis }) => !proven && !audited.some((each) => each.basis === basis && each.span),
  );
  const suspicions = await settleSuspicions(
    steps,
    named("suspicions"),
    suspicionChecks(isAudited ? open : [], text, canon).filter((each) => !cleared.includes(each.text)),
    (step, checks) => audit(steps, step, ...narrowed(input, evidence, checks), text, checks),
  );
  const findings = [
    ...doubts
      .filter(({ proven }) => proven)
      .map((each) => finding(id, text, { ...each, severity: canon, source: "code" })),
    ...audited,
    ...suspicions.findings,
  ].map((each) => discreet(each, evidence, text));
  if (input.extractor && !extraction.delta.claims.some(({ entity, span }) => span && entity !== STORY)) {
    findings.push(
      finding(id, text, {
        rule: "no-yield",
        severity: "note",
        source: "code",
        message: "No fact could be taken from this scene.",
        span: null,
      }),
    );
  }
  return {
    extraction,
    findings: [...findings, ...overdue],
    questions: evidence.questions,
    cleared: [...cleared, ...suspicions.cleared],
  };
}
