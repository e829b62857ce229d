import * as z from "zod";
import { amendmentsUnder } from "../../prompt/amendments.ts";
import type { View } from "../../store/view.ts";
import type { Change, Questions } from "../../story/events.ts";
import { sceneIdSchema } from "../../story/identity.ts";
import { contractOf } from "../../story/plan.ts";
import { recordKind } from "../../story/records.ts";
import { questionsAbout } from "../ledger/index.ts";

const idsIn = (asked: Questions): string[] => Object.keys(asked).flatMap((each) => /:(.*)/s.exec(each)?.[1] ?? []);

/** Today's answers to the questions that a scene recorded. */
export const askedAgain = (view: View, scene: number, asked = view.judgements.questions(scene)): Questions =>
  questionsAbout(view, scene, idsIn(asked));

/** By scene: the latest of the author's changes to earlier scenes that it has been audited against. */
const HEARD = recordKind("heard", () => z.int());

/** What goes with an audit of a written scene that is gathered now. */
export function hearing(view: View, scene: number): Change[] {
  const [id, latest] = [view.places.sceneId(scene), amendmentsUnder(view, scene).at(-1)];
  return latest ? [HEARD.write(String(id), id, latest.at)] : [];
}

/** A note may change what happened and no lasting fact, so the ledger cannot be left to find the scenes that it touches. */
function hasUnheardChange(view: View, scene: number, ids: string[]): boolean {
  return amendmentsUnder(view, scene).some(({ scene: amended, changed, at }) => {
    if (at <= (view.records.get(HEARD, String(view.places.sceneId(scene))) ?? 0)) return false;
    const chapter = view.plan.chapterAt(amended);
    const named = view.ledger.mentioned(changed, scene);
    const concerned = named.length > 0 ? named : [chapter && contractOf(chapter, amended)?.viewpoint];
    return ids.some((id) => concerned.includes(id));
  });
}

export function hasOtherAnswers(view: View, scene: number): boolean {
  const asked = view.judgements.questions(scene);
  const now = askedAgain(view, scene, asked);
  return (
    Object.entries(asked).some(([question, was]) => now[question] !== was) ||
    hasUnheardChange(view, scene, idsIn(asked))
  );
}

/** The ids of the facts about whatever has another answer since a scene was audited. */
export function factsMoved(view: View, scene: number): string[] {
  const asked = view.judgements.questions(scene);
  const now = askedAgain(view, scene, asked);
  const moved = Object.fromEntries(Object.entries(asked).filter(([question, was]) => now[question] !== was));
  return idsIn(moved).flatMap((id) => view.ledger.claims(id, scene).map((claim) => claim.id));
}

/** Under the key "scenes": those with other answers that a cascade's budget did not reach. */
export const UNCHECKED = recordKind("unchecked", () => z.array(sceneIdSchema));

/** Their places, in order. */
export const uncheckedScenes = (view: View): number[] =>
  (view.records.get(UNCHECKED, "scenes") ?? []).flatMap((id) => view.places.ofScene(id) ?? []).sort((a, b) => a - b);

/** Scenes that are asked their questions at one time. It takes about a second, and may be under the write lock. */
const STEP = 150;

/** The first few scenes of a range that now have other answers, and where to go on from if the range has more. */
export function staleScenes(
  view: View,
  first: number,
  last = Number.POSITIVE_INFINITY,
): { stale: number[]; next?: number } {
  const checked = view.judgements.checkedFrom(first, STEP + 1).filter((scene) => scene <= last);
  return { stale: checked.slice(0, STEP).filter((scene) => hasOtherAnswers(view, scene)), next: checked[STEP] };
}
