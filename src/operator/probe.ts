import { reconcile } from "../daemon/claim.ts";
import { tick } from "../daemon/tick.ts";
import { type WorkerOptions, workerFor } from "../daemon/worker.ts";
import { Fault } from "../host/fault.ts";
import type { Route } from "../model/port.ts";
import { chainHead } from "../store/log.ts";
import type { Book } from "../store/open.ts";
import { job } from "../story/job.ts";
import { act } from "./act.ts";
import { retryNow } from "./course.ts";

/** Makes one structured call as an errand, so that it is journalled and under the ceilings. Throws a Fault if it fails. */
export async function probeModel(book: Book, route: Route, { ceilings }: WorkerOptions): Promise<string> {
  const errand = job("doctor", "doctor", 0, { after: chainHead(book.db).seq });
  const routes = (role: string) => (role === "doctor" ? route : undefined);
  const worker = workerFor(book, { ceilings, routes, only: ({ key }) => key === errand.key });
  // The operator may be testing a key that they have just mended.
  retryNow(book);
  act(book, () => [{ type: "errand.opened", job: errand }]);
  try {
    const result = await tick(worker);
    if (result?.kind === "parked") throw new Fault(result.reason);
    if (result?.kind === "waiting")
      throw new Fault([result.wait.reason, result.wait.fix].filter(Boolean).join(" Fix: "));
    if (result?.kind !== "committed")
      throw new Fault("No call was made. If the book is paused, run `serialist resume`.");
  } finally {
    act(book, () => (book.view.pending.isErrand(errand.key) ? [{ type: "errand.closed", key: errand.key }] : []));
    book.db.write(() => reconcile(book));
  }
  const call = book.view.calls.answer(errand.key, "probe");
  const usage = call?.estimated
    ? "sent no usage"
    : `counted ${call?.input_tokens} tokens in and ${call?.output_tokens} out`;
  return `${route.model} answered in ${call?.ms} ms, fitted the schema, and ${usage}.`;
}
