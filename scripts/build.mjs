// Bundles src/ into dist/. Packages that every command needs are bundled, which cuts start-up to a quarter;
// the rest stay outside and load on first use.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const BUNDLED = new Set(["commander", "kysely", "zod", "p-retry", "smol-toml"]);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    cover: "src/library/cover/main.ts",
    "model-server": "src/model/server/main.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !BUNDLED.has(name)),
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);

// Only a package needs declarations.
if (process.argv.includes("--package")) {
  const flags = ["--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
}
