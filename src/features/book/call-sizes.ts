import { estimateInput } from "../../engine/charge.ts";
import type { Book } from "../../engine/feature.ts";
import { thawRequest } from "../../engine/frozen-request.ts";
import { joined, NO_TOKENS, type TokenUsage } from "../../models/port.ts";
import type { Call } from "../../store/calls.ts";
import { scenesAtOnce } from "../../story/settings.ts";

/** How many of a model's calls are read back to learn how it counts. */
const SAMPLE = 8;

const TYPICAL_WORDS = 900;
const TOKENS_A_WORD = 1300 / TYPICAL_WORDS;

/** Tokens in and out of a call, and how many scenes' worth of each grows with the length of a scene. */
type Size = [input: number, output: number, scenesIn?: number, scenesOut?: number];

/**
 * By our own estimate of tokens, for scenes of 900 words, with no allowance for thinking or for the cache.
 * The main roles' tokens are near the example book's means, and the rest are guesses.
 */
const TYPICAL: Record<string, Size> = {
  listing: [1500, 500],
  architect: [3500, 5000],
  director: [11_000, 2700],
  planner: [14_400, 2800, 1],
  drafter: [10_800, 1300, 1, 1],
  repair: [11_000, 500, 2],
  polish: [11_000, 1300, 2, 1],
  extractor: [7900, 1300, 1, 1],
  auditor: [10_400, 450, 2],
  "draft-scenes": [14_000, 5400, 0, 4],
  examine: [30_000, 6500, 4, 4],
  "read-scenes": [21_800, 6500],
  summary: [6000, 500, 3],
  growth: [18_000, 1000, 4],
  "read-through": [80_000, 3500, 24],
  reader: [14_000, 500, 4],
  predictor: [17_000, 120],
  judge: [17_000, 450],
};
const ANY_OTHER: Size = [6000, 500];

/** Calls that serve a whole sitting are sized apart from their roles' others, under their steps' names. */
const SITTING_ROLES: Record<string, string> = { "draft-scenes": "drafter", examine: "auditor" };
const TYPICAL_SITTING = 4;

/** The kind of work that a call was: its role, or its step in a sitting. */
export function workOf({ role, step }: Call): string {
  if (step === "read-scenes") return step;
  const name = step.replace(/-\d+$/, "");
  return SITTING_ROLES[name] === role ? name : role;
}

export const roleOf = (work: string): string => (work === "read-scenes" ? "extractor" : (SITTING_ROLES[work] ?? work));

/** One call, for a book that has made none. */
export function typicalUsage(work: string): TokenUsage {
  const [inputTokens, outputTokens] = TYPICAL[work] ?? ANY_OTHER;
  return { ...NO_TOKENS, inputTokens, outputTokens };
}

const mean = <T>(items: T[], amount: (item: T) => number): number =>
  items.reduce((sum, item) => sum + amount(item), 0) / items.length;

/** The words that the scenes behind some calls were asked to have. The setting may have changed since. */
function wordsAskedOf({ view }: Book, calls: Call[]): number | undefined {
  const chapters = new Set(calls.filter(({ role }) => role === "drafter").map(({ chapter }) => chapter));
  const last = view.plan.chapterAt(view.manuscript.accepted())?.number ?? 0;
  const contracts = view.plan
    .chapters(last - chapters.size + 1, last)
    .flatMap((chapter) => chapter.contracts)
    .filter((contract) => !!contract);
  return contracts.length > 0 ? mean(contracts, ({ words }) => words) : undefined;
}

/** How a model's count of its prompts stands to our estimate, and to their characters. */
function counting({ db }: Book, calls: Call[]): { ratio: number; charactersPerToken: number | null } {
  const metered = calls.filter((call) => !call.estimated && call.input_tokens > 0).slice(0, SAMPLE);
  if (metered.length === 0) return { ratio: 1, charactersPerToken: null };
  const requests = metered.map(({ request }) => thawRequest(db.blobs, request));
  const tokens = mean(metered, (call) => call.input_tokens);
  const characters = mean(
    requests,
    ({ system, user, schema }) => joined([...system, ...user]).length + JSON.stringify(schema ?? "").length,
  );
  return { ratio: tokens / mean(requests, estimateInput), charactersPerToken: characters / tokens };
}

/** What a book's next calls should use, judging by its `recent` ones. */
export function callSizes(book: Book, recent: Call[]) {
  const settings = book.view.book.settings();
  const { sceneWords } = settings;
  const wordsThen = wordsAskedOf(book, recent) ?? sceneWords;
  const learnt = new Map<string | undefined, ReturnType<typeof counting>>();
  const countingOf = (model: string | undefined) => {
    const known =
      learnt.get(model) ??
      counting(
        book,
        recent.filter((call) => call.model === model),
      );
    learnt.set(model, known);
    return known;
  };

  /** In our own estimate's tokens, so that calls to one model can speak for another. */
  function usual(role: string): TokenUsage & { words: number } {
    const own = recent.filter((call) => workOf(call) === role);
    const [inputTokens, outputTokens] = TYPICAL[role] ?? ANY_OTHER;
    const share = role in SITTING_ROLES ? scenesAtOnce(settings) / TYPICAL_SITTING : 1;
    // A sitting of fewer scenes is sized as one of shorter scenes.
    const words = TYPICAL_WORDS + sceneWords * (1 - share);
    if (own.length === 0) return { ...NO_TOKENS, inputTokens, outputTokens, words };
    const ours = (field: `${"input" | "output" | "cache_read" | "cache_write"}_tokens`) =>
      mean(own, (call) => call[field] / (call.estimated ? 1 : countingOf(call.model).ratio));
    return {
      inputTokens: ours("input_tokens"),
      cacheReadTokens: ours("cache_read_tokens"),
      cacheWriteTokens: ours("cache_write_tokens"),
      outputTokens: ours("output_tokens"),
      words: wordsThen,
    };
  }

  return {
    charactersPerToken: (model: string | undefined) => countingOf(model).charactersPerToken,
    /** One call, as `model` would count it. `input` is our estimate of its request, where that is known. None of it is then cached. */
    usage(role: string, model: string | undefined, input?: number): TokenUsage {
      const was = usual(role);
      const [, , scenesIn = 0, scenesOut = 0] = TYPICAL[role] ?? ANY_OTHER;
      const { ratio } = countingOf(model);
      // However short the scenes become, the instructions and the ledger remain.
      const resized = (tokens: number, scenes: number) =>
        Math.max(tokens / 10, tokens + scenes * (sceneWords - was.words) * TOKENS_A_WORD) * ratio;
      const inputTokens = input ? input * ratio : resized(was.inputTokens, scenesIn);
      const cached = (tokens: number) => (input || !tokens ? 0 : (tokens / was.inputTokens) * inputTokens);
      return {
        inputTokens,
        cacheReadTokens: cached(was.cacheReadTokens),
        cacheWriteTokens: cached(was.cacheWriteTokens),
        outputTokens: resized(was.outputTokens, scenesOut),
      };
    },
  };
}
