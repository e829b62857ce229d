import type { Amount } from "../../../story/amount.ts";
import type { Step } from "./steps.ts";
import { countOf, type Total } from "./totals.ts";

/** What else the scene does to the character whose total is in question. */
export interface Circumstances {
  hasLevelled: boolean;
  hasGainedExperience: boolean;
  hasRaisedAttribute: boolean;
  hasCurve: boolean;
  /** The maximum, for a pool. */
  most: number | undefined;
}

export type Verdict = "fits" | "suspect" | "wrong";

/** A pool refills unremarked, most of all between scenes, and a blow need not come with a number. */
function ofPool(step: Step, total: Total, shown: number, { hasLevelled, most = shown }: Circumstances): Verdict {
  const [held, atEntry] = [countOf(total.amount) ?? 0, countOf(total.atEntry) ?? 0];
  if (shown > most) return "wrong";
  if (!total.isSummed && step.claim) return "fits";
  if (shown < held) return step.cell && step.how === "reads" ? "wrong" : "suspect";
  const beganFull = !total.isShown && shown - held + atEntry === most;
  return !total.isSummed || beganFull || (hasLevelled && shown === most) ? "fits" : "suspect";
}

/** Whether a new level accounts for a total, as systems commonly have it do. */
function comesWithLevel({ counter, claim }: Step, total: Total, rise: number, scene: Circumstances): boolean {
  const { hasLevelled, hasRaisedAttribute, hasCurve } = scene;
  switch (counter.kind) {
    case "level":
      return !hasCurve && rise > 0 && (scene.hasGainedExperience || (rise === 1 && claim !== undefined));
    case "experience":
      return rise < 0 && (total.isLoose || (hasLevelled && !hasCurve));
    case "cap":
      return rise > 0 && (hasLevelled || hasRaisedAttribute);
    // Where the scene says which attribute was raised, it is that one and no other.
    case "attribute":
      return rise > 0 && hasLevelled && !hasRaisedAttribute;
    case "count":
      return rise > 0 && hasLevelled && !total.isSummed;
    default:
      return false;
  }
}

/** What to make of a total that the page gives, and that is not the one which code has. */
export function verdictOn(step: Step, total: Total, shown: Amount, scene: Circumstances): Verdict {
  const count = countOf(shown) ?? 0;
  if (comesWithLevel(step, total, count - (countOf(total.amount) ?? 0), scene)) return "fits";
  // A box that the extractor gave a cause for may have one. After a sum on the page, it is only a copy.
  const isPlain = total.isSummed || (step.how === "reads" && (step.cell !== undefined || total.isShown));
  const verdict = step.counter.kind === "pool" ? ofPool(step, total, count, scene) : isPlain ? "wrong" : "suspect";
  const isUnproven = step.cell ? step.cell.isSure === false : total.hasDrifted;
  return verdict === "wrong" && isUnproven ? "suspect" : verdict;
}
