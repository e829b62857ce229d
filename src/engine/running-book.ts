import { callsInBatches } from "../store/batched-calls.ts";
import { briefly, isBusy, WORKER_PATIENCE_MS } from "../store/locks.ts";
import type { Sender } from "./batches/parcels.ts";
import { claim } from "./claim.ts";
import { atRest } from "./follow.ts";
import { type Outlook, outlook } from "./outlook.ts";
import type { Lease } from "./queue.ts";
import type { Result } from "./result.ts";
import { afterTurn, attempt } from "./tick.ts";
import { actOnTime, isTimeToAct } from "./timed.ts";
import type { Worker } from "./worker.ts";

/** What the runner's caller hears of one book. */
export interface BookListeners {
  onResult?(result: Result): void;
  /** Called on each look at a book that has nothing ready and nothing running. */
  onIdle?(seen: Outlook): void | Promise<void>;
  /** The book is served no more. Turns that it has begun go on to their end. */
  onFault(error: unknown): void;
}

/** How long a book with nothing ready is left alone. Testing a ceiling takes a lease and a flush, so that is rarest. */
export interface Rests {
  lively: number;
  idle: number;
  ceiling: number;
}

export const JOBS_PER_BOOK = 4;
/** A book this far ahead of its library and its notifications waits for them. */
const MOST_CHORES = 200;

/** Whether a book will move again by itself within moments. */
export const isLively = ({ jobs, waits }: Outlook): boolean =>
  jobs.running > 0 || waits.some(({ kind }) => kind === "short") || (jobs.queued > 0 && waits.length === 0);

/** One book in the runner's care: its turns, the chores that follow them, and when it is next worth a look. */
export class RunningBook {
  /** Until a look finds otherwise, it may move again by itself within moments. */
  lively = true;
  /** It takes no new turn, after a fault or because its file is leaving. */
  retired = false;
  /** Whether its latest turn ended with calls left for a batch. */
  hasCallsToSend = false;
  #dueAt = 0;
  #turns = 0;
  #chores = 0;
  #loans = 0;
  #lastChore = Promise.resolve();
  #lockedSince: number | undefined;
  /** The head at which its whole-serial files were last written. */
  #published: string | null;

  constructor(
    readonly worker: Worker,
    private readonly listeners: BookListeners,
    private readonly mostTurns = JOBS_PER_BOOK,
  ) {
    this.#published = worker.book.view.manuscript.head();
  }

  get dueAt(): number {
    const isFull = this.#turns >= this.mostTurns || this.#chores >= MOST_CHORES;
    return this.retired || isFull ? Number.POSITIVE_INFINITY : this.#dueAt;
  }

  get isBusy(): boolean {
    return this.#turns + this.#chores + this.#loans > 0;
  }

  /** Starts a turn and returns it, or finds no job ready and rests. The promise never rejects. */
  serve(rests: Rests): Promise<void> | undefined {
    try {
      const lease = this.#claim();
      if (lease) return this.#takeTurn(lease, rests);
      this.#rest(rests);
    } catch (error) {
      this.#fail(error);
    }
    return undefined;
  }

  /** Lets its resting jobs try again, and says whether it had any. */
  wake(): boolean {
    if (this.worker.resting.size === 0) return false;
    this.worker.resting.clear();
    this.#dueAt = 0;
    return true;
  }

  /** Lends it to those that send and collect batches. It stays open until it is given back. */
  lend(): Sender & { giveBack(): void } {
    this.#loans++;
    return {
      worker: this.worker,
      onFault: (error) => this.#fail(error),
      onSettled: () => {
        this.worker.resting.clear();
        this.lively = true;
        this.#dueAt = 0;
      },
      giveBack: () => void this.#loans--,
    };
  }

  /** Resolves when the chores that are queued now are done. */
  choresDone = (): Promise<void> => this.#lastChore;

  #fail(error: unknown): void {
    this.retired = true;
    this.listeners.onFault(error);
  }

  /** SQLite waits for a lock on the one thread, so a book that another process holds is passed over while there is hope. */
  #claim(): Lease | undefined {
    try {
      const lease = briefly(this.worker.book.db.sqlite, () => claim(this.worker));
      this.#lockedSince = undefined;
      return lease;
    } catch (error) {
      this.#lockedSince ??= performance.now();
      if (isBusy(error) && performance.now() - this.#lockedSince < WORKER_PATIENCE_MS) return undefined;
      throw error;
    }
  }

  async #takeTurn(lease: Lease, rests: Rests): Promise<void> {
    const { worker } = this;
    this.#turns++;
    try {
      const result = await attempt(worker, lease);
      this.#queueChore(() => afterTurn(worker, result));
      this.hasCallsToSend = callsInBatches(worker.book.db).some(({ batch }) => !batch.posting);
      const isAtCeiling = result.kind === "waiting" && ["ceiling", "batch"].includes(result.wait.kind);
      if (isAtCeiling && worker.resting.has(result.job.key))
        worker.resting.set(result.job.key, worker.book.db.now() + rests.ceiling);
      this.listeners.onResult?.(result);
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#turns--;
      this.lively = true;
      this.#dueAt = 0;
    }
  }

  #rest(rests: Rests): void {
    const { book, only, asked } = this.worker;
    const seen = this.#turns === 0 ? outlook(book, only, asked) : undefined;
    this.lively = !seen || isLively(seen);
    this.#dueAt = performance.now() + (seen && this.lively ? rests.lively : rests.idle);
    if (!seen) return;
    const { onIdle } = this.listeners;
    if (onIdle && this.#chores === 0) this.#queueChore(() => onIdle(seen));
    if (isTimeToAct(book)) this.#queueChore(() => actOnTime(book));
    const head = book.view.manuscript.head();
    if (seen.jobs.queued + seen.jobs.running > 0 || this.#published === head) return;
    this.#published = head;
    this.#queueChore(() => atRest(book, "run"));
  }

  /** Chores go in order, and take no turn: a hundred first covers would otherwise hold up every call. */
  #queueChore(chore: () => unknown): void {
    this.#chores++;
    this.#lastChore = this.#lastChore
      .then(chore)
      .catch((error) => this.#fail(error))
      .then(() => void this.#chores--);
  }
}
