import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Starts the built command in a folder. `output` fills as it runs, and `ended` resolves with it. */
export function start(cwd, args, { env, input = "" } = {}) {
  const child = spawn(process.execPath, [CLI, ...args.map(String)], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, "close").then(([code, signal]) => ({
    code,
    signal,
    ...output,
    json: () => JSON.parse(output.stdout),
  }));
  return { child, output, ended };
}

/** Runs the built command in a folder to its end. */
export const serialist = (cwd, ...args) => start(cwd, args).ended;

/** Resolves once a condition holds. The test's own timeout bounds it. */
export async function until(condition) {
  while (!(await condition())) await setTimeout(10);
}
