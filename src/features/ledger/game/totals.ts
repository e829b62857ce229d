import { type Amount, amountIn, coinsNamed, countIn, plain, signOf, sum, written } from "../../../story/amount.ts";
import { type Claim, claim, type Move, type Slot, slotKey } from "../../../story/ledger.ts";
import { LEVEL } from "../../../story/litrpg.ts";
import type { Counter, Game } from "./game.ts";
import type { Step } from "./steps.ts";

/** One number, part of the way through a scene. */
export interface Total {
  slot: Slot;
  counter: Counter;
  /** Undefined until somebody says what it is. */
  amount: Amount | undefined;
  atEntry: Amount | undefined;
  /** What a finding rests on: the ledger's claim, or else the slot. */
  basis: string;
  /** The page has given this total since the scene began. */
  isShown: boolean;
  /** Code has added to it or taken from it since the page last gave it. */
  isSummed: boolean;
  /** The prose has moved it with no amount, as a steady drain does. So the scene's amounts are not the whole account. */
  hasDrifted: boolean;
  /** It is experience, and a level since may have spent some of it. */
  isLoose: boolean;
}

/** The move of a total that code worked out, or read from a box, and can find again by itself. */
export const FOLLOWS: Move = { how: "follows", amount: "" };

const LOOSE = " (less any that the last level spent)";

/** The one count of a number that is not money. */
export const countOf = (amount: Amount | undefined): number | undefined => amount?.get("");

/** As the page and the ledger have it. What was overdrawn is shown as spent, and has a finding of its own. */
export function figureOf(amount: Amount, counter: Counter): string {
  const shown = signOf(amount) === -1 && !counter.mayBeNegative ? sum(amount, amount, -1, counter) : amount;
  return `${written(shown, counter)} ${counter.unit}`.trim();
}

/** The running totals of a scene, and the claims that record them. */
export function runningTotals(game: Game, steps: readonly Step[]) {
  const totals = new Map<string, Total>();
  const claims: Claim[] = [];

  function opened(slot: Slot, kept: Counter): Total {
    const held = game.atEntry(slot);
    const sums = steps.filter((each) => slotKey(each.slot) === slotKey(slot)).map(({ amount }) => amount);
    const named = kept.kind === "money" ? coinsNamed(sums, coinsNamed([held?.value ?? ""])) : [];
    const counter = { ...kept, named };
    const isItem = counter.kind === "item";
    const stands = held && !held.ended;
    const isCount = stands && (!isItem || countIn(held.value) !== undefined);
    const none = isItem && held?.ended ? plain(0) : undefined;
    const amount = isCount ? amountIn(held.value, counter) : none;
    const level = counter.kind === "experience" ? game.atEntry({ ...slot, predicate: LEVEL }) : undefined;
    // A ledger from before code kept these totals has no note of it, but shows a level gained since the last experience.
    const isLoose = Boolean(held && (held.value.endsWith(LOOSE) || (level?.was && level.scene > held.scene)));
    const basis = held?.id ?? slotKey(slot).trim();
    return {
      slot,
      counter,
      amount,
      atEntry: amount,
      basis,
      isShown: false,
      isSummed: false,
      hasDrifted: false,
      isLoose,
    };
  }

  function of(slot: Slot): Total | undefined {
    const counter = game.counterOf(slot);
    if (counter && !totals.has(slotKey(slot))) totals.set(slotKey(slot), opened(slot, counter));
    return totals.get(slotKey(slot));
  }

  /** Enters a total as it now stands. A sheet is its owner's business, and that of whoever the scene is seen through. */
  function record({ slot, amount, counter, isLoose }: Total, { span }: Pick<Step, "span">, move: Move): void {
    if (!amount) return;
    claims.push(
      claim(slot.entity, slot.predicate, figureOf(amount, counter) + (isLoose ? LOOSE : ""), {
        object: slot.object,
        ended: counter.kind === "item" && signOf(amount) !== 1,
        knownTo: [...new Set([slot.entity, game.viewpoint ?? slot.entity])],
        span,
        move: { how: move.how, amount: move.amount },
      }),
    );
  }

  return {
    of,
    claims,
    record,
    /** Enters what a step has left. An ordinary fact goes in as the extractor worded it. */
    take(total: Total, step: Step): void {
      if (step.leads) return;
      if (step.claim && !step.claim.move) claims.push(step.claim);
      else record(total, step, step.claim ? step : FOLLOWS);
    },
    /** One of an entity's numbers that has no object. */
    single: (entity: string, predicate: string) => of({ entity, predicate, object: "" }),
  };
}

export type Totals = ReturnType<typeof runningTotals>;
