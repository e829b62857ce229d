import { basename, dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Book, Feature } from "../../engine/feature.ts";
import { runShelf } from "../../engine/shelved-books.ts";
import { admitWorker, requireModel, type WorkerOptions, workerFor } from "../../engine/worker.ts";
import { messageOf } from "../../host/fault.ts";
import { SHELF_DEFAULTS } from "../../story/ceilings.ts";
import { resume } from "../book/index.ts";
import { workShelf } from "./shelf.ts";

type Errand = { state: "working" } | { state: "done" | "failed"; message: string };

/** The runner looks at its files once a second. */
const RUNNERS_LOOK_MS = 1300;

/** Works, in this process, the books that it has been asked to. Until then it spends nothing. */
export class Background {
  readonly #paths = new Set<string>();
  readonly #faults = new Map<string, string>();
  readonly #errands = new Map<string, Errand>();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #stop = new AbortController();
  #loop: Promise<unknown> | undefined;

  constructor(
    private readonly features: readonly Feature[],
    readonly options: WorkerOptions,
    /** The folder, when its books are to be worked as a shelf. */
    private readonly shelf?: string,
  ) {}

  /** Resumes a book and works it from now on. */
  run(book: Book): void {
    if (!this.options.routes) requireModel(dirname(book.path), this.options);
    admitWorker(workerFor(book, this.options));
    resume(book);
    this.#paths.add(book.path);
    this.#faults.delete(basename(book.path));
    this.#loop ??= this.#work();
  }

  /** A turn that is under way still ends, and keeps the book open until it has. */
  async stop({ path }: Pick<Book, "path">): Promise<void> {
    if (this.#paths.delete(path)) await setTimeout(RUNNERS_LOOK_MS);
  }

  /** For the calls of an errand, which end with the console. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  begin(name: string, work: Promise<string>): void {
    this.#errands.set(name, { state: "working" });
    const ending = work
      .then((message) => this.#errands.set(name, { state: "done", message }))
      .catch((error) => this.#errands.set(name, { state: "failed", message: messageOf(error) }))
      .finally(() => this.#underWay.delete(ending));
    this.#underWay.add(ending);
  }

  errand = (name: string): Errand | undefined => this.#errands.get(name);

  isRunning = ({ path }: Pick<Book, "path">): boolean => this.#paths.has(path);

  /** Why a book that was running has stopped. */
  fault = ({ path }: Pick<Book, "path">): string | undefined => this.#faults.get(basename(path));

  /** Resolves once the answers in flight are stored. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all([this.#loop, ...this.#underWay]);
  }

  #drop(file: string, fault: string): void {
    this.#faults.set(file, fault);
    for (const path of this.#paths) if (basename(path) === file) this.#paths.delete(path);
  }

  async #work(): Promise<void> {
    const run = {
      ...this.options,
      stop: this.#stop.signal,
      files: () => [...this.#paths],
      onFault: (file: string, fault: string) => this.#drop(file, fault),
    };
    try {
      await (this.shelf
        ? workShelf(this.features, this.shelf, run)
        : runShelf(this.features, { ...run, concurrency: SHELF_DEFAULTS.concurrency }));
    } catch (error) {
      for (const path of this.#paths) this.#drop(basename(path), messageOf(error));
    }
    this.#loop = undefined;
  }
}
