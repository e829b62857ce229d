// Installs and builds whatever is missing or out of date. It runs on bare Node, before any package exists,
// and speaks on stderr only, so that the command after it owns stdout.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function step(message, command, args) {
  console.error(message);
  const { status } = spawnSync(command, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32" && command === "npm",
    env: { ...process.env, SERIALIST_PREPARING: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

function installed() {
  const { dependencies, devDependencies } = readJson("package.json");
  return Object.entries({ ...dependencies, ...devDependencies }).every(([name, version]) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(root, manifest)) && readJson(manifest).version === version;
  });
}

function built() {
  const sources = readdirSync(join(root, "src"), { recursive: true }).map((file) => join("src", file));
  return (
    Math.max(...[...sources, "package.json", "scripts/build.mjs", "scripts/launcher.mjs"].map(modified)) <
    modified("dist/cli.js")
  );
}

// `npm ci` runs this script again as `prepare`; the outer run does the building.
if (!process.env.SERIALIST_PREPARING) {
  if (!installed()) {
    step("Installing packages. SQLite may need two minutes to compile…", "npm", [
      "ci",
      "--include=dev",
      "--global=false",
      "--dry-run=false",
    ]);
  }
  if (process.argv.length > 2 || !built()) {
    step("Building…", process.execPath, ["scripts/build.mjs", ...process.argv.slice(2)]);
  }
}
