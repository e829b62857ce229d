import type { Price, Request, Route, TokenUsage } from "../model/port.ts";
import { joined } from "../model/port.ts";
import { estimateTokens } from "../prose/words.ts";
import { callsView, dayOf } from "../store/calls.ts";
import type { Db } from "../store/db.ts";
import type { Charge } from "../store/log.ts";
import type { Settings } from "../story/settings.ts";
import { Waiting } from "./waiting.ts";

export type Ceilings = Pick<Settings, "maxCallsPerDay" | "maxTokensPerDay" | "maxUsdPerDay" | "maxUsd">;

const DAY_MS = 86_400_000;
const DEFAULT_USD_PER_DAY = 10;

export function chargeFor(usage: TokenUsage, price: Price | null, estimated: boolean): Charge {
  const fresh = usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens;
  const microUsd =
    price &&
    Math.ceil(
      fresh * price.input +
        usage.cacheReadTokens * price.cacheRead +
        usage.cacheWriteTokens * price.cacheWrite +
        usage.outputTokens * price.output +
        (price.call ?? 0) * 1e6,
    );
  return { ...usage, microUsd, estimated };
}

export const estimateInput = (request: Request): number =>
  estimateTokens(joined(request.system)) +
  estimateTokens(joined(request.user)) +
  estimateTokens(JSON.stringify(request.schema ?? ""));

/** A denser tokenizer than our estimate, all of it written to the cache, and an answer that uses all its room. */
export function worstCase(request: Request, route: Route): Charge {
  const inputTokens = Math.ceil(estimateInput(request) * 1.5);
  const outputTokens = request.maxTokens + route.thinkingTokens;
  return chargeFor({ inputTokens, cacheReadTokens: 0, cacheWriteTokens: inputTokens, outputTokens }, route.price, true);
}

/** Throws Waiting unless a call's worst case fits under every ceiling. Call it in the transaction that reserves the call. */
export function assertAffordable(db: Db, ceilings: Ceilings, worst: Charge): void {
  const now = db.now();
  const [today, all] = [callsView(db).usage(dayOf(now)), callsView(db).usage("all")];
  const usd = (worst.microUsd ?? 0) / 1e6;
  const tokens = today.inputTokens + today.outputTokens + worst.inputTokens + worst.outputTokens;
  const checks: [setting: string, limit: number | null, needed: number][] = [
    ["max-usd", ceilings.maxUsd, all.costUsd + usd],
    ["max-calls-per-day", ceilings.maxCallsPerDay, today.calls + 1],
    ["max-tokens-per-day", ceilings.maxTokensPerDay, tokens],
    [
      "max-usd-per-day",
      ceilings.maxUsdPerDay ?? (worst.microUsd === null ? null : DEFAULT_USD_PER_DAY),
      today.costUsd + usd,
    ],
  ];
  for (const [setting, limit, needed] of checks) {
    if (limit === null || needed <= limit) continue;
    throw new Waiting({
      kind: "ceiling",
      reason: `The next call could pass the ceiling ${setting} of ${limit}.`,
      until: setting === "max-usd" ? undefined : (Math.floor(now / DAY_MS) + 1) * DAY_MS,
      fix: `serialist config set ${setting} N`,
    });
  }
}
