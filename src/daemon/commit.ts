import assert from "node:assert/strict";
import { complete, type Lease, park } from "../jobs/queue.ts";
import type { Outcome } from "../roles/role.ts";
import { readFrontier } from "../schedule/frontier.ts";
import { wanted } from "../schedule/next.ts";
import { append } from "../store/append.ts";
import type { Change } from "../story/events.ts";
import { consequences } from "./consequences.ts";
import { held } from "./holding.ts";
import { assertStillOurs } from "./turn.ts";
import type { Worker } from "./worker.ts";

/** Prose, facts, decision, events and the job's end share this one transaction. Returns what was appended. */
export function commit(worker: Worker, lease: Lease, outcome: Outcome): Change[] {
  const { db, view } = worker.book;
  const { key } = lease.job;
  return db.write(() => {
    assertStillOurs(worker, lease);
    const changes = [...held(worker, lease.job, outcome.changes)];
    const isErrand = view.pending.isErrand(key);
    if (isErrand && !outcome.park) changes.push({ type: "errand.closed", key });
    if (!isErrand && view.book.field("prose") === null) {
      changes.push({ type: "book.labelled", prose: worker.routes("drafter")?.rehearsal ? "rehearsal" : "real" });
    }
    append(db, changes);
    append(db, consequences(view, changes, worker.routes("embedder")?.model));
    if (outcome.park) park(db, key, outcome.park);
    else {
      complete(db, lease);
      assert(!wanted(readFrontier(view), key), `${key} is still wanted after its commit, and would be done for ever.`);
    }
    return changes;
  });
}
