/**
 * Serialist as a library: open a book, tick it, and read its views. These are the operations behind the commands.
 *
 *     const book = startBook("book.db", { brief: "A ferry town.", scenes: 4 });
 *     const worker = workerFor(book, { model: "rehearsal" });
 *     while (await tick(worker));
 *     console.log(status(book).words, readChapter(book, 1).text);
 *     closeBook(book);
 */
export { type LoopOptions, runLoop } from "./daemon/loop.ts";
export type { Result } from "./daemon/result.ts";
export { tick } from "./daemon/tick.ts";
export { type Worker, type WorkerOptions, workerFor } from "./daemon/worker.ts";
export { Fault } from "./host/fault.ts";
export { readChapter } from "./operator/chapters.ts";
export { conclude, extend, pause, resume } from "./operator/course.ts";
export { type Start, startBook } from "./operator/create.ts";
export { exportBook } from "./operator/export.ts";
export { jobs } from "./operator/jobs.ts";
export { type Book, closeBook, openBook } from "./operator/open.ts";
export { backup, verifyBook } from "./operator/safekeeping.ts";
export { search } from "./operator/search.ts";
export { characters, state } from "./operator/state.ts";
export { type Status, status } from "./operator/status.ts";
export { promises, secrets } from "./operator/threads.ts";
export { type Why, why } from "./operator/why.ts";
export type { Settings } from "./story/settings.ts";
