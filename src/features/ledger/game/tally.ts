import {
  type Amount,
  amountIn,
  compared,
  completed,
  countIn,
  plain,
  signOf,
  sum,
  written,
} from "../../../story/amount.ts";
import { type Claim, slotKey } from "../../../story/ledger.ts";
import { HEALTH, labelKey, XP } from "../../../story/litrpg.ts";
import type { Span } from "../../../text/words.ts";
import type { Doubt } from "../proofs/weighing.ts";
import type { Game } from "./game.ts";
import { levelling, NEXT } from "./levels.ts";
import { isWhole } from "./numbers.ts";
import { isChange, type Step } from "./steps.ts";
import { countOf, FOLLOWS, figureOf, runningTotals, type Total } from "./totals.ts";
import { type Circumstances, verdictOn } from "./verdict.ts";

export interface Tally {
  /** One for each step that told the ledger something, with the total after it. */
  claims: Claim[];
  doubts: Doubt[];
  /** Figures in status boxes, and what each should be. */
  corrections: (Span & { text: string })[];
}

const nameOf = ({ slot }: Total): string =>
  slot.object === NEXT ? "mark for the next level" : slot.object || slot.predicate;

function overdraft({ span, amount }: Step, total: Total, had: Amount): Doubt {
  const { slot, counter, basis } = total;
  const has = written(had, counter);
  if (counter.kind === "item") {
    const message = `${slot.entity} uses or gives up ${amount} ${slot.object}, and has ${has} at that point.`;
    return { rule: "item-unheld", proven: true, message, basis, span };
  }
  const message = `${slot.entity} spends ${amount} of ${nameOf(total)}, and has ${has} at that point.`;
  const proven = counter.kind !== "pool" && !counter.mayBeNegative;
  return { rule: "bounds", proven, message, basis: `${slot.entity} ${slot.predicate}`, span };
}

function mismatch({ slot, span, amount, cell }: Step, total: Total, held: Amount, proven: boolean): Doubt {
  const [what, expected] = [nameOf(total), figureOf(held, total.counter)];
  const message = `The ${cell ? "status box" : "scene"} has ${what} at ${amount}, and ${slot.entity}'s ${what} is ${expected} at that point.`;
  return { rule: cell ? "status-box" : "balance", proven, message, basis: total.basis, span };
}

/**
 * Goes through a scene in the page's order, doing each sum and weighing each total that the page gives. The ledger
 * takes the page's word even where it is wrong, so that one slip is one finding. The exception is a box that `maySet`:
 * there the ledger stands, and the figure is corrected.
 */
