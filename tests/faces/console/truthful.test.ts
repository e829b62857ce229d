// The console says what is so.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import * as operations from "../../../src/features/operations.ts";
import { newBook, scripted, tempFolder, writtenBook } from "../../support/books.ts";
import { until } from "../../support/cli.ts";
import { startModelServer } from "../../support/model-server/server.ts";
import { inChromium } from "./chromium.ts";

const PRICED = { price: { input: 4, output: 20, cacheRead: 4, cacheWrite: 4 }, rehearsal: false };

inChromium((visit) => {
  test("a newcomer is led to a model, past a refused account, to a test and a price", async () => {
    let isRefused = true;
    const keys = [];
    const server = await startModelServer({
      intercept({ request, response }) {
        keys.push(request.headers.authorization);
        if (isRefused) response.writeHead(401).end(JSON.stringify({ error: { message: "This account is closed." } }));
        return isRefused;
      },
    });
    onTestFinished(() => {
      server.close();
      delete process.env.SERIALIST_API_KEY;
    });
    const book = newBook({ scenes: 1 });
    const { page, press, follow, see, unfold } = await visit(book.path, {});
    await follow("Set up a model");
    await page.getByLabel("Service").selectOption("openai");
    await page.getByRole("textbox", { name: "Model" }).fill("stand-in");
    await page.getByLabel(/^Key/).fill("a-made-up-key");
    await unfold("Another server");
    await page.getByLabel("Address").fill(`${server.url}/v1`);
    await page.getByLabel("tokens in").fill("$2");
    await page.getByLabel("And out").fill("10");
    await press("Use this model");
    await press("Test the connection");
    await see("This account is closed.");
    expect(keys).toContain("Bearer a-made-up-key");
    expect(readFileSync(join(dirname(book.path), "serialist.toml"), "utf8")).not.toContain("made-up");
    isRefused = false;
    await press("Test the connection");
    await see("The connection works.");
    expect(await page.locator(".tiles").innerText()).toMatch(/\$0\.\d+/);
    await press("Run");
    await see("1 of 1");
  });

  test("a book at its lifetime ceiling needs a person, paused or not, until the ceiling is lifted", async () => {
    const book = newBook({ settings: { maxUsd: 0.0001 } });
    const { page, press, follow, see, open } = await visit({ shelf: dirname(book.path) }, scripted({}, PRICED));
    await open("");
    await press("Run");
    await see("needs you");
    await press("Pause");
    await see("The book is paused.");
    await follow("← Shelf");
    await page.waitForLoadState();
    expect(await page.locator("tbody .badge").allInnerTexts()).toEqual(["paused", "needs you"]);
    expect(await page.locator("tbody").innerText()).not.toContain("by itself");
    await open("");
    await follow("Change “Dollars in all”");
    await page.getByLabel("Dollars in all").fill("$1,000");
    await press("Save");
    await see("“Dollars in all” is now 1000.");
    await open("");
    expect(await page.locator("main").innerText()).not.toMatch(/ceiling|needs you/);
  });

  test("a book that an error has stopped needs a person, and a refused Run leaves the overview live", async () => {
    const book = newBook({ settings: { maxUsd: 5 } });
    const { page, press, follow, see, open } = await visit({ shelf: dirname(book.path) }, scripted());
    await open("");
    await page.route("**/run", (route) => route.fulfill({ status: 400, body: '<p role="alert">Not now.</p>' }), {
      times: 1,
    });
    await press("Run");
    await see("Not now.");
    await operations.extend(book, { arcs: 1 });
    await see("0 of 28");
    await press("Run");
    await see("has no price");
    await follow("← Shelf");
    await page.waitForLoadState();
    expect(await page.locator("tbody .badge").allInnerTexts()).toEqual(["needs you"]);
  });

  test("the shelf and the overview give one spend while a call is in flight", async () => {
    const book = newBook();
    let answer = () => {};
    const model = scripted({ listing: () => new Promise((resolve) => (answer = resolve)) }, PRICED);
    const { page, press, follow, see, open } = await visit({ shelf: dirname(book.path) }, model);
    onTestFinished(() => answer());
    await open("");
    await press("Run");
    await see("is only held");
    const today = () => page.locator(".tiles > div", { hasText: "Spent today" }).locator("dd").first().innerText();
    const spent = await today();
    expect(spent).toMatch(/[1-9]/);
    await follow("← Shelf");
    await see("no ceiling");
    expect(await today()).toBe(spent);
  });

  test("Settings tells of the default, a flag and the shelf; Extend asks before it calls off an ending", async () => {
    const book = newBook({ settings: { maxUsdPerDay: 3 } });
    const shelf = dirname(book.path);
    const { page, press, see, open } = await visit({ shelf }, { model: "rehearsal", ceilings: { maxCallsPerDay: 7 } });
    await page.getByLabel("Tokens a day").fill("900,000");
    await press("Save");
    await see("of 900,000");
    await open("/settings");
    await see("The shelf also has a ceiling of 7,");
    await see("The shelf also has a ceiling of 900000");
    await page.getByLabel("Dollars a day").fill("none");
    await press("Save");
    await see("is now none. With none, the default of $10 holds.");
    await open("");
    await press("Conclude");
    await see("drawing to its end");
    await press("Extend");
    await see("Call off the ending?");
    expect(operations.status(book).concluding).toBe(true);
    await press("Extend, and call off the ending");
    await see("Its ending is called off.");
    const alone = await visit(book.path, { ceilings: { maxCallsPerDay: 7 } });
    await alone.open("/settings");
    await alone.see("started with 7, which holds instead");
  });

  test("an import's split is corrected before it is kept, and its reading starts from nothing", async () => {
    const { page, press, follow, see } = await visit({ shelf: tempFolder() });
    await follow("Start a book");
    const text = ["The café shut.\n\nNext day it rained.", "A heron stood.", "The weir ran."]
      .map((each, i) => `## Chapter ${i + 1}\n\n${each}\n`)
      .join("\n");
    await page
      .getByLabel("Manuscript")
      .setInputFiles({ name: "salt.md", mimeType: "text/markdown", buffer: Buffer.from(text) });
    await press("See how it divides");
    await page.getByLabel("Correct section 3").selectOption("join");
    await page.getByLabel("Also begin a chapter at").fill("Next day");
    await press("Keep this split");
    await see("so nothing was done");
    await press("Keep this split");
    await see("Scenes read");
    expect(await page.locator("progress").getAttribute("value")).toBe("0");
    await follow("Read");
    await see("3 chapters");
    await page.locator("a.title").last().click();
    await see("A heron stood.");
    await see("The weir ran.");
  });

  test("painting shows its price, goes on while the service hangs, and gives a refusal's cause", async () => {
    const held = [];
    const server = createServer((_, response) => held.push(response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const book = newBook({ title: "The Ferry" });
    const images = `[images]\nmodel = "painter"\nbase_url = "http://127.0.0.1:${server.address().port}/v1"\nusd_per_image = 0.25\n`;
    writeFileSync(join(dirname(book.path), "serialist.toml"), images);
    const { press, see, open } = await visit(book.path, {});
    await open("/publish");
    await press("Make covers");
    await see("$0.25");
    expect(held).toEqual([]);
    await press("Paint 1 cover");
    await until(() => held.length > 0);
    await open("/publish");
    await see("Under way.");
    held[0].writeHead(400).end(JSON.stringify({ error: { message: "No ferries, please." } }));
    await see(/could not be painted.*No ferries/);
  });

  test("every person, thing and deed can be reached, by any part of a name", async () => {
    const book = await writtenBook({ scenes: 16 });
    const [{ id, name }] = book.view.ledger.mainCast(1);
    const claims = Array.from({ length: 16 }, (_, i) => book.view.ledger.claimsAt(i + 1)).flat();
    const deeds = claims.filter(({ entity, predicate }) => entity === id && predicate === "did");
    expect(deeds.length).toBeGreaterThan(3);
    const { page, see, open } = await visit(book.path, {});
    await open("/cast");
    await page.getByLabel("Only").fill(name.split(" ").at(-1));
    await see("Add a fact");
    expect(await page.locator("details", { hasText: "What they did" }).locator(".note").count()).toBe(deeds.length);
    const everyone = operations.characters(book, { limit: 1000 }).characters;
    expect(await page.getByLabel("As known to").locator("option").count()).toBe(everyone.length + 1);
    const things = operations.state(book, { limit: 1000 }).entities.filter(({ kind }) => kind !== "character");
    const paged = things.flatMap((_, i) => operations.roll(book, { from: i + 1, limit: 1 }).entities);
    expect(new Set(paged.map((each) => each.id))).toEqual(new Set(things.map((each) => each.id)));
  });
});
