import type { Bounds, Hit } from "../../store/search.ts";
import type { Steps } from "../role.ts";

/** A search in mid-role. It is a step, so a restart finds the same passages. */
export async function searchFor(steps: Steps, step: string, query: string, bounds: Bounds): Promise<Hit[]> {
  return steps.look(step, (view) => view.search.find(query, bounds));
}
