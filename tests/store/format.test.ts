import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packaged } from "../../src/host/package.ts";
import { closeBook, openBook, status, verifyBook } from "../../src/index.ts";
import { runBook, scripted, tempFolder } from "../support/books.ts";

const releases = readdirSync(packaged("fixtures", "format")).flatMap((file) => /^(.*)\.sqlite$/.exec(file)?.[1] ?? []);

test.each(releases)("a book stored by release %s opens whole, verifies and goes on", async (release) => {
  const path = join(tempFolder(), "book.db");
  copyFileSync(packaged("fixtures", "format", `${release}.sqlite`), path);
  const book = openBook(path);
  onTestFinished(() => closeBook(book));
  const { title, head, words, scenes, chapters, usage } = JSON.parse(
    readFileSync(packaged("fixtures", "format", `${release}.status.json`), "utf8"),
  );
  expect(status(book)).toMatchObject({ title, head, words, scenes, chapters, usage: { calls: usage.calls } });
  expect(verifyBook(book).damage).toEqual([]);

  const model = scripted();
  await runBook(book, model);
  expect(status(book)).toMatchObject({ scenes: { accepted: scenes.planned }, waiting: [] });
  // The draft that it had already paid for is not bought again.
  expect(model.prompts("drafter")).toHaveLength(scenes.planned - scenes.accepted - 1);
  expect(verifyBook(book).damage).toEqual([]);
});
