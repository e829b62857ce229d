import { questionsAbout } from "../context/questions.ts";
import type { View } from "../store/view.ts";
import type { Change, Questions } from "../story/events.ts";
import { job } from "../story/job.ts";
import { noteKind } from "../story/notes.ts";
import { ORDERS } from "../story/order.ts";

export const RECHECK = "recheck";

/** Under the key "scenes": those with other answers that a cascade's budget did not reach. */
const UNCHECKED = noteKind<number[]>("unchecked");
/** By scene: the past moved while it was being drafted, so its stored audit may be older than its questions. */
const OVERTAKEN = noteKind<boolean>("overtaken");

/** Today's answers to the questions that a scene recorded. */
export function askedAgain(view: View, scene: number, asked = view.judgements.questions(scene)): Questions {
  const ids = Object.keys(asked).flatMap((question) => /:(.*)/s.exec(question)?.[1] ?? []);
  return questionsAbout(view, scene, ids);
}

function hasOtherAnswers(view: View, scene: number): boolean {
  const asked = view.judgements.questions(scene);
  const now = askedAgain(view, scene, asked);
  return Object.entries(asked).some(([question, was]) => now[question] !== was);
}

/** The scenes from `first` on whose recorded questions now have other answers. */
export const staleScenes = (view: View, first: number): number[] =>
  view.judgements.checkedFrom(first).filter((scene) => hasOtherAnswers(view, scene));

export const uncheckedScenes = (view: View): number[] => view.notes.get(UNCHECKED, "scenes") ?? [];

const openRechecks = (view: View) =>
  view.pending.errandsAbout(RECHECK).map(({ key, args }) => ({ key, scene: (args as { scene: number }).scene }));

/** The place in the log makes the key new, so a state that returns after a revert is never taken for one still open. */
const recheck = (view: View, scene: number): Change => ({
  type: "errand.opened",
  job: job(RECHECK, `${RECHECK}-${scene}`, view.plan.chapterAt(scene)?.number ?? 0, { scene }, view.pending.position()),
});

/** Asks every question from a scene on again. It replaces the rechecks open there, which may have read an older past. */
export function cascadeFrom(view: View, first: number, budget = view.book.settings().cascadeScenes): Change[] {
  const stale = staleScenes(view, first).filter((scene) => !view.notes.get(ORDERS, String(scene)));
  const was = uncheckedScenes(view);
  const unchecked = [...was.filter((scene) => scene < first), ...stale.slice(budget)];
  return [
    ...openRechecks(view)
      .filter(({ scene }) => scene >= first)
      .map(({ key }): Change => ({ type: "errand.closed", key })),
    ...stale.slice(0, budget).map((scene) => recheck(view, scene)),
    ...(unchecked.join() === was.join() ? [] : [UNCHECKED.write("scenes", 0, unchecked)]),
  ];
}

/** The first scene whose text or entry state a change can have moved. */
function firstReached(view: View, change: Change): number {
  switch (change.type) {
    case "manuscript.revised":
      return change.changes.reduce((first, { scene }) => Math.min(first, scene), Number.POSITIVE_INFINITY);
    case "world.accepted":
    case "ledger.amended":
    case "ledger.cleared":
      return change.scene + 1;
    case "claim.retracted":
    case "claim.restored":
      return (view.judgements.claimsStarting(change.claim)[0]?.scene ?? Number.POSITIVE_INFINITY) + 1;
    default:
      return Number.POSITIVE_INFINITY;
  }
}

/** For a scene appended in the ordinary way, this reads that scene's own questions and no others. */
export function rechecksAfter(view: View, changes: readonly Change[]): Change[] {
  const first = changes.reduce((least, each) => Math.min(least, firstReached(view, each)), Number.POSITIVE_INFINITY);
  const checked = changes.flatMap((each) => (each.type === "scene.checked" ? each.scene : []));
  const opened = Number.isFinite(first) ? cascadeFrom(view, first) : [];
  const isOpened = (scene: number) =>
    opened.some((each) => each.type === "errand.opened" && each.job.key.startsWith(`${RECHECK}-${scene}-`));

  for (const scene of checked) {
    const overtaken = view.notes.get(OVERTAKEN, String(scene));
    if (overtaken) opened.push(OVERTAKEN.write(String(scene), scene, false));
    // The past may have moved while this very check was in flight.
    if (!isOpened(scene) && (overtaken || (scene < first && hasOtherAnswers(view, scene))))
      opened.push(recheck(view, scene));
  }

  const coming = view.manuscript.accepted() + 1;
  // A change to the last scene's text gives the coming one another key, so only these can slip under it.
  const slipsUnder = first < coming - 1 || changes.some(({ type }) => /^(?:ledger|claim)\./.test(type));
  if (slipsUnder && view.calls.about(`scene-${coming}`).length > 0)
    opened.push(OVERTAKEN.write(String(coming), coming, true));
  return opened;
}
