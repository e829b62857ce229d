import { expect, test } from "vitest";
import { claim } from "../../src/daemon/claim.ts";
import { outlook } from "../../src/daemon/waits.ts";
import { workerFor } from "../../src/daemon/worker.ts";
import { park } from "../../src/jobs/queue.ts";
import { act } from "../../src/operator/act.ts";
import { job } from "../../src/story/job.ts";
import { newBook } from "../support/books.ts";

test("parked errands stay in sight, and do not hide the ones behind them", () => {
  const book = newBook();
  const errands = Array.from({ length: 40 }, (_, i) => job("cover", `cover-${i}`, 0, {}));
  act(book, () => errands.map((each) => ({ type: "errand.opened", job: each })));
  const only = ({ role }) => role === "cover";
  const worker = workerFor(book, { model: "rehearsal", only });
  for (const { key } of errands.slice(0, 20)) {
    expect(claim(worker)?.job.key).toBe(key);
    book.db.write(() => park(book.db, key, "No paint."));
  }
  expect(outlook(book, only).jobs).toEqual({ queued: 16, running: 0, parked: 20 });
});
