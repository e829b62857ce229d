import { type Book, type Feature, openBookWith, type Site } from "../engine/feature.ts";
import { closeBook } from "../store/open.ts";
import { backups } from "./backups/feature.ts";
import { book } from "./book/feature.ts";
import { createBook, type Start } from "./book/index.ts";
import { branching } from "./branching/feature.ts";
import { onBranch } from "./branching/index.ts";
import { costs } from "./costs/feature.ts";
import { covers } from "./covers/feature.ts";
import { directing } from "./directing/feature.ts";
import { doctor } from "./doctor/feature.ts";
import { drafting } from "./drafting/feature.ts";
import { importing } from "./importing/feature.ts";
import { inspecting } from "./inspecting/feature.ts";
import { instruments } from "./instruments/feature.ts";
import { ledger } from "./ledger/feature.ts";
import { outlining } from "./outlining/feature.ts";
import { planning } from "./planning/feature.ts";
import { publishing } from "./publishing/feature.ts";
import { readers } from "./readers/feature.ts";
import { rereading } from "./rereading/feature.ts";
import { review } from "./review/feature.ts";
import { revising } from "./revising/feature.ts";
import { running } from "./running/feature.ts";
import { search } from "./search/feature.ts";
import { shelf } from "./shelf/feature.ts";

/** The registry. Hooks are called in this order, and so waits are told in it. */
export const FEATURES: readonly Feature[] = [
  book,
  publishing,
  review,
  ledger,
  planning,
  directing,
  drafting,
  revising,
  branching,
  importing,
  outlining,
  rereading,
  readers,
  search,
  covers,
  doctor,
  instruments,
  inspecting,
  costs,
  running,
  shelf,
  backups,
];

export const openBook = (path: string, now?: () => number): Book => openBookWith(FEATURES, path, now);

/** Creates a book. It calls no model, and never overwrites a file. */
export const startBook = (path: string, start: Start, now?: () => number): Book =>
  createBook(FEATURES, path, start, now);

/** For an operation that needs no open book: where its book is, or is to be. */
export const at = (path = "book.db"): Site => ({ path, features: FEATURES });

/** Opens a book, or one of its branches, for as long as `use` takes. */
export async function withBook<T>(path: string, use: (book: Book) => T | Promise<T>, branch?: string): Promise<T> {
  const open = openBook(path);
  try {
    return await use(branch === undefined ? open : onBranch(open, branch));
  } finally {
    closeBook(open);
  }
}
export { closeBook, onBranch };
