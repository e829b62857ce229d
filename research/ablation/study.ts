import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Book } from "../../src/engine/feature.ts";
import { runLoop } from "../../src/engine/loop.ts";
import { outlook } from "../../src/engine/outlook.ts";
import { requireRoute, type WorkerOptions, workerFor } from "../../src/engine/worker.ts";
import { startOrResume } from "../../src/features/book/create.ts";
import { report } from "../../src/features/costs/report.ts";
import { importBook } from "../../src/features/importing/import.ts";
import { readManuscript } from "../../src/features/importing/manuscript.ts";
import { FEATURES, openBook } from "../../src/features/index.ts";
import { writeWhole } from "../../src/host/write-file.ts";
import type { Router } from "../../src/models/router.ts";
import type { Settings } from "../../src/story/settings.ts";
import { ARMS, type Arm, type ArmName, ablated } from "./arms.ts";
import { type Interval, intervalOf } from "./interval.ts";

export interface Study {
  out: string;
  brief: string;
  scenes: number;
  seeds: number;
  settings?: Partial<Settings>;
  routes: Router;
  /** For each book. */
  ceilings?: WorkerOptions["ceilings"];
}

/** For each thousand words of one book. Null is pending. */
type Measures = Record<"calls" | "tokens" | "usd" | "findings", number | null>;
const PENDING: Measures = { calls: null, tokens: null, usd: null, findings: null };

/** Breaks in continuity that the prose alone can show. Contract findings are left out, as one arm has no contracts. */
const BREAKS = ["canon", "knowledge", "looping", "repeated-passage", "replayed-opening"];

/** Works a book until it is idle. Returns why it stopped short, if it did. */
async function work(book: Book, routes: Router, { ceilings }: Study): Promise<string | undefined> {
  await runLoop(workerFor(book, { routes, ceilings }), { untilIdle: true });
  return outlook(book).waits[0]?.reason;
}

/** The prose alone, imported into a new book, so that every arm meets the same extractor and auditor with all parts on. */
async function reimported({ view }: Book, folder: string): Promise<Book> {
  const path = join(folder, "reread", "book.db");
  mkdirSync(dirname(path), { recursive: true });
  if (existsSync(path)) return openBook(path);
  for (const { number, firstScene, lastScene } of view.plan.chapters(1, view.manuscript.completeChapters())) {
    const texts = view.manuscript.scenes(firstScene, lastScene).map(({ text }) => text);
    writeWhole(join(folder, "prose", `${number}.md`), `# Chapter ${number}\n\n${texts.join("\n\n* * *\n\n")}\n`);
  }
  return importBook(FEATURES, path, await readManuscript(join(folder, "prose"), { title: "Untitled" }), {
    seed: 1,
    settings: { library: false, auditImports: true },
  });
}

async function measure(study: Study, name: ArmName, seed: number): Promise<Measures & { stopped?: string }> {
  const { out, brief, scenes, routes } = study;
  const arm: Arm = ARMS[name];
  // A folder each, or a book would avoid the names that its neighbours had used.
  const folder = join(out, `${name}-${seed}`);
  mkdirSync(folder, { recursive: true });
  // A role can be taken away only where it has a call to itself.
  const fixed = { library: false, unmendable: "accept" as const, scenesPerCall: 1 };
  const settings = { ...study.settings, ...fixed, ...arm.settings };
  const book = startOrResume(FEATURES, join(folder, "book.db"), { brief, scenes, seed, settings });
  let reread: Book | undefined;
  try {
    const stopped = await work(book, ablated(routes, arm), study);
    if (stopped) return { ...PENDING, stopped };
    const { total, roles, words } = report(book);
    const per = (amount: number) => (amount * 1000) / words;
    const unsent = name === "audit" ? (roles.find(({ role }) => role === "auditor")?.calls ?? 0) : 0;
    const effort = { calls: per(total.calls - unsent), tokens: per(total.inputTokens + total.outputTokens) };
    if (["drafter", "extractor", "auditor"].some((role) => requireRoute(routes, role).rehearsal))
      return { ...PENDING, ...effort };
    const cost = { ...effort, usd: total.costUsd === null ? null : per(total.costUsd) };
    reread = await reimported(book, folder);
    const unread = await work(reread, routes, study);
    if (unread) return { ...cost, findings: null, stopped: unread };
    const found = reread.view.judgements.findings(1, reread.view.manuscript.accepted());
    return { ...cost, findings: per(found.filter(({ rule, span }) => span && BREAKS.includes(rule)).length) };
  } finally {
    book.db.close();
    reread?.db.close();
  }
}

/** An arm's own figure, and its difference from the full book of the same seed. */
export type Result = { own: Interval; difference: Interval } | "pending";

/** One book without a figure leaves the arm pending: dropping it would keep only the books that went well. */
function resultOf(own: (number | null)[], full: (number | null)[]): Result {
  if ([...own, ...full].includes(null)) return "pending";
  return {
    own: intervalOf(own.map(Number)),
    difference: intervalOf(own.map((value, i) => Number(value) - Number(full[i]))),
  };
}

/** Writes every arm at every seed. Run again, it resumes, and buys nothing twice. */
export async function runStudy(study: Study) {
  const arms = [];
  for (const arm of Object.keys(ARMS) as ArmName[]) {
    const books = [];
    for (let seed = 1; seed <= study.seeds; seed++) books.push(await measure(study, arm, seed));
    arms.push({ arm, books });
  }
  const full = arms[0]?.books ?? [];
  return arms.map(({ arm, books }) => {
    const of = (measure: keyof Measures) =>
      resultOf(
        books.map((each) => each[measure]),
        full.map((each) => each[measure]),
      );
    const stopped = books.flatMap((each) => each.stopped ?? []);
    return {
      arm,
      cost: { calls: of("calls"), tokens: of("tokens"), usd: of("usd") },
      findings: of("findings"),
      stopped,
    };
  });
}
