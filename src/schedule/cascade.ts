import type { View } from "../store/view.ts";
import type { Change } from "../story/events.ts";

export function rechecksAfter(_view: View, _changes: readonly Change[]): Change[] {
  return [];
}
