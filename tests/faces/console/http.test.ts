import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { status } from "../../../src/features/book/status.ts";
import { direct } from "../../../src/features/directing/directives.ts";
import { proposeFact } from "../../../src/features/ledger/facts.ts";
import * as operations from "../../../src/features/operations.ts";
import { bookPages } from "../../../src/features/pages.ts";
import { release } from "../../../src/features/publishing/release.ts";
import { edit } from "../../../src/features/revising/rewrites.ts";
import { newBook, runBook, tempFolder, writtenBook } from "../../support/books.ts";
import { serialist, start, until } from "../../support/cli.ts";
import { faultfinding, served } from "./served.ts";

const BOOK = "/books/book.db";

const PAGES = bookPages.routes
  .filter(({ method, path }) => method === "GET" && !/export|covers|errands|(?:backups|branches|review)\/:/.test(path))
  .map(({ path }) => BOOK + path.replace(/:\w+/, "1"));

/** With node:http, since `fetch` will not send a `Host` or a `Content-Length` of our choosing. */
async function statusOf(url, options) {
  const sent = request(url, options);
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  sent.on("error", () => {}).destroy();
  return response.statusCode;
}

test("a request without the token, under another host or from another origin is refused and changes nothing", async () => {
  const book = newBook();
  const { url, origin, cookie, get, post } = await served(book.path);
  for (const path of ["/", "/?token=wrong", `${BOOK}/settings`, "/assets/console.js", "/nowhere"])
    expect((await fetch(origin + path)).status).toBe(401);
  expect((await fetch(`${origin}${BOOK}/pause`, { method: "POST" })).status).toBe(401);
  expect(await statusOf(url, { headers: { cookie, host: `elsewhere.test:${new URL(url).port}` } })).toBe(403);
  for (const headers of [{ origin: "http://127.0.0.1:1" }, { origin: "null" }, { "sec-fetch-site": "same-site" }])
    expect((await post(`${BOOK}/pause`, {}, headers)).status).toBe(403);
  expect((await get(`${BOOK}/pause`)).status).toBe(404);
  expect(status(book).paused).toBe(false);

  const allowed = await post(`${BOOK}/pause`, {}, { origin });
  expect(allowed.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(status(book).paused).toBe(true);
});

test("a body over the limit is refused before it is read, and bad input gets its cause", async () => {
  const shelf = tempFolder();
  const { origin, cookie, get, post } = await served({ shelf });
  const claiming = (bytes) => ({ method: "POST", headers: { cookie, "content-length": bytes } });
  expect(await statusOf(`${origin}/import`, claiming(200_000_000))).toBe(413);
  expect(await statusOf(`${origin}/new`, claiming(2_000_000))).toBe(413);
  const refusals = [
    [await post("/import", { manuscript: new File([], "empty.txt") }), "empty"],
    [await post("/import"), "Choose a file"],
    [await post("/new", { scenes: "many" }), "whole number"],
    [await get("/new", { method: "POST", body: "x", headers: { "content-type": "multipart/form-data" } }), "damaged"],
  ];
  for (const [response, cause] of refusals) {
    expect(response.status).toBe(400);
    expect(await response.text()).toContain(cause);
  }
  expect(readdirSync(shelf)).toEqual([]);
});

test("only the books on the desk can be reached, and a damaged one is listed with its fault", async () => {
  const book = newBook();
  writeFileSync(join(dirname(book.path), "torn.db"), "Not a book.");
  expect((await (await served(book.path)).get("/books/torn.db")).status).toBe(404);
  const { get } = await served({ shelf: dirname(book.path) });
  expect(await (await get("/")).text()).toContain("is not a Serialist book");
  expect((await get(`/books/${encodeURIComponent(book.path)}`)).status).toBe(404);
});

test("every page of a book with nothing in it yet is served, or says what is missing", async () => {
  const { get } = await served(newBook().path);
  for (const page of PAGES) expect([page, (await get(page)).status]).toEqual([page, /\d$/.test(page) ? 404 : 200]);
});

test("markup in a title, a name, a scene, a fact or a directive stays text on every page", async () => {
  const markup = `"'><i id=x></textarea></title><script>1</script>`;
  const book = await writtenBook({ title: markup, scenes: 2 }, faultfinding());
  const [{ name }] = book.view.ledger.mainCast(1);
  edit(book, { scene: 1, text: `${book.view.manuscript.scene(1).text}\n\n${name} wrote ${markup}` });
  direct(book, { kind: "veto", text: markup });
  proposeFact(book, { action: "add", entity: name, predicate: "location", value: markup });
  const { get } = await served(book.path);
  const query = new URLSearchParams({ q: markup, done: markup });
  for (const page of [...PAGES, `${BOOK}/cast?name=${encodeURIComponent(markup)}&`]) {
    const text = await (await get(`${page}?${query}`)).text();
    expect(text, page).toContain("&lt;script&gt;");
    expect(text, page).not.toMatch(/<i id|<script>/);
  }
});

test("no page names a command or a flag, or shows a raw key", async () => {
  const book = await writtenBook({ settings: { cascadeScenes: 0 } }, faultfinding());
  await operations.edit(book, { scene: 1, text: "Nobody came." });
  await runBook(book);
  await operations.pause(book);
  const { get } = await served(book.path, {});
  for (const page of PAGES) {
    const text = (await (await get(page)).text()).replace(/<pre>.*?<\/pre>|<[^>]+>/gs, " ");
    expect(text.match(/.{0,40}(?:`|serialist [a-z]| --[a-z]|max-usd|promise[ -]\d|undefined).{0,40}/), page).toBeNull();
  }
  expect(await (await get(`${BOOK}/review`)).text()).toContain("Check the rest");
});

test("an edit is only previewed until confirmed, and a stale or released scene is refused", async () => {
  const book = await writtenBook();
  const { post } = await served(book.path);
  const { hash, text } = book.view.manuscript.scene(2);
  const sent = { base: hash, text: `${text}\r\n\r\nThe bell rang twice.` };
  release(book, 1);
  const previewed = await (await post(`${BOOK}/scenes/2/edit`, sent)).text();
  expect(previewed).toMatch(/<ins>\s*The bell rang twice\.<\/ins>/);
  expect(previewed).toContain("Readers already have this chapter");
  expect((await post(`${BOOK}/scenes/2/edit`, { ...sent, confirmed: "yes" })).status).toBe(400);
  expect(book.view.manuscript.hash(2)).toBe(hash);

  const forced = { ...sent, confirmed: "yes", force: "on" };
  await post(`${BOOK}/scenes/2/edit`, forced);
  expect(book.view.manuscript.scene(2).text).toBe(`${text}\n\nThe bell rang twice.`);
  expect(await (await post(`${BOOK}/scenes/2/edit`, forced)).text()).toContain("has changed since you opened it");

  await post(`${BOOK}/revert`, { revision: "1", confirmed: "yes", force: "on" });
  expect(status(book).scenes.accepted).toBe(1);
});

test("the overview forecasts what Run would spend, and outlasts a broken config", async () => {
  const book = newBook();
  const config = join(dirname(book.path), "serialist.toml");
  writeFileSync(config, '[default]\nmodel = "exchange:replies"\nprice = { input = 5, output = 25 }\n');
  const { get } = await served(book.path, {});
  expect(await (await get("/")).text()).toMatch(/should cost about \$\d/);
  writeFileSync(config, "[default");
  expect(await (await get("/")).text()).toMatch(/serialist\.toml.*Latest work/s);
});

test("Run says so when no model is chosen", async () => {
  const { post } = await served(newBook().path, {});
  expect(await (await post(`${BOOK}/run`)).text()).toContain("No model is chosen");
});

test("`web` prints its address first, refuses a port in use, and ends cleanly when told to", async () => {
  const folder = dirname(newBook().path);
  const { child, output, ended } = start(folder, ["web", "--port", 0]);
  await until(() => output.stdout.includes("\n"));
  expect(output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}\n$/);
  const url = new URL(output.stdout);
  expect(await (await fetch(url)).text()).toContain("A ferry town.");
  const second = await serialist(folder, "web", "--port", url.port);
  expect([second.code, second.stderr]).toEqual([2, expect.stringContaining("is in use")]);
  child.kill("SIGTERM");
  expect((await ended).code).toBe(0);
});

const hiddenIn = (page, action) => {
  const form = new RegExp(`<form[^>]*action="${action}".*?</form>`, "s").exec(page)[0];
  return Object.fromEntries(
    [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, ...pair]) => pair),
  );
};

test("a double click on Extend adds one arc, and on Start makes one book", async () => {
  const book = newBook();
  const shelf = dirname(book.path);
  const { get, post } = await served({ shelf });
  const twice = (path, form) => Promise.all([post(path, form), post(path, form)]);
  const extending = async () => ({ ...hiddenIn(await (await get(BOOK)).text(), `${BOOK}/extend`), arcs: "1" });

  for (const answer of await twice(`${BOOK}/extend`, await extending()))
    expect(await answer.text()).toContain("28 scenes");
  expect(status(book).scenes.planned).toBe(28);
  await post(`${BOOK}/extend`, await extending());
  expect(status(book).scenes.planned).toBe(52);

  await twice("/new", { ...hiddenIn(await (await get("/new")).text(), "/new"), title: "Boats" });
  expect(readdirSync(shelf).filter((file) => /^boats.*\.db$/.test(file))).toEqual(["boats.db"]);
});

test("a preview that no longer holds is shown afresh, and nothing is done until that one is confirmed", async () => {
  const book = await writtenBook();
  const { post } = await served(book.path);
  const stale = hiddenIn(await (await post(`${BOOK}/revert`, { revision: "2" })).text(), `${BOOK}/revert`);
  await edit(book, { scene: 4, text: "The clock struck nine." });

  const refused = await post(`${BOOK}/revert`, stale);
  const page = await refused.text();
  expect([refused.status, status(book).scenes.accepted]).toEqual([409, 4]);
  expect(page).toContain("has changed since the preview");
  await post(`${BOOK}/revert`, hiddenIn(page, `${BOOK}/revert`));
  expect(status(book).scenes.accepted).toBe(2);
});

test("a form sets only the fields that its page offers", async () => {
  const book = await writtenBook();
  const out = join(tempFolder(), "out");
  await (await served(book.path)).post(`${BOOK}/covers`, { variants: "1", out });
  expect([operations.covers(book).length, readdirSync(dirname(out))]).toEqual([2, []]);
});
