import type { Book } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import { eventOf, latestRevisions, revisionNumbered, revisionsStarting, textsBefore } from "../../store/history.ts";
import type { Revision } from "../../store/revisions.ts";
import type { View } from "../../store/view.ts";
import type { PlanEntry, SceneChange } from "../../story/events.ts";
import { type Remedy, remedy } from "../../text/remedy.ts";
import { clip } from "../../text/words.ts";
import { SHORTEST_ID } from "./guards.ts";

type Lineage = Revision["lineage"];

const LISTERS: Record<Lineage, Remedy> = { plan: remedy("plans"), manuscript: remedy("history", {}, "revert") };

/** By its number, or its hash or the start of it. */
export function requireRevision({ db }: Book, lineage: Lineage, id: string): Revision {
  const [hashed, other] = id.length < SHORTEST_ID ? [] : revisionsStarting(db, lineage, id);
  const found = hashed ?? (/^\d+$/.test(id) ? revisionNumbered(db, lineage, Number(id)) : undefined);
  if (found && !other) return found;
  throw fault`No one ${lineage} revision is called ${JSON.stringify(clip(id, 40))}. ${LISTERS[lineage]} lists them.`;
}

/** A slot of the plan, or a scene, as a person names it today. One that has left the book has only its id. */
export function nameOfChange({ places }: View, change: SceneChange | PlanEntry): string {
  if ("scene" in change) return `scene ${places.ofScene(change.scene) ?? `#${change.scene}`}`;
  if (change.slot === "chapter") return `chapter ${places.ofChapter(change.id) ?? `#${change.id}`}`;
  return change.slot === "series" ? change.slot : `${change.slot} ${change.id}`;
}

/** The one scene whose text the author changed in a revision, if that is all that it did. */
function editIn(event: ReturnType<typeof eventOf>) {
  const [only, other] = event.type === "manuscript.revised" ? event.changes : [];
  return only?.version?.origin === "edited" && !other ? { scene: only.scene, text: only.version.text } : undefined;
}

export function textBeforeEdit(book: Book, id: string): { scene: number; text: string } {
  const revision = requireRevision(book, "manuscript", id);
  const edit = editIn(eventOf(book.db, revision));
  const scene = edit && book.view.places.ofScene(edit.scene);
  const text = edit && textsBefore(book.db, edit.scene, revision.event).findLast((each) => each !== edit.text);
  if (!scene || !text) throw new Fault(`Revision ${revision.number} is no edit of a scene that is still in the book.`);
  return { scene, text };
}

export function describeRevision({ db, view }: Book, revision: Revision) {
  const { reason, at, ...event } = eventOf(db, revision);
  const changes = event.type === "structure.revised" ? [...event.changes, ...event.entries] : event.changes;
  return {
    number: revision.number,
    hash: revision.hash,
    parent: revisionNumbered(db, revision.lineage, revision.number - 1)?.hash ?? null,
    at: new Date(at).toISOString(),
    reason,
    changed: changes.map((each) => nameOfChange(view, each)),
    ...(editIn(eventOf(db, revision)) && { isEdit: true }),
  };
}

/** The latest revisions of the plan or the manuscript, oldest first. */
export const revisions = (book: Book, lineage: Lineage, limit = 50) =>
  book.db.read(() => latestRevisions(book.db, lineage, limit).map((each) => describeRevision(book, each)));
