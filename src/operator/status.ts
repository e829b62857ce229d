import { outlook } from "../daemon/waits.ts";
import { dayOf, type Usage } from "../store/calls.ts";
import type { Book } from "../store/open.ts";
import { titleOf } from "../story/book.ts";
import type { Wait } from "../story/job.ts";
import { plannedScenes } from "./course.ts";

export interface Status {
  title: string;
  head: string | null;
  seed: number;
  rehearsal: boolean;
  paused: boolean;
  words: number;
  scenes: { accepted: number; planned: number };
  chapters: { complete: number; released: number };
  lastDay: { scenes: number; words: number };
  jobs: { queued: number; running: number; parked: number };
  waiting: (Omit<Wait, "until"> & { until?: string })[];
  usage: Usage & { today: Usage };
}

const DAY_MS = 86_400_000;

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
      words: view.manuscript.words(),
      scenes: { accepted: view.manuscript.accepted(), planned: plannedScenes(book) },
      chapters: { complete: view.manuscript.completeChapters(), released: state.released },
      lastDay: { scenes, words },
      jobs,
      waiting: waits.map(({ until, ...wait }) => ({
        ...wait,
        until: until ? new Date(until).toISOString() : undefined,
      })),
      usage: { ...view.calls.usage("all"), today: view.calls.usage(dayOf(db.now())) },
    };
  });
}
