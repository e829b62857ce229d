import { Fault } from "../../host/fault.ts";
import type { Book } from "../../store/open.ts";
import { learnFrom, recordLesson } from "../../story/lesson.ts";
import { PREFERENCES, type Preference, recordPreference } from "../../story/preference.ts";
import { act, requireScene } from "../act.ts";
import { byId, remark } from "./guards.ts";

/** The planner reads every active one for every chapter. */
const MOST_ACTIVE = 40;

/** Records a remark on the prose. If `learn` is on, the next run proposes preferences from it. */
export function feedback(book: Book, typed: string, scene?: number): { learning: boolean } {
  const { view } = book;
  const text = remark(typed, "The feedback");
  act(book, () => {
    const position = view.pending.position();
    const lesson = { scene: scene === undefined ? 0 : requireScene(book, scene).number, feedback: text, edits: [] };
    return [recordLesson(position, lesson), ...(view.book.settings().learn ? [learnFrom(position)] : [])];
  });
  return { learning: view.book.settings().learn };
}

export const preferences = ({ view }: Book): Preference[] => view.records.between(PREFERENCES).map(({ body }) => body);

export function setPreference(book: Book, id: string, state: "active" | "retired"): Preference {
  return book.db.write(() => {
    const all = preferences(book);
    const preference = byId(all, id, "preference", "feedback");
    if (preference.state === state) throw new Fault(`Preference ${preference.id} is already ${state}.`);
    if (state === "active" && all.filter((each) => each.state === state).length >= MOST_ACTIVE)
      throw new Fault(`${MOST_ACTIVE} preferences are active, which is the limit. Retire one first.`);
    act(book, () => [recordPreference({ ...preference, state })]);
    return { ...preference, state };
  });
}
