import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runLoop } from "../daemon/loop.ts";
import { workerFor } from "../daemon/worker.ts";
import type { Request, Route } from "../model/port.ts";
import { rehearse } from "../model/rehearsal/model.ts";
import type { Book } from "../store/open.ts";
import { startBook } from "./create.ts";

/** A contradiction and some machine habits, so that the roles that mend a draft have something to do. */
const flawed = (draft: string): string =>
  `${draft.replace(/eyes were \w+/, "eyes were violet")}\n\nIt was not a threat — it was a promise. It was not rain — not yet — but the memory of rain.`;

const ROUTE: Route = {
  model: "rehearsal",
  service: "rehearsal",
  price: null,
  contextTokens: 200_000,
  thinkingTokens: 0,
  rehearsal: true,
  provider: {
    async complete(request: Request) {
      const reply = rehearse(request);
      const opening = request.role === "drafter" && request.user.at(-1)?.text.includes("Write scene 1,");
      return opening ? { ...reply, text: flawed(reply.text) } : reply;
    },
  },
};

const OUTSIDE = ["artist", "embedder", "evaluator"];

/** Rehearses two short chapters from a book's brief and settings, with every pass on, in a file that is then removed. */
export async function withRehearsal<T>({ view }: Book, use: (rehearsed: Book) => T): Promise<T> {
  const { brief, bible, title, seed, writer } = view.book.state();
  const { audience, genre, tone, contentLimits, person, tense, penName, sceneWords } = view.book.settings();
  const settings = {
    ...{ audience, genre, tone, contentLimits, person, tense, penName, sceneWords: Math.max(300, sceneWords) },
    ...{ chapterScenes: 2, library: false, scout: true, stage: true, polish: true, tellsPass: true, readers: true },
  };
  const folder = mkdtempSync(join(tmpdir(), "serialist-"));
  let book: Book | undefined;
  try {
    book = startBook(join(folder, "rehearsal.db"), {
      brief,
      bible,
      title,
      seed,
      writer: writer ?? undefined,
      scenes: 4,
      settings,
    });
    const worker = workerFor(book, { routes: (role) => (OUTSIDE.includes(role) ? undefined : ROUTE) });
    await runLoop(worker, { untilIdle: true });
    return use(book);
  } finally {
    book?.db.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
