import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SRC = fileURLToPath(new URL("../src", import.meta.url));

const PURE = ["story", "prose"];
const BELOW = ["library", "intake", "roles", "context", "schedule", "jobs", "store", "model", "host", ...PURE];
const FACE = ["operator", "daemon", "host", ...PURE];

/** What each folder may import at run time, and what it may import types from besides. */
const RULES = {
  "index.ts": { values: FACE, types: BELOW },
  cli: { values: [...FACE, "web", "mcp"], types: BELOW },
  web: { values: FACE, types: BELOW },
  mcp: { values: FACE, types: BELOW },
  operator: { values: ["daemon", ...BELOW] },
  daemon: { values: BELOW },
  library: { values: ["host", ...PURE], types: ["store"] },
  intake: { values: ["host", ...PURE] },
  roles: { values: ["context", "model", ...PURE], types: ["store"] },
  context: { values: PURE, types: ["model", "store"] },
  schedule: { values: ["context", ...PURE], types: ["store"] },
  jobs: { values: ["store", "model", "host", "prose"], types: ["story"] },
  store: { values: ["host", ...PURE] },
  model: { values: ["host", "prose"] },
  host: { values: [] },
  story: { values: ["prose"] },
  prose: { values: [] },
};

/** The folders in which each package may be used. One that is not listed may be used in any folder that is not pure. */
const PACKAGES = {
  "better-sqlite3": ["store"],
  kysely: ["store", "jobs"],
  commander: ["cli"],
  pino: ["host"],
  "@anthropic-ai/sdk": ["model"],
  openai: ["model"],
  sharp: ["library"],
  hono: ["web"],
  "@hono/node-server": ["web"],
  "@modelcontextprotocol/sdk": ["mcp"],
  mammoth: ["intake"],
};
const NO_SIDE_EFFECTS = ["prose", "story", "context", "schedule", "roles"];
const PURE_PACKAGES = ["zod", "diff", "node:crypto", "node:assert"];

const files = readdirSync(SRC, { recursive: true }).filter((file) => file.endsWith(".ts"));
const folderOf = (file) => file.split(/[\\/]/)[0];

const imports = files.flatMap((file) => {
  const statements = /^(?:import|export) (type )?[^;=]*?from "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;
  return [...readFileSync(join(SRC, file), "utf8").matchAll(statements)].map(([, typeOnly, ...names]) => {
    const name = names.find(Boolean);
    const target = name.startsWith(".") ? relative(SRC, join(SRC, dirname(file), name)) : undefined;
    return { file, target, name, typeOnly: Boolean(typeOnly) };
  });
});

test("imports run one way between folders", () => {
  expect(imports.length).toBeGreaterThan(files.length);
  const wrong = imports.filter(({ file, target, typeOnly }) => {
    if (!target || folderOf(target) === folderOf(file)) return false;
    const { values, types = [] } = RULES[folderOf(file)];
    return ![...values, ...(typeOnly ? types : [])].includes(folderOf(target));
  });
  expect(wrong.map(({ file, target }) => `${file} imports ${target}`)).toEqual([]);
});

test("each package stays in its folders, and the pure folders touch nothing outside the process", () => {
  const wrong = imports.filter(({ file, target, name }) => {
    if (target) return false;
    const packageName = /^(?:@[^/]+\/)?[^/]+/.exec(name)[0];
    if (NO_SIDE_EFFECTS.includes(folderOf(file))) return !PURE_PACKAGES.includes(packageName);
    return PACKAGES[packageName]?.includes(folderOf(file)) === false;
  });
  expect(wrong.map(({ file, name }) => `${file} imports ${name}`)).toEqual([]);
});

test("no file imports itself, however indirectly", () => {
  const clear = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file].join(" -> ");
    if (clear.has(file)) return undefined;
    const targets = imports.filter((each) => each.file === file && each.target && !each.typeOnly);
    const cycle = targets.map(({ target }) => visit(target, [...path, file])).find(Boolean);
    clear.add(file);
    return cycle;
  };
  expect(files.map((file) => visit(file, [])).filter(Boolean)).toEqual([]);
});
