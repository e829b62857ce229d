// Bundles src/ into dist/. Packages that every command needs are bundled; the rest stay outside and load on first use.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { build, transform } from "esbuild";

const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const BUNDLED = new Set([
  "commander",
  "fast-string-truncated-width",
  "kysely",
  "zod",
  "p-limit",
  "p-retry",
  "smol-toml",
]);

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !BUNDLED.has(name)),
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
await build({
  ...common,
  entryPoints: {
    index: "src/index.ts",
    apart: "src/faces/console/apart/main.ts",
    cover: "src/features/covers/drawing/main.ts",
  },
  outdir: "dist",
  format: "esm",
  splitting: true,
});

// Cron starts the command every minute, and parsing is the largest part of its start. So it is split, to parse only
// what a command needs, and each piece is then made CommonJS, which Node loads much sooner than ES modules.
const { outputFiles } = await build({
  ...common,
  entryPoints: ["src/faces/cli/main.ts"],
  outdir: "dist/command",
  outExtension: { ".js": ".cjs" },
  format: "esm",
  splitting: true,
  write: false,
});
mkdirSync("dist/command");
for (const { path, text } of outputFiles) {
  const moduleUrl = 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;';
  const { code } = await transform(text, {
    platform: "node",
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: `"use strict";${text.includes("import.meta.url") ? moduleUrl : ""}`,
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
  });
  writeFileSync(path, code);
}
const launcher = `#!/usr/bin/env node
import { createRequire } from "node:module";
createRequire(import.meta.url)("./command/main.cjs");
`;
writeFileSync("dist/cli.js", launcher, { mode: 0o755 });

// Only a package needs declarations.
if (process.argv.includes("--package")) {
  const flags = ["--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
}
