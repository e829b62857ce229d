// Not toLocaleString: loading the locale data would add a tenth to the time that `status` takes.
export const figure = (value: number): string => String(Math.round(value)).replace(/\B(?=(?:\d{3})+$)/g, ",");

export const count = (value: number, noun: string): string => `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;

/** A sum under ten cents gets `finePlaces` decimals, so that it does not read as nothing. */
export const dollars = (usd: number, finePlaces = 4): string =>
  `$${usd.toFixed(usd > 0 && usd < 0.1 ? finePlaces : 2)}`;

export interface Spent {
  /** Of the priced calls alone. */
  costUsd: number | null;
  unpricedCalls: number;
}

/** What some calls cost. Those to a model with no price cost something too, so their sum is never shown as nothing. */
export function spend({ costUsd, unpricedCalls }: Spent, finePlaces?: number): string {
  if (unpricedCalls === 0) return dollars(costUsd ?? 0, finePlaces);
  return costUsd ? `${dollars(costUsd, finePlaces)} + unknown` : "cost unknown";
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A number as a person types one, such as "$5" or "1,000". NaN for anything else. */
export function typedNumber(typed: string): number {
  const bare = typed.trim().replace(/^\$\s*/, "");
  return Number((/^\d{1,3}(?:[, _]\d{3})+(?:\.\d+)?$/.test(bare) ? bare.replace(/[, _]/g, "") : bare) || Number.NaN);
}
