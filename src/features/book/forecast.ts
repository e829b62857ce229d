import { dirname } from "node:path";
import { assertPriced, DEFAULT_USD_PER_DAY } from "../../engine/ceilings.ts";
import { chargeFor, priceFor } from "../../engine/charge.ts";
import type { Book } from "../../engine/feature.ts";
import { thawRequest } from "../../engine/frozen-request.ts";
import { readConfig } from "../../host/config.ts";
import { type Chosen, chooseModel, type ModelChoice } from "../../models/choice.ts";
import { FREE } from "../../models/port.ts";
import { PRESETS } from "../../models/presets.ts";
import { isModelRole } from "../../models/router.ts";
import type { Call } from "../../store/calls.ts";
import { latestAnswered } from "../../store/spending.ts";
import type { Ceilings } from "../../story/ceilings.ts";
import { callSizes, roleOf, workOf } from "./call-sizes.ts";

/** How many calls each role is to make. */
export type Work = Record<string, number>;

export interface Forecast {
  calls: number;
  /** Those of them that are to go by batch, at its prices. */
  batchedCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Null where some role's model has no price, or none is chosen. */
  usd: number | null;
  /** The models that have no price. */
  unpriced: string[];
  /** "book" where most of it rests on the book's own latest calls, and "typical" where on our figures. */
  basis: "book" | "typical";
  /** As the first role's model has counted this book's prompts. Null until it has reported any usage. */
  charactersPerToken: number | null;
}

/** About fifty scenes' worth, so that a forecast costs the same however long the book. */
export const RECENT_CALLS = 200;

/** What is known of the model that a past call went to, by its name alone. */
function lastUsed(call: Call | undefined): Pick<Chosen, "spec" | "price" | "caches" | "batch"> | undefined {
  if (!call) return undefined;
  if (Object.hasOwn(PRESETS, call.model.split(":")[0] ?? "") && call.model.includes(":"))
    return chooseModel(call.role, { model: call.model }, { default: { batch: call.batch !== null }, roles: {} });
  return { spec: call.model, price: call.micro_usd === 0 ? FREE : null };
}

/**
 * What some work should cost, such as `{ drafter: 1, extractor: 4 }`. It needs no key. With no model chosen, each role's last one is assumed.
 * `inputs` gives the tokens in an average request, for roles where the caller knows them. None is then taken as cached.
 */
export function forecast(book: Book, choice: ModelChoice, work: Work, inputs: Record<string, number> = {}): Forecast {
  const config = readConfig(dirname(book.path));
  const recent = latestAnswered(book.db, RECENT_CALLS);
  const sizes = callSizes(book, recent);
  const rows = Object.entries(work)
    .filter(([, calls]) => calls > 0)
    .map(([role, calls]) => {
      const own = recent.filter((call) => workOf(call) === role);
      const model =
        chooseModel(roleOf(role), choice, config) ?? lastUsed(own[0] ?? recent.find(({ role }) => isModelRole(role)));
      const usage = sizes.usage(role, model?.spec, inputs[role]);
      const price = model ? priceFor(own[0] ? thawRequest(book.db.blobs, own[0].request) : {}, model) : null;
      return {
        calls,
        spec: model?.spec,
        batch: model?.batch,
        measured: own.length > 0,
        ...chargeFor(usage, price, true),
      };
    });
  const total = (amount: (row: (typeof rows)[number]) => number) =>
    Math.round(rows.reduce((sum, row) => sum + row.calls * amount(row), 0));
  const unpriced = rows.filter(({ microUsd }) => microUsd === null);
  return {
    calls: total(() => 1),
    batchedCalls: total((row) => (row.batch ? 1 : 0)),
    inputTokens: total((row) => row.inputTokens),
    outputTokens: total((row) => row.outputTokens),
    usd: unpriced.length > 0 ? null : total((row) => row.microUsd ?? 0) / 1e6,
    unpriced: [...new Set(unpriced.flatMap(({ spec }) => spec ?? []))],
    basis: total((row) => Number(row.measured)) * 2 > total(() => 1) ? "book" : "typical",
    charactersPerToken: sizes.charactersPerToken(rows[0]?.spec),
  };
}

/** The ceilings that a run would work under. Throws a Fault if one is in dollars and a model has no price. */
export function ceilingsFor(book: Book, { unpriced, usd }: Forecast, overrides: Partial<Ceilings> = {}): Ceilings {
  const { maxCallsPerDay, maxTokensPerDay, maxUsdPerDay, maxUsd } = { ...book.view.book.settings(), ...overrides };
  const set = { maxCallsPerDay, maxTokensPerDay, maxUsdPerDay, maxUsd };
  assertPriced(set, unpriced[0]);
  return { ...set, maxUsdPerDay: maxUsdPerDay ?? (usd ? DEFAULT_USD_PER_DAY : null) };
}
