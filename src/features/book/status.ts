import type { Book } from "../../engine/feature.ts";
import { type InboxEntry, inbox, isOpen } from "../../engine/inbox.ts";
import { outlook } from "../../engine/outlook.ts";
import { heldInBatches, heldInFlight } from "../../engine/spend.ts";
import type { Usage } from "../../store/calls.ts";
import { titleOf } from "../../story/book.ts";
import { type ShownWait, shownWait } from "../../story/job.ts";
import { DAY_MS, dayOf } from "../../text/day.ts";
import { type Releases, releasesOf } from "./backlog.ts";
import { batchesOf, type ShownBatch } from "./batches.ts";
import { isPutAway, plannedScenes } from "./length.ts";

export interface Status {
  title: string;
  head: string | null;
  seed: number;
  rehearsal: boolean;
  paused: boolean;
  /** It is paused, and set apart from the other books of its shelf. */
  putAway: boolean;
  /** It has been told to end. */
  concluding: boolean;
  words: number;
  scenes: { accepted: number; planned: number };
  /** The scenes from the first that is not yet read into the ledger. */
  unread: number;
  chapters: { complete: number; released: number };
  releases: Releases | null;
  lastDay: { scenes: number; words: number };
  jobs: { queued: number; running: number; parked: number };
  waiting: ShownWait[];
  batches: ShownBatch[];
  /** The open entries of the inbox, counted by kind. */
  inbox: { kind: string; noun: string; count: number; holdingWork: number }[];
  usage: Usage & { today: Usage };
}

function counted(entries: InboxEntry[]): Status["inbox"] {
  return [...new Map(entries.map(({ kind, noun }) => [kind, noun]))].map(([kind, noun]) => {
    const all = entries.filter((entry) => entry.kind === kind);
    return { kind, noun, count: all.length, holdingWork: all.filter(({ holdsWork }) => holdsWork).length };
  });
}

export function status(book: Book): Status {
  const { db, view } = book;
  return db.read(() => {
    const state = view.book.state();
    const { jobs, waits } = outlook(book);
    const { scenes, words } = view.manuscript.since(db.now() - DAY_MS);
    return {
      title: titleOf(state),
      head: view.manuscript.head(),
      seed: state.seed,
      rehearsal: state.prose === "rehearsal",
      paused: state.paused,
      putAway: isPutAway(view),
      concluding: state.concluding,
      unread: view.manuscript.accepted() + 1 - (view.manuscript.firstUnread() ?? view.manuscript.accepted() + 1),
      words: view.manuscript.words(),
      scenes: { accepted: view.manuscript.accepted(), planned: plannedScenes(book) },
      chapters: { complete: view.manuscript.completeChapters(), released: state.released },
      releases: releasesOf(view),
      lastDay: { scenes, words },
      jobs,
      waiting: waits.map(shownWait),
      batches: batchesOf(book),
      inbox: counted(inbox(book, waits).filter(isOpen)),
      usage: { ...view.calls.usage("all"), today: view.calls.usage(dayOf(db.now())) },
    };
  });
}

export type Standing = "paused" | "needs you" | "writing" | "waiting" | "ready" | "complete";

/** A book's status in a word. */
export function standing({ paused, jobs, waiting, inbox }: Status): Standing {
  if (paused) return "paused";
  if (jobs.running > 0) return "writing";
  if (inbox.length > 0) return "needs you";
  if (waiting.length > 0) return "waiting";
  return jobs.queued > 0 ? "ready" : "complete";
}

/** The dollars in a book's usage that calls hold, in flight or in batches. */
export const heldUsd = ({ db }: Book): number => (heldInFlight(db).microUsd + heldInBatches(db, "all").microUsd) / 1e6;
