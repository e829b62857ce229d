import type { Steps } from "../../engine/job-kind.ts";
import type { View } from "../../store/view.ts";
import { blocking, type Finding } from "../../story/finding.ts";
import { isAuthors } from "./commission.ts";

/** An accepted scene, and the faults that it is being patched for. */
export interface Mending {
  scene: number;
  text: string;
  faults: Finding[];
}

function isOnOldWords({ text, faults }: Mending, patched: string, { id, span }: Finding): boolean {
  if (!span) return false;
  const start = text.indexOf(patched.slice(span.start, span.end));
  const end = start + span.end - span.start;
  return (
    start >= 0 &&
    !faults.some((each) => each.id === id || (each.span && each.span.start < end && start < each.span.end))
  );
}

/** Whether the fact that a finding cites is of a scene that has changed since this one was audited. */
function citesNews({ judgements, places }: View, scene: number, { basis }: Finding): boolean {
  const acceptedAt = (place: number) =>
    judgements.decisions(places.sceneId(place)).findLast(({ verdict }) => verdict === "accept")?.seq ?? 0;
  const sources = basis ? judgements.claimsStarting(basis) : [];
  return sources.some((each) => each.scene > 0 && acceptedAt(each.scene) > acceptedAt(scene));
}

/**
 * A second audit doubts words that the first let pass, and later scenes rest on those by now. A patch that went on to
 * change them would set the pages against each other. So such a doubt only warns, unless the past has moved under them.
 */
export function sparing(
  steps: Steps,
  step: string,
  mending: Mending | undefined,
  patched: string,
  found: Finding[],
): Finding[] {
  if (!mending) return found;
  const doubts = blocking(found).filter(
    (each) => each.source === "model" && !isAuthors(each) && isOnOldWords(mending, patched, each),
  );
  if (doubts.length === 0) return found;
  const spared = steps.look(step, (view) =>
    doubts.filter((each) => !citesNews(view, mending.scene, each)).map(({ id }) => id),
  );
  return found.map((each) => (spared.includes(each.id) ? { ...each, severity: "warning" } : each));
}
