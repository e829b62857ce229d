import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { FEATURES } from "../src/features/index.ts";

const SRC = fileURLToPath(new URL("../src", import.meta.url));

/** What each folder may import, and what it may import types from besides. */
const DIRECTIONS = {
  host: { values: ["text"] },
  text: { values: [] },
  story: { values: ["text"] },
  models: { values: ["host", "text"] },
  store: { values: ["host", "text", "story"] },
  engine: { values: ["host", "text", "models", "store"], types: ["story"] },
  prompt: { values: ["text", "story", "models", "engine"], types: ["store"] },
  ui: { values: ["host", "text", "story", "engine"] },
  features: { values: ["host", "text", "story", "models", "store", "engine", "prompt", "ui"] },
  faces: { values: ["host", "text", "engine", "features", "ui"], types: ["story"] },
  "index.ts": { values: ["host", "store", "engine", "features"], types: ["story"] },
};

/** Where each package may be used. One that is not listed may be used in any file that is not pure. */
const PACKAGES = {
  "better-sqlite3": /^store\//,
  commander: /^faces\/cli\//,
  pino: /^host\//,
  "@anthropic-ai/sdk": /^models\//,
  openai: /^models\//,
  sharp: /^features\/covers\/drawing\//,
  hono: /^faces\/console\/|^ui\/web\/|^features\/[^/]+\/pages\b/,
  "@hono/node-server": /^faces\/console\//,
  "@modelcontextprotocol/sdk": /^faces\/mcp\//,
  n2words: /^features\/importing\//,
};

/** These have no database, clock, file or socket of their own, so a restart builds the same requests. */
const PURE = /^(?:text|story|prompt)\/|^features\/[^/]+\/(?:jobs|prompts)\/|^engine\/job-kind\.ts$/;
const PURE_PACKAGES = ["zod", "diff", "node:crypto", "node:assert"];

/** What a user sees: the faces' shells, their toolkit, and each feature's commands and pages. */
const PRESENTATION = /^(?:faces|ui)\/|^features\/(?:[^/]+\/)?(?:(?:[a-z]+-)?lines\.ts|pages\b)|\/commands\.ts$/;
const OPERATIONS = /^features\/(?:.+\/)?operations\b/;
/** All that presentation may take from the rest: operations, what defines and calls them, and pure or host code. */
const FOR_PRESENTATION = /^(?:host|text|story)\/|^engine\/(?:operation|input|confirmation)\.ts$|^features\/index\.ts$/;

const files = readdirSync(SRC, { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.replaceAll("\\", "/"));
const sourceOf = (file) => readFileSync(join(SRC, file), "utf8");
const folderOf = (file) => file.split("/")[0];
const featureOf = (file) => /^features\/([^/]+)\//.exec(file)?.[1];

const imports = files.flatMap((file) => {
  const statements = /^(?:import|export) (type )?[^;=]*?from "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;
  return [...sourceOf(file).matchAll(statements)].map(([, typeOnly, ...names]) => {
    const name = names.find(Boolean);
    const target = name.startsWith(".") && relative(SRC, join(SRC, dirname(file), name)).replaceAll("\\", "/");
    return { file, target, name, typeOnly: Boolean(typeOnly) };
  });
});
const own = imports.filter(({ target }) => target);
const listed = (wrong) => wrong.map(({ file, target, name }) => `${file} imports ${target || name}`);

function cyclesIn(edges) {
  const clear = new Set();
  const visit = (node, path) => {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node].join(" -> ");
    if (clear.has(node)) return undefined;
    const cycle = edges.flatMap(([from, to]) => (from === node && visit(to, [...path, node])) || [])[0];
    clear.add(node);
    return cycle;
  };
  return edges.flatMap(([from]) => visit(from, []) ?? []);
}

test("imports run one way between folders", () => {
  expect(own.length).toBeGreaterThan(files.length);
  const wrong = own.filter(({ file, target, typeOnly }) => {
    const { values, types = [] } = DIRECTIONS[folderOf(file)];
    return ![folderOf(file), ...values, ...(typeOnly ? types : [])].includes(folderOf(target));
  });
  expect(listed(wrong)).toEqual([]);
});

