import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { unpackExample } from "../scripts/example-book.ts";
import { packaged } from "../src/host/package.ts";
import { closeBook, readChapter, status, verifyBook } from "../src/index.ts";
import { tempFolder } from "./support/books.ts";
import { serialist } from "./support/cli.ts";

test("the example opens whole, verifies, is quoted truly, and goes on through exchange from where it stopped", async () => {
  const folder = tempFolder();
  const book = unpackExample(folder);
  onTestFinished(() => closeBook(book));
  expect(status(book)).toMatchObject({ rehearsal: false, scenes: { accepted: 28 }, usage: { calls: 120 } });
  expect(verifyBook(book).damage).toEqual([]);
  const [opening] = readChapter(book, 1).text.split("\n");
  expect(readFileSync(packaged("README.md"), "utf8").replaceAll("\n> ", " ")).toContain(opening);

  expect(await serialist(folder, "extend", "--arcs", 1)).toMatchObject({ code: 0 });
  await serialist(folder, "run", "--until-idle", "--model", "exchange:exchange");
  expect(readdirSync(join(folder, "exchange", "requests"))).toEqual([expect.stringMatching(/-chapter-8-.*planner/)]);
  expect(status(book)).toMatchObject({ scenes: { accepted: 28, planned: 72 }, usage: { calls: 120 } });
});

test.each(["mystery", "litrpg"])("the long %s opens whole and verifies, with no word of it edited", (name) => {
  const book = unpackExample(tempFolder(), name);
  onTestFinished(() => closeBook(book));
  expect(verifyBook(book).damage).toEqual([]);
  const origins = book.view.manuscript.scenes(1, status(book).scenes.accepted).map(({ origin }) => origin);
  expect(new Set(origins)).toEqual(new Set(["model"]));
});
