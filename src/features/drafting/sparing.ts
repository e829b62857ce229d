import type { Finding } from "../../story/finding.ts";

/** An accepted text, and the faults that it is being patched for. */
export interface Mending {
  text: string;
  faults: Finding[];
}

/**
 * A second audit doubts words that the first let pass, and later scenes rest on those by now. A patch that went on to
 * change them would set the pages against each other, so such a doubt about `patched` only warns.
 */
export function sparing(mending: Mending | undefined, patched: string, found: Finding): Finding {
  const { span, source, severity } = found;
  if (!mending || !span || source !== "model" || severity !== "blocking") return found;
  const start = mending.text.indexOf(patched.slice(span.start, span.end));
  const end = start + span.end - span.start;
  const isOrdered = mending.faults.some(
    ({ id, span }) => id === found.id || (span && span.start < end && start < span.end),
  );
  return start < 0 || isOrdered ? found : { ...found, severity: "warning" };
}
