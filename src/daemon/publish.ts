import type { Book } from "../store/open.ts";
import type { Change } from "../story/events.ts";

/** Brings the library up to date with changes that have just been appended. */
export async function publishChanges(_book: Book, _changes: readonly Change[]): Promise<void> {}

/** Writes the whole-serial files at the end of a run, or after a tick while that is cheap. Returns the page to open. */
export async function publishWhole(_book: Book, _after: "run" | "tick"): Promise<string | undefined> {
  return undefined;
}
