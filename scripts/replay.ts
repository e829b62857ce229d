import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packaged } from "../src/host/package.ts";
import { type Book, extend, runLoop, type Settings, startBook, workerFor } from "../src/index.ts";

const SEED = 7;
const LAST_CHAPTER = 7;

/** Writes the example book into an empty folder, through the real pipeline, from the answers that a model once gave. */
export async function replayExample(folder: string, settings: Partial<Settings> = {}): Promise<Book> {
  const exchange = join(folder, "exchange");
  cpSync(packaged("fixtures", "example", "answers"), join(exchange, "answers"), { recursive: true });
  const brief = readFileSync(packaged("fixtures", "example", "brief.txt"), "utf8");
  const book = startBook(join(folder, "book.db"), { brief, seed: SEED, settings });
  extend(book, 1);
  const worker = workerFor(book, { model: `exchange:${exchange}`, only: ({ chapter }) => chapter <= LAST_CHAPTER });
  await runLoop(worker, { untilIdle: true });
  return book;
}
