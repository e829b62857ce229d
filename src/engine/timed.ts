import { act } from "./act.ts";
import { type Book, isOnBranch } from "./feature.ts";
import { afterChanges } from "./follow.ts";

const due = ({ features, view }: Book) => features.flatMap(({ timed }) => timed?.(view) ?? []);

export const isTimeToAct = (book: Book): boolean => !isOnBranch(book) && due(book).length > 0;

/** Looks before it takes the lock, and again under it, since another worker may have come first. */
export async function actOnTime(book: Book): Promise<void> {
  const changes = isTimeToAct(book) ? act(book, () => due(book)) : [];
  if (changes.length > 0) await afterChanges(book, changes);
}
