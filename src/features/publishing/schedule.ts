import * as z from "zod";
import type { Feature } from "../../engine/feature.ts";
import { recordKind } from "../../story/records.ts";
import { scheduleIn, slotsAfter } from "../../story/schedule.ts";
import { obstacleTo } from "../book/index.ts";

/** Under `UNTIL`: the moment up to which the schedule has been kept. */
const KEPT = recordKind("schedule-kept", () => z.number());
const UNTIL = "until";

/** A new schedule owes nothing for the time before it. */
export const beginSchedule: Feature["follow"] = ({ view }, changes) =>
  changes.some((each) => each.type === "settings.changed" && each.settings.releaseSchedule)
    ? [KEPT.write(UNTIL, 0, view.pending.now())]
    : [];

/**
 * Each time that has passed releases the next chapter, if it was finished by then and nothing holds it back. So a
 * machine that was off catches up, and a chapter that was late waits for the next time.
 */
export const releaseOnTime: Feature["timed"] = (view) => {
  const schedule = scheduleIn(view.book.settings().releaseSchedule);
  if (!schedule) return [];
  const [now, released] = [view.pending.now(), view.book.field("released")];
  const until = view.records.get(KEPT, UNTIL);
  let [through, isDue] = [released, until === undefined];
  for (const slot of slotsAfter(schedule, until ?? now)) {
    if (slot > now) break;
    isDue = true;
    const next = through < view.manuscript.completeChapters() ? view.plan.chapter(through + 1) : undefined;
    if (!next || view.book.field("paused") || obstacleTo(view, next.number)) break;
    if (view.pending.acceptedAt(next.lastScene) <= slot) through++;
  }
  if (!isDue) return [];
  return [KEPT.write(UNTIL, 0, now), ...(through > released ? [{ type: "book.released", through } as const] : [])];
};
