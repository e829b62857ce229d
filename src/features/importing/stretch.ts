// Published prose needs no audit and no repair, so many scenes of it can be read in one call.

import * as z from "zod";
import type { Steps } from "../../engine/job-kind.ts";
import { joined } from "../../models/port.ts";
import { askUnchecked, task } from "../../prompt/ask.ts";
import { rulesParts } from "../../prompt/ledger.ts";
import { storySoFar } from "../../prompt/memory.ts";
import { cached, instructions, type Part, part, uncached } from "../../prompt/pack.ts";
import { tabled, untabled } from "../../prompt/rows.ts";
import type { View } from "../../store/view.ts";
import type { Change } from "../../story/events.ts";
import type { ChapterId, SceneId } from "../../story/identity.ts";
import { STRETCH } from "../../story/settings.ts";
import { estimateTokens } from "../../text/words.ts";
import { EXAMINER_LEDGER_PROMPT, type Examining, ledgerSchema } from "../drafting/index.ts";
import { discoveriesSchema, evidenceFor, summarisedAhead, summarisingParts, summarySchema } from "../ledger/index.ts";
import { STRETCH_PROMPT, STRETCH_WORLD_PROMPT } from "./prompts/stretch.ts";
import { importJob, READ_AHEAD, type ReadAhead } from "./records.ts";

export const STRETCH_STEP = "read-scenes";
/** A model with less room than this reads a scene at a time. */
export const LEAST_WINDOW = 64_000;
/** For all but the scenes themselves. */
const RECORD_TOKENS = 9000;

export interface Stretch {
  scenes: { id: SceneId; number: number; text: string; hash: string }[];
  /** Those that lie wholly within it. */
  chapters: { id: ChapterId; number: number; first: number; last: number }[];
  endsBook: boolean;
}

export const cameWithManuscript = ({ judgements }: View, scene: SceneId): boolean =>
  judgements.decisions(scene).at(-1)?.job === importJob(scene);

/** The unread scenes from one on. It ends with a chapter if it can, so that the chapter's summary comes with it. */
export function stretchFrom(view: View, first: number): Stretch {
  const unread: Stretch["scenes"] = [];
  let room = STRETCH.words;
  for (const { id, number, text, hash, words, extraction } of view.manuscript.scenes(
    first,
    first + STRETCH.scenes - 1,
  )) {
    room -= words;
    if (unread.length > 0 && (room < 0 || extraction || !cameWithManuscript(view, id))) break;
    unread.push({ id, number, text, hash });
  }
  const ends = unread.findLastIndex(({ number }) => view.plan.chapterAt(number)?.lastScene === number);
  const scenes = ends < 0 ? unread : unread.slice(0, ends + 1);
  const last = first + scenes.length - 1;
  const chapters = view.plan
    .chapters(view.plan.chapterAt(first)?.number ?? 1, view.plan.chapterAt(last)?.number ?? 0)
    .filter(({ firstScene, lastScene }) => first <= firstScene && lastScene <= last)
    .map(({ id, number, firstScene, lastScene }) => ({ id, number, first: firstScene, last: lastScene }));
  return { scenes, chapters, endsBook: last === view.manuscript.accepted() };
}

const entries = (key: string) =>
  z
    .array(
      z
        .looseObject({ [key]: z.number() })
        .nullable()
        .catch(null),
    )
    .catch([]);
const anyReply = z.object({ ledgers: entries("scene"), summaries: entries("chapter"), world: z.unknown().optional() });

function partsFor(view: View, { scenes, chapters }: Stretch) {
  const first = scenes[0]?.number ?? 0;
  const { predicates, promises, present, state, labels } = evidenceFor(view, first, ...scenes);
  // With so many scenes, only the two most prominent sheets are sure of their place.
  const sheets = state.map(
    (each, i): Part =>
      i >= 2 && each.need === "core" && !each.name.startsWith("secret") ? { ...each, need: 1 } : each,
  );
  return {
    labels,
    rules: rulesParts(view, first),
    record: [
      ...storySoFar(view, view.plan.chapterAt(first)?.number ?? 0, 1200),
      ...predicates,
      ...promises,
      ...present,
      ...sheets,
    ],
    summarising: chapters.length > 0 ? summarisingParts(view, first, scenes) : [],
  };
}

/** Nothing is checked here: each answer goes to the step that would have asked for it. Returns the first scene's, and the rest to keep. */
export async function readStretch(
  steps: Steps,
  stretch: Stretch,
  { extractor, game }: Examining,
): Promise<{ own?: ReadAhead; kept: Change[] }> {
  const { scenes, chapters, endsBook } = stretch;
  const { labels, rules, record, summarising } = steps.look(STRETCH_STEP, (view) => partsFor(view, stretch));
  const [orders, ...material] = uncached(extractor ?? []);
  const texts = scenes.map(({ number, text }) => part(`candidate scene ${number}`, text, "what is read"));
  const wanted = [
    `Take down each of these scenes: ${scenes.map(({ number }) => number).join(", ")}.${endsBook ? " They end the book." : ""}`,
    ...chapters.map(({ number, first, last }) => `Summarise chapter ${number}, which is scenes ${first} to ${last}.`),
    chapters.length > 1 && "Give stages only for the last of these chapters.",
  ];
  const ledger = ledgerSchema(Boolean(game));
  const schema = z.object({
    ledgers: z.array(z.object({ scene: z.int(), ...tabled(ledger).shape })),
    summaries: z.array(z.object({ chapter: z.int(), ...summarySchema.shape })),
    world: discoveriesSchema,
  });
  const prompt = {
    role: "extractor",
    system: cached([
      instructions([STRETCH_PROMPT, orders?.text, EXAMINER_LEDGER_PROMPT, STRETCH_WORLD_PROMPT].join("\n\n")),
      ...material,
    ]),
    user: [...rules, ...record, ...texts, ...summarising, task("intake", wanted.filter(Boolean).join("\n"))],
    maxTokens: 3000 + (game ? 3000 : 1500) * scenes.length,
    budget: RECORD_TOKENS + estimateTokens(joined(texts)),
  };
  const reply = anyReply.parse((await askUnchecked(steps, STRETCH_STEP, prompt, schema)) ?? {});

  const answers = scenes.map(({ number, hash }, i): ReadAhead => {
    const { scene, ...answer } = reply.ledgers.find((each) => each?.scene === number) ?? {};
    const extract = scene === undefined ? "" : JSON.stringify(untabled(ledger, answer));
    const cited = Object.entries(labels).filter(([label]) => extract.includes(label));
    const world = i === scenes.length - 1 && reply.world ? JSON.stringify(reply.world) : undefined;
    return { hash, extract, labels: Object.fromEntries(cited), world };
  });
  const summaries = chapters.flatMap(({ id, number, first, last }) => {
    const summary = reply.summaries.find((each) => each?.chapter === number);
    const hashes = scenes.filter((each) => first <= each.number && each.number <= last).map(({ hash }) => hash);
    return summary ? summarisedAhead(id, hashes, JSON.stringify(summary)) : [];
  });
  const later = scenes.flatMap(({ id }, i) =>
    i > 0 && answers[i] ? READ_AHEAD.write(String(id), id, answers[i]) : [],
  );
  return { own: answers[0], kept: [...later, ...summaries] };
}