test("a feature is reached through its index, and only the registry reaches the rest of it", () => {
  const wrong = own.filter(({ file, target }) => {
    if (!featureOf(target) || featureOf(target) === featureOf(file)) return false;
    const isRegistry = /^(?:features\/[^/]+|index)\.ts$/.test(file);
    // Operations and acts are as public as the index, and are kept out of it so that a tick need not load them.
    return !isRegistry && !/^features\/[^/]+\/(?:index|operations|acts)\.ts$/.test(target);
  });
  expect(listed(wrong)).toEqual([]);
});

test("faces and presentation files reach only operations", () => {
  const presenting = own.filter(({ file }) => PRESENTATION.test(file));
  const wrong = presenting.filter(
    ({ target, typeOnly }) =>
      !typeOnly && ![PRESENTATION, OPERATIONS, FOR_PRESENTATION].some((may) => may.test(target)),
  );
  // The console holds its books and its background runner for as long as it lives, which no one call could.
  expect(listed(wrong)).toEqual(
    ["faces/console/server.ts", "faces/console/apart/main.ts"].map((file) => `${file} imports features/shelf/index.ts`),
  );
  expect(
    files.filter((file) => PRESENTATION.test(file) && /\.(?:view|db)\b(?!["'`])|\{ (?:view|db)\b/.test(sourceOf(file))),
  ).toEqual([]);
});

test("nothing beneath the presentation imports it", () => {
  const wrong = own.filter(({ file, target }) => PRESENTATION.test(target) && !PRESENTATION.test(file));
  expect(listed(wrong)).toEqual([]);
});

test("every feature is in each registry, so that adding to one touches only its folder", () => {
  const registries = { feature: "index", operations: "operations", commands: "commands", pages: "pages" };
  const folders = [...new Set(files.flatMap((file) => featureOf(file) ?? []))];
  const missing = Object.entries(registries).flatMap(([part, registry]) =>
    folders
      .map((folder) => `features/${folder}/${part}.ts`)
      .filter((path) => ["feature", "operations"].includes(part) || files.includes(path))
      .filter((path) => !own.some(({ file, target }) => file === `features/${registry}.ts` && target === path)),
  );
  expect(missing).toEqual([]);
});

test("no file and no feature imports itself, however indirectly, even for a type", () => {
  expect(cyclesIn(own.map(({ file, target }) => [file, target]))).toEqual([]);
  const between = own.map(({ file, target }) => [featureOf(file), featureOf(target)]);
  expect(cyclesIn(between.filter(([from, to]) => from && to && from !== to))).toEqual([]);
});

test("each package stays where it belongs", () => {
  const wrong = imports.filter(({ file, target, name }) => {
    const packageName = /^(?:@[^/]+\/)?[^/]+/.exec(name)[0];
    if (target) return false;
    return PURE.test(file) ? !PURE_PACKAGES.includes(packageName) : PACKAGES[packageName]?.test(file) === false;
  });
  expect(listed(wrong)).toEqual([]);
});

test("a pure file reads a book through the View type alone, and has no clock or dice", () => {
  const isImpure = (target) => /^(?:host|store|engine)\//.test(target) && !PURE.test(target);
  expect(listed(own.filter(({ file, target, typeOnly }) => PURE.test(file) && !typeOnly && isImpure(target)))).toEqual(
    [],
  );
  expect(files.filter((file) => PURE.test(file) && /Date\.now|Math\.random|process\.env/.test(sourceOf(file)))).toEqual(
    [],
  );
});

test("every kind of job is registered, under a name of its own", () => {
  const defined = files.flatMap((file) =>
    [...sourceOf(file).matchAll(/jobKind\(\{\s+name: "(.+)"/g)].map(([, name]) => name),
  );
  const registered = FEATURES.flatMap(({ jobs = [] }) => jobs.map(({ name }) => name));
  expect(registered.toSorted()).toEqual([...new Set(defined)].sort());
});
