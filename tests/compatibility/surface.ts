import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { scripted } from "../support/books.ts";
import { commandOf, fieldsOf } from "./release.ts";

const cliOf = (checkout) => join(checkout, "dist", "cli.js");

/** Every command and flag that the help shows, such as "fact add --scene VALUE". */
export function flagsOf(checkout, words = []) {
  const line = words.length > 0 ? [...words, "--help"] : ["help", "all"];
  const { stdout } = spawnSync(process.execPath, [cliOf(checkout), ...line], { encoding: "utf8" });
  const terms = [...stdout.split("Global Options:")[0].matchAll(/^ {2}(\S.*?)(?: {2}|$)/gm)].map(([, term]) => term);
  const flags = terms
    .filter((term) => term.startsWith("-"))
    .flatMap((term) => term.match(/--[a-z-]+/g).map((flag) => (term.includes("<") ? `${flag} VALUE` : flag)));
  const listed = words.length > 0 ? (/Commands:\n((?: {2}.*\n)+)/.exec(stdout)?.[1] ?? "") : stdout;
  const commands = [...listed.matchAll(/^ {2}([a-z][a-z-]*)/gm)].map(([, name]) => name);
  return [
    ...["", ...flags].map((flag) => [...words, flag].join(" ").trim()).filter(Boolean),
    ...commands.filter((name) => name !== "help").flatMap((name) => flagsOf(checkout, [...words, name])),
  ];
}

/** A small finished book at `book.db` in a folder. Returns the command that works on it. */
export function smallBook(checkout, folder) {
  const serialist = commandOf(checkout, folder);
  serialist("new", "Ferries", "--premise", "A ferry town.", "--scenes", 4, "--words", 120, "--seed", 1);
  serialist("config", "set", "chapter-scenes", 2);
  serialist("config", "set", "library", "off");
  serialist("run", "--until-idle");
  return serialist;
}

