import { dirname } from "node:path";
import { Fault } from "../host/fault.ts";
import type { Route } from "../models/port.ts";
import type { Charge } from "../store/events.ts";
import type { BookFile } from "../store/open.ts";
import { type Held, onShelf, type Spend } from "../store/shelf.ts";
import type { Ceilings, ShelfCeilings } from "../story/ceilings.ts";
import type { Wait } from "../story/job.ts";
import { dayOf, nextMidnight } from "../text/day.ts";
import { fixedBy, type Remedy, remedy } from "../text/remedy.ts";
import { heldInBatches, heldInFlight, nameOnShelf, spentIn, totalSpend } from "./spend.ts";
import { Waiting } from "./waiting.ts";

export const DEFAULT_USD_PER_DAY = 10;

/** A process that died never gives back what it held, so an older report to a shelf counts as spent in full. */
const HELD_MS = 10 * 60_000;

/** Ceilings that stand in for the stored ones, for one worker's life. */
export interface CeilingOverrides {
  ceilings?: Partial<Ceilings>;
  shelfCeilings?: Partial<ShelfCeilings>;
}

/** A book or a shelf: its ceilings, and what stands against them. */
interface Meter {
  /** How a wait speaks of its ceilings, and how one is changed. */
  whose: string;
  raise(setting: string): Remedy;
  ceilings: Partial<Ceilings>;
  /** Without a worker's overrides. */
  stored: Partial<Ceilings>;
  today: Spend;
  lifetime?: Spend;
  /** The part of what is spent that calls in flight hold. */
  held: Held;
  /** The same for calls in batches, which may be of an earlier day. */
  batched: { today: Held; lifetime?: Held };
}

/** What each ceiling counts, and how many of that unit make one of its own. Of those that are passed, the first is told. */
const CEILINGS = [
  { key: "maxUsd", setting: "max-usd", period: "lifetime", unit: "microUsd", per: 1e6 },
  { key: "maxUsdPerDay", setting: "max-usd-per-day", period: "today", unit: "microUsd", per: 1e6 },
  { key: "maxCallsPerDay", setting: "max-calls-per-day", period: "today", unit: "calls", per: 1 },
  { key: "maxTokensPerDay", setting: "max-tokens-per-day", period: "today", unit: "tokens", per: 1 },
] as const;

/** A ceiling that cannot be measured would not hold, so it is refused. `unpriced` names a model that has no price. */
export function assertPriced({ maxUsd, maxUsdPerDay }: Partial<Ceilings>, unpriced: string | undefined): void {
  if (!unpriced || (maxUsd ?? maxUsdPerDay ?? null) === null) return;
  throw new Fault(
    `${unpriced} has no price, so a dollar ceiling cannot hold. Add price = { input = N, output = N } (USD per million tokens) to its table in serialist.toml, or use max-tokens-per-day instead.`,
  );
}

/** Throws Waiting unless a call fits under every ceiling of every meter. No dollar ceiling stops a call that is free. */
function assertFits(meters: Meter[], call: Spend, now: number): void {
  const passed = meters.flatMap((meter) =>
    CEILINGS.flatMap((ceiling) => {
      const { key, period, unit, per } = ceiling;
      const limit = meter.ceilings[key] ?? Number.POSITIVE_INFINITY;
      const needed = (meter[period]?.[unit] ?? 0) + call[unit];
      if (call[unit] === 0 || needed / per <= limit) return [];
      const [held, batched = 0] = unit === "calls" ? [0] : [meter.held[unit], meter.batched[period]?.[unit]];
      const [isLasting, isFirm] = [held, held + batched].map((returned) => (needed - returned) / per > limit);
      return { ...meter, ...ceiling, limit, alone: call[unit] / per, isLasting, isFirm };
    }),
  );
  if (passed.length === 0) return;
  const firm = passed.find(({ isFirm }) => isFirm);
  if (!firm && passed.some(({ isLasting }) => isLasting))
    throw new Waiting({ kind: "batch", reason: "Calls in batches hold what is left under a ceiling." });
  if (!firm) throw new Waiting({ kind: "short", reason: "Calls in flight hold what is left under a ceiling." });
  const { whose, raise, key, stored, lifetime, setting, period, limit, alone } = firm;
  const tooLarge = alone > limit ? ` At its worst, that call alone needs ${Math.ceil(alone * 100) / 100}.` : "";
  throw new Waiting({
    kind: "ceiling",
    reason: `The next call could pass ${whose} ceiling ${setting} of ${limit}.${tooLarge}`,
    until: period === "today" && !tooLarge ? nextMidnight(now) : undefined,
    ...fixedBy(raise(setting)),
    under: { key, value: stored[key] ?? null, isShelfs: lifetime === undefined },
  });
}

