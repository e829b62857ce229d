import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Launch {
  input: string;
  timeoutMs: number;
  signal?: AbortSignal;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface Ended {
  /** Null if it was killed: by a signal, for its time, or for printing without end. */
  code: number | null;
  stdout: string;
  stderr: string;
}

const MOST_OUTPUT = 16_000_000;
/** A child that the program left running may hold its pipes open for ever. */
const DRAIN_MS = 500;

/** Runs a program directly, never through a shell, with `input` on its stdin. It throws only if the program cannot start. */
export async function runProgram([program = "", ...args]: readonly string[], launch: Launch): Promise<Ended> {
  const { input, timeoutMs, signal, cwd, env } = launch;
  // In a group of its own, so that the Ctrl-C that stops Serialist gently does not kill a call in flight.
  const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32" });
  await once(child, "spawn");
  const kill = () => void child.kill("SIGKILL");
  const timer = setTimeout(kill, timeoutMs);
  signal?.addEventListener("abort", kill);
  process.on("exit", kill);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      if (output[stream].length > MOST_OUTPUT) kill();
      else output[stream] += text;
    });
  }
  child.on("exit", () => setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS).unref());
  // A program is free not to read its input.
  child.stdin.on("error", () => {}).end(input);
  const [code] = (await once(child, "close")) as [number | null];
  clearTimeout(timer);
  signal?.removeEventListener("abort", kill);
  process.off("exit", kill);
  return { code, ...output };
}
