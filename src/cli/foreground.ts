import type { Command } from "commander";
import { runLoop } from "../daemon/loop.ts";
import { publishWhole } from "../daemon/publish.ts";
import { outlook } from "../daemon/waits.ts";
import { refuseRehearsal, type WorkerOptions, workerFor } from "../daemon/worker.ts";
import { retryNow } from "../operator/course.ts";
import type { Book } from "../store/open.ts";
import { announceCost } from "./forecast.ts";
import { workerOptions } from "./options.ts";
import { say } from "./output.ts";
import { progressOf } from "./progress.ts";

/** Aborts on the first Ctrl-C or SIGTERM, so that answers in flight can be stored. The second ends the process at once. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const [signal, code] of [
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ] as const) {
    process.on(signal, () => {
      if (stop.signal.aborted) process.exit(code);
      say("\nStopping once the answers in flight are stored. Ctrl-C again stops at once.");
      stop.abort();
    });
  }
  return stop.signal;
}

export interface Foreground extends Pick<WorkerOptions, "only" | "proposeWorld"> {
  untilIdle: boolean;
  /** False for work that writes no scene: only its waits are told. */
  countsScenes?: boolean;
}

/** Works a book in the foreground, with progress on stderr. A parked job makes the exit code 1. */
export async function workInForeground(
  book: Book,
  command: Command,
  { untilIdle, countsScenes, ...choice }: Foreground,
): Promise<void> {
  const worker = workerFor(book, { ...workerOptions(command), ...choice, stop: stopSignal() });
  refuseRehearsal(worker);
  // Someone has just started this by hand, perhaps with a mended key.
  retryNow(book);
  if (!choice.only) await announceCost(worker);
  const progress = progressOf(book, countsScenes);
  let published = book.view.manuscript.head();
  try {
    await runLoop(worker, {
      untilIdle,
      onResult: progress.result,
      async onIdle({ jobs, waits }) {
        if (waits[0]) progress.waiting(waits[0]);
        if (jobs.queued + jobs.running > 0) return;
        if (waits.length === 0)
          progress.waiting({
            kind: "person",
            reason: "Every planned scene is written.",
            fix: "serialist extend --arcs 1",
          });
        if (published !== book.view.manuscript.head()) await publishWhole(book, "run");
        published = book.view.manuscript.head();
      },
    });
  } finally {
    progress.clear();
  }
  const { jobs, waits } = outlook(book, worker.only);
  for (const wait of waits) progress.waiting(wait);
  if (jobs.parked > 0) process.exitCode = 1;
}
