import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";

export interface Launch {
  input: string;
  /** Without it, only `signal` cuts the program short. */
  timeoutMs?: number;
  /** On each stream. Past it, the program is killed. */
  mostBytes?: number;
  signal?: AbortSignal;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface Ended<Output = string> {
  /** Null if it was killed: by a signal, for its time, or for printing without end. */
  code: number | null;
  stdout: Output;
  stderr: string;
}

const MOST_BYTES = 16_000_000;
/** A child that the program left running may hold its pipes open for ever. */
const DRAIN_MS = 500;

/** Runs a program directly, never through a shell, with `input` on its stdin. It throws only if the program cannot start. */
export async function runForBytes([program = "", ...args]: readonly string[], launch: Launch): Promise<Ended<Buffer>> {
  const { input, timeoutMs, mostBytes = MOST_BYTES, signal, cwd, env } = launch;
  // In a group of its own, so that the Ctrl-C that stops Serialist gently does not kill a call in flight.
  const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32" });
  await once(child, "spawn");
  const kill = () => void child.kill("SIGKILL");
  const timer = timeoutMs === undefined ? undefined : setTimeout(kill, timeoutMs);
  if (signal?.aborted) kill();
  signal?.addEventListener("abort", kill);
  process.on("exit", kill);
  let overflowed = false;
  const collect = (stream: Readable): Buffer[] => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      overflowed ||= size > mostBytes;
      if (overflowed) kill();
      else chunks.push(chunk);
    });
    return chunks;
  };
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  child.on("exit", () => setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS).unref());
  // A program is free not to read its input.
  child.stdin.on("error", () => {}).end(input);
  const [code] = (await once(child, "close")) as [number | null];
  clearTimeout(timer);
  signal?.removeEventListener("abort", kill);
  process.off("exit", kill);
  return { code: overflowed ? null : code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
}

/** The same, for a program that prints text. */
export async function runProgram(command: readonly string[], launch: Launch): Promise<Ended> {
  const ended = await runForBytes(command, launch);
  return { ...ended, stdout: ended.stdout.toString() };
}
