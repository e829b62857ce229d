import { messageOf } from "../host/fault.ts";
import { log } from "../host/log.ts";
import { notify } from "./notify.ts";
import { publishChanges } from "./publish.ts";
import type { Result } from "./result.ts";
import type { Worker } from "./worker.ts";

/** What follows a turn outside the book. None of it can undo a commit, so a failure here is only logged. */
export async function aftermath(worker: Worker, result: Result): Promise<void> {
  log("info", result.kind, { job: result.job.key });
  const effects = {
    "The library could not be refreshed": () =>
      result.kind === "committed" && publishChanges(worker.book, result.changes),
    "A notification could not be sent": () => notify(worker, result),
  };
  for (const [failure, effect] of Object.entries(effects)) {
    try {
      await effect();
    } catch (error) {
      log("warn", `${failure}: ${messageOf(error)}`);
    }
  }
}