export function tally(game: Game, unordered: readonly Step[], maySet: (figure: Span) => boolean = () => false): Tally {
  const steps = unordered.toSorted((a, b) => a.at - b.at);
  const totals = runningTotals(game, steps);
  const curve = game.sheet?.curve.costs.length ? levelling(game.sheet.curve, totals) : undefined;
  const found: Tally = { claims: totals.claims, doubts: [], corrections: [] };
  const overdrafts = new Map<Total, Doubt>();
  const mostOf = ({ slot, counter }: Total) => countOf(totals.of({ ...slot, predicate: counter.cap })?.amount);

  function amountOf({ amount, how }: Step, total: Total): Amount | undefined {
    const most = mostOf(total);
    if (isWhole(amount)) return how === "loses" ? total.amount : most === undefined ? undefined : plain(most);
    return total.counter.kind === "item" && countIn(amount) === undefined ? undefined : amountIn(amount, total.counter);
  }

  /** "Loses -5" is a loss of five. */
  function changed(step: Step, total: Total): Amount | undefined {
    const isFirst = step.counter.kind === "item" && step.how === "gains" && !game.atEntry(step.slot) && !total.isShown;
    const [had, by] = [total.amount ?? (isFirst ? plain(0) : undefined), amountOf(step, total)];
    if (!had || !by) return undefined;
    return sum(had, by, (step.how === "gains" ? 1 : -1) * (signOf(by) || 1), total.counter);
  }

  function change(step: Step, total: Total): void {
    const [had, now] = [total.amount, changed(step, total)];
    if (!now) return;
    const { kind, mayBeNegative } = total.counter;
    const isOverdrawn = had && step.how === "loses" && signOf(now) === -1 && !(mayBeNegative && signOf(had) === -1);
    // A killing blow may be harder than it need be.
    const isFault = labelKey(step.slot.predicate) !== HEALTH && (!mayBeNegative || game.sheet) && !step.leads;
    if (isOverdrawn && isFault && !overdrafts.has(total)) overdrafts.set(total, overdraft(step, total, had));
    // The extractor may have quoted a payment before the sale that paid for it.
    if (step.how === "gains" && signOf(now) !== -1) Object.assign(overdrafts.get(total) ?? {}, { proven: false });
    const within = Math.max(0, Math.min(countOf(now) ?? 0, mostOf(total) ?? Number.POSITIVE_INFINITY));
    Object.assign(total, { amount: kind === "pool" ? plain(within) : now, isSummed: true });
    totals.take(total, step);
    if (kind === "experience" && step.how === "gains") curve?.carry(step);
  }

  function circumstances({ slot: { entity } }: Step, total: Total): Circumstances {
    const raises = (kind: Step["counter"]["kind"], mayBeCell: boolean) =>
      steps.some((each) => {
        if (each.slot.entity !== entity || each.counter.kind !== kind || (each.cell && !mayBeCell)) return false;
        const was = countOf(totals.of(each.slot)?.atEntry) ?? Number.POSITIVE_INFINITY;
        return isChange(each) ? each.how === "gains" : (countIn(each.amount) ?? 0) > was;
      });
    const hasGainedExperience = raises("experience", false);
    const isCopied = steps.some((each) => each.counter.kind === "level" && each.claim);
    return {
      hasLevelled: raises("level", hasGainedExperience || isCopied),
      hasGainedExperience,
      hasRaisedAttribute: raises("attribute", false),
      hasCurve: curve !== undefined,
      most: mostOf(total),
    };
  }

  /** A box may come a line before the words that tell of what it already shows. */
  function isEarly(step: Step, total: Total, shown: Amount): boolean {
    const next = steps.slice(steps.indexOf(step) + 1).find(({ slot }) => slotKey(slot) === slotKey(step.slot));
    const then = step.cell && next && isChange(next) && changed(next, total);
    return Boolean(then && compared(shown, then, total.counter) === 0);
  }

  /** Whether the ledger is to take a total that differs from its own. */
  function yields(step: Step, total: Total, shown: Amount, held: Amount): boolean {
    const isOwnSum = curve && step.slot.predicate === XP && total.isSummed;
    if (step.how === "becomes" && !step.cell && !isOwnSum) return true;
    if (isEarly(step, total, shown)) return false;
    const verdict = verdictOn(step, total, shown, circumstances(step, total));
    const { cell } = step;
    if (verdict === "fits") return step.slot.object !== NEXT && cell?.isSure !== false;
    const isUncaused = verdict === "wrong" || total.isSummed;
    if (cell?.isSure && isUncaused && maySet(cell.figure)) {
      const unit = /\p{L}/u.test(step.amount) ? total.counter.unit : "";
      found.corrections.push({ ...cell.figure, text: figureOf(held, { ...total.counter, unit }) });
      Object.assign(total, { isShown: true, isSummed: false });
      return false;
    }
    // A pool above its maximum is out of bounds, whatever it was before.
    const isOver = (countOf(shown) ?? 0) > (mostOf(total) ?? Number.POSITIVE_INFINITY);
    const bounds = isOver && { rule: "bounds", basis: `${step.slot.entity} ${step.slot.predicate}` };
    found.doubts.push({ ...mismatch(step, total, held, verdict === "wrong"), ...bounds });
    return step.slot.object !== NEXT && cell?.isSure !== false;
  }

  function state(step: Step, total: Total): void {
    const [held, shown] = [total.amount, amountOf(step, total)];
    const differs = !held || !shown || compared(shown, held, total.counter) !== 0;
    if (held && shown && differs && !yields(step, total, shown, held)) return;
    if (!held && step.cell?.isSure === false) return;
    const amount = held && shown && step.how === "reads" ? completed(shown, held, total.counter) : shown;
    const isNews = total.isLoose || !amount || !held || written(amount, total.counter) !== written(held, total.counter);
    if (held && differs && step.how === "becomes" && !step.cell && !total.isSummed) total.hasDrifted = true;
    Object.assign(total, { amount, isShown: true, isSummed: false, isLoose: false });
    if (step.claim || isNews) totals.take(total, step);
  }

  /** With no curve, nobody knows what a level did to experience until the page shows it. */
  function loosen(step: Step): void {
    const points = totals.single(step.slot.entity, XP);
    const isSpent = points?.isShown && !points.isSummed;
    if (!points?.amount || isSpent) return;
    points.isLoose = true;
    totals.record(points, step, FOLLOWS);
  }

  for (const step of steps) {
    const total = totals.of(step.slot);
    if (!total || (curve ? curve.absorbs(step) : step.slot.object === NEXT)) continue;
    const was = countOf(total.amount) ?? Number.POSITIVE_INFINITY;
    if (isChange(step)) change(step, total);
    else state(step, total);
    if (!curve && step.counter.kind === "level" && (countOf(total.amount) ?? 0) > was) loosen(step);
  }
  found.doubts.push(...overdrafts.values(), ...(curve?.settle() ?? []));
  return found;
}
