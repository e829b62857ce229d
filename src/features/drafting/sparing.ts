import type { Finding } from "../../story/finding.ts";
import { isAuthors } from "./commission.ts";

/** An accepted text, and the faults that it is being patched for. */
export interface Mending {
  text: string;
  faults: Finding[];
  /** The ids of facts that may have changed since it was audited. */
  moved: string[];
}

/**
 * A second audit doubts words that the first let pass, and later scenes rest on those by now. A patch that went on to
 * change them would set the pages against each other, so such a doubt only warns, unless the past has moved under it.
 */
export function sparing(mending: Mending | undefined, patched: string, found: Finding): Finding {
  const { span, source, severity, basis } = found;
  if (!mending || !span || source !== "model" || severity !== "blocking" || isAuthors(found)) return found;
  const start = mending.text.indexOf(patched.slice(span.start, span.end));
  const end = start + span.end - span.start;
  const isOrdered = mending.faults.some(
    ({ id, span }) => id === found.id || (span && span.start < end && start < span.end),
  );
  const hasMoved = basis ? mending.moved.includes(basis) : mending.moved.length > 0;
  return start < 0 || isOrdered || hasMoved ? found : { ...found, severity: "warning" };
}
