import { dirname } from "node:path";
import { type Config, readConfig } from "../host/config.ts";
import { Fault } from "../host/fault.ts";
import type { Ceilings } from "../jobs/budget.ts";
import type { Route } from "../model/port.ts";
import { type Router, router } from "../model/router.ts";
import type { ModelChoice } from "../model/routes.ts";
import type { Charge } from "../store/log.ts";
import type { Book } from "../store/open.ts";
import type { Job } from "../story/job.ts";

export interface WorkerOptions extends ModelChoice {
  /** Override the book's ceilings for this worker's life. */
  ceilings?: Partial<Ceilings>;
  /** Which of the wanted jobs to take. */
  only?: (job: Job) => boolean;
  /** Leave a world proposal for `world accept` instead of accepting it. */
  proposeWorld?: boolean;
  /** Once aborted, no call starts. Those in flight finish, and their answers are stored. */
  stop?: AbortSignal;
  /** Serves every role, in place of the config. */
  routes?: Router;
  /** One more say in whether a call may start, inside the transaction that reserves it. It throws Waiting to refuse. */
  admit?: (worst: Charge, route: Route) => void;
}

/** One process's hold on one book. */
export interface Worker extends WorkerOptions {
  book: Book;
  config: Config;
  routes: Router;
  /** Jobs whose wait costs nothing to test, with the time until which this worker leaves each alone. */
  resting: Map<string, number>;
}

export function workerFor(book: Book, options: WorkerOptions = {}): Worker {
  const config = readConfig(dirname(book.path));
  return { ...options, book, config, routes: options.routes ?? router(options, config), resting: new Map() };
}

export function requireRoute(routes: Router, role: string): Route {
  const route = routes(role);
  if (route) return route;
  throw new Fault(
    "No model is chosen. Add --model anthropic (or rehearsal, openai:MODEL, claude-code, exchange:DIR), or set SERIALIST_MODEL.",
  );
}

/** Throws unless a book in this folder would have a model to start with. */
export function requireModel(folder: string, choice: ModelChoice): void {
  requireRoute(router(choice, readConfig(folder)), "listing");
}

/** Filler must never end up in a book that someone has paid for. */
export function refuseRehearsal({ book, routes }: Worker): void {
  if (book.view.book.field("prose") !== "real" || !["drafter", "repair"].some((role) => routes(role)?.rehearsal))
    return;
  throw new Fault(
    `${book.path} was begun with a real model and refuses rehearsal prose. Name a real --model, or another --database.`,
  );
}
