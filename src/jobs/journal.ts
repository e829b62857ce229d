import { ProviderError, type Reply, type Request, type Route } from "../model/port.ts";
import { estimateTokens } from "../prose/words.ts";
import { append } from "../store/append.ts";
import { callsView } from "../store/calls.ts";
import type { Db } from "../store/db.ts";
import type { Charge } from "../store/log.ts";
import { chargeFor, estimateInput, worstCase } from "./budget.ts";
import { freezeRequest } from "./frozen-request.ts";
import { type Lease, noteProgress } from "./queue.ts";
import { Waiting } from "./waiting.ts";

/** What a role gets of a reply: the same whether it has just arrived or was stored a month ago. */
export type Answer = Pick<Reply, "text" | "stop">;

export interface Caller {
  db: Db;
  lease: Lease;
  /** Starts the names of this book's calls. */
  bookId: string;
  /** Aborts calls in flight. */
  signal: AbortSignal;
  /** Runs in the transaction that reserves a call, and throws if it must not start. */
  admit(worst: Charge, route: Route): void;
}

const NOTHING = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
/** After this many setbacks in a row, about a minute of trying, a fault counts as an outage. */
const SHORT_SETBACKS = 6;
const MINUTE = 60_000;

function storedAnswer({ db, lease }: Caller, step: string): Answer | undefined {
  const call = callsView(db).answer(lease.job.key, step);
  return call?.answer ? { text: db.blobs.get(call.answer), stop: call.detail as Reply["stop"] } : undefined;
}

/** A failure that time or a person can end becomes a wait. One that nothing can end stays an error. */
function asWait(error: unknown, { db, lease }: Caller): unknown {
  if (!(error instanceof ProviderError) || error.kind === "request") return error;
  const { fix, retryAfterMs } = error.details;
  if (error.kind === "unanswered") return new Waiting({ kind: "person", reason: error.message, fix });
  if (error.kind === "account")
    return new Waiting({ kind: "person", reason: error.message, fix }, db.now() + 60 * MINUTE);
  const delay = retryAfterMs ?? Math.min(1000 * 2 ** lease.job.setbacks, 15 * MINUTE);
  const kind = lease.job.setbacks < SHORT_SETBACKS && delay <= 2 * MINUTE ? "short" : "outage";
  return new Waiting({ kind, reason: error.message, until: db.now() + delay, fix }, db.now() + delay);
}

async function send(caller: Caller, step: string, request: Request, route: Route): Promise<void> {
  const { db, lease } = caller;
  const context = { name: `${caller.bookId}-${lease.job.key}-${step}`, signal: caller.signal };
  route.provider.prepare?.(request, context);
  const worst = worstCase(request, route);
  const call = db.write(() => {
    caller.admit(worst, route);
    const { key: job, chapter } = lease.job;
    const frozen = freezeRequest(db.blobs, request);
    return append(db, [
      {
        type: "call.reserved",
        job,
        step,
        role: request.role,
        model: route.model,
        chapter,
        request: frozen,
        charge: worst,
      },
    ]);
  });
  const started = db.now();
  let reply: Reply;
  try {
    reply = await route.provider.complete(request, context);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const charge = error.details.mayBeBilled ? worst : { ...NOTHING, microUsd: route.price && 0, estimated: false };
    append(db, [{ type: "call.failed", call, error: error.message, charge, ms: db.now() - started }]);
    throw error;
  }
  const answer = reply.text.toWellFormed();
  const usage = reply.usage ?? {
    ...NOTHING,
    inputTokens: estimateInput(request),
    outputTokens: estimateTokens(answer),
  };
  // No fence here: an answer is worth keeping even from a worker that has lost its lease.
  db.write(() => {
    const charge = chargeFor(usage, route.price, reply.usage === null);
    append(db, [{ type: "call.answered", call, answer, stop: reply.stop, charge, ms: db.now() - started }]);
    noteProgress(db, lease);
  });
}

/** The answer to one step of a job: the stored one if there is one, and otherwise a new one, stored before it is read. */
export async function journalled(caller: Caller, step: string, request: Request, route: () => Route): Promise<Answer> {
  const stored = storedAnswer(caller, step);
  if (stored) return stored;
  try {
    await send(caller, step, request, route());
  } catch (error) {
    throw asWait(error, caller);
  }
  return storedAnswer(caller, step) as Answer;
}