/** A job keeps its wait until a worker tries it again, though its day has ended or its ceiling has been changed. */
export function isLifted(book: BookFile, { kind, until, under }: Wait): boolean {
  if (kind !== "ceiling") return false;
  if (until !== undefined && until <= book.db.now()) return true;
  const stored: Partial<Ceilings> | undefined = under?.isShelfs
    ? onShelf(dirname(book.path), (shelf) => shelf.settings())
    : book.view.book.settings();
  return under !== undefined && (stored?.[under.key] ?? null) !== under.value;
}

/**
 * Throws Waiting unless a call's worst case fits under the book's ceilings and those of its shelf, if it is on one. Call
 * it in the transaction that reserves the call. The shelf commits first, so a crash between can only overstate the spend.
 */
export function admitUnderCeilings(book: BookFile, worst: Charge, route: Route, overrides: CeilingOverrides): void {
  const now = book.db.now();
  const day = dayOf(now);
  const folder = dirname(book.path);
  const call = { calls: 1, tokens: worst.inputTokens + worst.outputTokens, microUsd: worst.microUsd ?? 0 };
  const unpriced = route.price ? undefined : route.model;
  const chosen = { ...book.view.book.settings(), ...overrides.ceilings };
  assertPriced(chosen, unpriced);
  const own: Meter = {
    whose: "the",
    raise: (key) => remedy("config set", { key }, `config set ${key} N`),
    ceilings: { ...chosen, maxUsdPerDay: chosen.maxUsdPerDay ?? DEFAULT_USD_PER_DAY },
    stored: book.view.book.settings(),
    today: spentIn(book, day),
    lifetime: spentIn(book, "all"),
    held: heldInFlight(book.db),
    batched: { today: heldInBatches(book.db, day), lifetime: heldInBatches(book.db, "all") },
  };
  const isAdmitted = onShelf(folder, (shelf) => {
    const { concurrency: _, ...ceilings } = { ...shelf.settings(), ...overrides.shelfCeilings };
    assertPriced(ceilings, unpriced);
    const report = (...more: Spend[]) => {
      const holdings = { held: own.held, batched: own.batched.today };
      const holder = route.batch ? "batched" : "held";
      holdings[holder] = totalSpend([holdings[holder], ...more]);
      shelf.report(day, nameOnShelf(book), totalSpend([own.today, ...more]), holdings, now);
    };
    const isBounded = Object.values(ceilings).some((limit) => limit !== null);
    shelf.write(() => {
      report();
      const typed = /^[\w./-]+$/.test(folder) ? folder : "DIR";
      const raise = (key: string) =>
        remedy("shelf-config set", { shelf: folder, key }, `config --shelf ${typed} set ${key} N`);
      const { batched, ...totals } = shelf.totals(day, now - HELD_MS);
      const shared = {
        whose: "the shelf's",
        raise,
        ceilings,
        stored: shelf.settings(),
        ...totals,
        batched: { today: batched },
      };
      assertFits([own, shared], call, now);
      report(call);
    }, isBounded);
    return true;
  });
  if (!isAdmitted) assertFits([own], call, now);
}
