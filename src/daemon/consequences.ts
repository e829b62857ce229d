import { rechecksAfter } from "../schedule/cascade.ts";
import { embeddingsAfter } from "../schedule/embedding.ts";
import { proposalsAfter } from "../schedule/proposals.ts";
import { readingsAfter } from "../schedule/readings.ts";
import type { View } from "../store/view.ts";
import type { Change } from "../story/events.ts";

/**
 * Work that follows from changes just appended, as errands opened in the same transaction. A job's commit and an
 * operator's act both come through here, so no role has to know what comes after it.
 */
export const consequences = (view: View, changes: readonly Change[], embedder?: string): Change[] => [
  ...proposalsAfter(view, changes),
  ...rechecksAfter(view, changes),
  ...readingsAfter(view, changes),
  ...embeddingsAfter(view, changes, embedder),
];
