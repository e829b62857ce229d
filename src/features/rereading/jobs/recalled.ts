// An arc retells what happened before it, and a retelling is where a silver dish turns to gold.

import type { View } from "../../../store/view.ts";
import type { Page } from "../../../text/recurrence.ts";
import { estimateTokens } from "../../../text/words.ts";

/** So that a reading costs no more in the fortieth arc than in the fourth. */
export const RECALLED_TOKENS = 60_000;
const PASSAGES_A_SCENE = 12;
const MOST_SCENES = 80;

/** Scenes from before the pages: the one that each page echoes most, then the second of each, and at last the latest. */
export function recalledBy(view: View, pages: readonly Page[]): Page[] {
  const before = pages[0]?.scene ?? 1;
  const echoed = pages
    .flatMap(({ text }) => [...view.search.echoes([text], { before, limit: PASSAGES_A_SCENE }).entries()])
    .sort(([a], [b]) => a - b)
    .map(([, { scene }]) => scene);
  const latest = Array.from({ length: Math.min(MOST_SCENES, before - 1) }, (_, i) => before - 1 - i);
  const recalled: Page[] = [];
  let left = RECALLED_TOKENS;
  for (const scene of [...new Set([...echoed, ...latest])].slice(0, MOST_SCENES)) {
    const text = view.manuscript.scene(scene)?.text ?? "";
    left -= estimateTokens(text);
    if (left < 0) break;
    recalled.push({ scene, text });
  }
  return recalled;
}
