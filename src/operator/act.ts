import { consequences } from "../daemon/consequences.ts";
import { publishChanges } from "../daemon/publish.ts";
import { Fault } from "../host/fault.ts";
import { append } from "../store/append.ts";
import type { Book } from "../store/open.ts";
import type { Scene } from "../store/view.ts";
import type { Change } from "../story/events.ts";

/** An operator's act: `decide` reads the book and returns its changes, or throws a Fault, all under the write lock. */
export function act(book: Book, decide: () => Change[]): Change[] {
  return book.db.write(() => {
    const changes = decide();
    append(book.db, changes);
    append(book.db, consequences(book.view, changes));
    return changes;
  });
}

/** An act that changes what readers see. */
export async function actAndPublish(book: Book, decide: () => Change[]): Promise<Change[]> {
  const changes = act(book, decide);
  await publishChanges(book, changes);
  return changes;
}

export function requireScene({ view }: Book, number: number): Scene {
  const scene = view.manuscript.scene(number);
  if (scene) return scene;
  const accepted = view.manuscript.accepted();
  throw new Fault(
    `There is no scene ${number}: ${accepted === 0 ? "none is written yet" : `the book has scenes 1 to ${accepted}`}.`,
  );
}