/** Each MCP tool's arguments, and the fields of its result. */
export async function toolsOf(checkout, folder) {
  const serialist = smallBook(checkout, folder);
  const [{ name, claims }] = serialist("characters").json.characters;
  // So that someone has a history.
  for (const each of serialist("characters").json.characters)
    for (const { predicate, object } of each.claims.filter(({ quote, object }) => quote && object).slice(0, 1))
      serialist("fact", "add", each.name, predicate, "otherwise", "--object", object);
  serialist("run", "--until-idle");
  serialist("extend");
  const client = new Client({ name: "test", version: "0" });
  const args = [cliOf(checkout), "mcp", "--model", "exchange:exchange"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
  const results = {};
  const call = async (tool, input = {}) => {
    const { isError, content } = await client.callTool({ name: tool, arguments: input });
    if (isError) throw new Error(`${tool}: ${content[0].text}`);
    results[tool] = JSON.parse(content[0].text);
    return results[tool];
  };
  try {
    for (const tool of ["status", "state", "characters", "promises", "secrets"]) await call(tool);
    await call("search", { query: name });
    await call("scenes", { scene: 1, count: 2 });
    await call("chapter", { chapter: 1 });
    await call("why", { scene: 1, prompt: true });
    await call("answer_request", { name: (await call("take_request")).request.name, answer: "{}" });
    await call("propose_fact", { entity: name, predicate: "age", value: "forty" });
    await call("propose_correction", { id: claims[0].id });
    await call("propose_directive", { text: "Bring in a stranger." });
    const { tools } = await client.listTools();
    return Object.fromEntries(
      tools.map(({ name, inputSchema: { properties = {}, required = [] } }) => [
        name,
        {
          takes: Object.entries(properties).map(([argument, { type }]) => `${argument}: ${type}`),
          required,
          fields: fieldsOf(results[name]),
        },
      ]),
    );
  } finally {
    await client.close();
  }
}

const PAGES = `live chapters chapters/1 scenes/1 direct review history cast world promises secrets plans charts publish
settings search?q=ferry export?format=md covers/cover-0`.split(/\s+/);

/** The status with which the console answers each of its routes, sent as its forms send them. */
export async function routesOf(checkout, folder) {
  const serialist = smallBook(checkout, folder);
  const args = [cliOf(checkout), "web", "--port", "0", "--shelf", ".", "--model", "rehearsal"];
  const child = spawn(process.execPath, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const [url] = await once(createInterface(child.stdout), "line");
    const { origin, searchParams } = new URL(url);
    const seen = {};
    const send = async (path, form) => {
      const address = new URL(path.startsWith("/") ? path : `/books/book.db/${path}`, origin);
      address.searchParams.set("token", searchParams.get("token"));
      const body = form && new FormData();
      for (const [name, value] of Object.entries(form ?? {})) body.append(name, value);
      const response = await fetch(address, { method: form ? "POST" : "GET", body, redirect: "manual" });
      await response.arrayBuffer();
      seen[`${form ? "POST" : "GET"} ${path}${form?.confirmed ? ", confirmed" : ""}`] = response.status;
    };
    const twice = async (path, form) => {
      await send(path, form);
      await send(path, { ...form, confirmed: "yes" });
    };
    const awaited = () => {
      serialist("run", "--until-idle");
      return { hash: serialist("approve").json.waiting[0].hash, note: "A note." };
    };
    for (const page of ["/", "/live", "/new", "/assets/console.js", "", ...PAGES]) await send(page);
    await send("/new", { brief: "Boats.", scenes: "1" });
    await send("/import", { manuscript: new File([serialist("why", "--scene", 1).json.text], "tale.txt") });
    await send("direct", { text: "Nobody swears.", kind: "constraint" });
    await send("retire", { id: serialist("directives").json[0].id });
    await twice("scenes/2/edit", { text: "The clock struck nine.", base: serialist("why", "--scene", 2).json.hash });
    await twice("revert", { revision: "3" });
    await twice("scenes/1/rewrite", { note: "Rain." });
    await send("settings", { name: "approval", value: "scene" });
    for (const act of ["defer", "reject", "approve"]) await send(act, awaited());
    for (const act of ["revive", "dismiss"]) await send(act, { id: "no-such-thing" });
    for (const act of ["extend", "conclude"]) await send(act, { arcs: "1" });
    await send("covers", { variants: "1" });
    await send("cover-in-use", { variant: "0", volume: "0" });
    for (const act of ["library", "run", "pause"]) await send(act, {});
    return seen;
  } finally {
    child.kill("SIGKILL");
  }
}

/** The package's exports, and the fields of what each function returns when it is called as the manual shows. */
export async function exportsOf(checkout, folder) {
  const api = await import(pathToFileURL(join(checkout, "dist", "index.js")).href);
  const settings = { sceneWords: 120, chapterScenes: 2, library: false };
  const book = api.startBook(join(folder, "book.db"), { brief: "A ferry town.", scenes: 4, seed: 1, settings });
  const worker = api.workerFor(book, { model: "rehearsal", only: ({ role, chapter }) => role && chapter >= 0 });
  const { kind, job } = await api.tick(worker);
  const results = {
    tick: { kind, job: { key: job.key, role: job.role, chapter: job.chapter } },
    runLoop: await api.runLoop(worker, { untilIdle: true }),
    pause: api.pause(book),
    status: api.status(book),
    resume: api.resume(book),
    readChapter: api.readChapter(book, 1),
    why: api.why(book, 2),
    jobs: api.jobs(book, "done", 3),
    state: api.state(book, { scene: 3 }),
    characters: api.characters(book),
    promises: api.promises(book),
    secrets: api.secrets(book),
    search: api.search(book, api.why(book, 2).text.slice(0, 80), { limit: 2 }),
    extend: api.extend(book, 1),
    conclude: api.conclude(book, 1),
    exportBook: await api.exportBook(book, join(folder, "book.md"), { ready: true }),
    backup: api.backup(book, join(folder, "copy.db")),
    verifyBook: api.verifyBook(book),
  };
  // A list shows its fields only in a scene that has something in it.
  const { routes } = scripted({ drafter: ({ reply }) => `${reply}\n\nThe ending that draws a warning was this:` });
  await api.runLoop(api.workerFor(book, { routes }), { untilIdle: true });
  const others = api
    .jobs(book, "done", 100)
    .filter(({ role }) => role === "scene")
    .flatMap((_, i) => fieldsOf({ why: api.why(book, i + 1) }));
  api.closeBook(book);
  api.closeBook(api.openBook(join(folder, "copy.db")));
  return [...new Set([...Object.keys(api), ...fieldsOf(results), ...others])];
}
