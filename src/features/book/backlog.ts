import type { View } from "../../store/view.ts";
import { ORDERS } from "../../story/order.ts";
import { scheduleIn, slotsAfter } from "../../story/schedule.ts";
import { DAY_MS } from "../../text/day.ts";

/** What keeps a finished chapter from being released without a person's word. */
export function obstacleTo(
  view: View,
  chapter: number,
): { kind: "approval" | "rewrite" | "finding"; scene: number } | undefined {
  const { firstScene = 1, lastScene = 0 } = view.plan.chapter(chapter) ?? {};
  if (!view.judgements.isApproved(chapter)) return { kind: "approval", scene: firstScene };
  const order = view.records.betweenScenes(ORDERS, firstScene, lastScene).find(({ body }) => body?.kind !== "reread");
  if (order) return { kind: "rewrite", scene: order.at };
  const found = view.judgements.blocking().find(({ scene }) => firstScene <= scene && scene <= lastScene);
  return found && { kind: "finding", scene: found.scene };
}

export interface Releases {
  /** The next time that the schedule names. */
  next: string;
  /** Chapters that are finished and not released. */
  backlog: number;
  /** Until the first release for which there is no chapter yet. */
  days: number;
  /** Why the next chapter will not go, if it will not. */
  heldBack: string | null;
}

const HELD = {
  approval: () => "it is waiting for approval",
  rewrite: (scene: number) => `scene ${scene} is to be rewritten`,
  finding: (scene: number) => `scene ${scene} has an open blocking finding`,
};

/** Null for a book with no release schedule. */
export function releasesOf(view: View): Releases | null {
  const schedule = scheduleIn(view.book.settings().releaseSchedule);
  if (!schedule) return null;
  const [now, released] = [view.pending.now(), view.book.field("released")];
  const backlog = Math.max(0, view.manuscript.completeChapters() - released);
  // Whole weeks are counted at once, so that a long backlog costs no more.
  const aWeek = schedule.days.length * schedule.minutes.length;
  const slots = slotsAfter(schedule, now);
  const coming = Array.from({ length: (backlog % aWeek) + 1 }, () => slots.next().value);
  const obstacle = backlog > 0 ? obstacleTo(view, released + 1) : undefined;
  const why = view.book.field("paused") ? "the book is paused" : obstacle && HELD[obstacle.kind](obstacle.scene);
  return {
    next: new Date(coming[0] ?? now).toISOString(),
    backlog,
    days: 7 * Math.floor(backlog / aWeek) + Math.floor(((coming.at(-1) ?? now) - now) / DAY_MS),
    heldBack: why ? `Chapter ${released + 1} is held back: ${why}.` : null,
  };
}
