import { execFile } from "node:child_process";
import type { Config } from "../host/config.ts";
import { clip } from "../prose/words.ts";
import { joined, ProviderError, type Route } from "./port.ts";

const MOST_OUTPUT = 1_000_000;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Like a linter, an evaluator may exit with any code so long as it has printed its findings. */
function evaluate({ command, timeout_seconds }: NonNullable<Config["evaluator"]>, input: string, signal: AbortSignal) {
  const [program = "", ...args] = command;
  const options = {
    timeout: Math.ceil(timeout_seconds * 1000),
    killSignal: "SIGKILL",
    maxBuffer: MOST_OUTPUT,
  } as const;
  return new Promise<string>((resolve, reject) => {
    const child = execFile(program, args, { ...options, signal }, (error, stdout, stderr) => {
      if (isJson(stdout)) return resolve(stdout);
      const why = () => {
        if (error?.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return "printed more than 1 MB";
        if (error?.killed) return `did not finish in ${timeout_seconds} s`;
        if (typeof error?.code === "string") return `could not be run (${error.code})`;
        const said = clip(stderr.trim().split("\n").at(-1) ?? "", 200);
        return `printed no JSON and exited with ${error?.code ?? error?.signal ?? 0}${said && `: ${said}`}`;
      };
      const fix = "correct [evaluator] in serialist.toml, then run `serialist resume`";
      reject(new ProviderError("account", `The evaluator ${program} ${why()}.`, { fix }));
    });
    // A program that does not read its input closes the pipe, which is its own affair.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The external evaluator as a route, so that its answers are journalled like any other. */
export function evaluatorRoute({ evaluator }: Config): Route | undefined {
  if (!evaluator) return undefined;
  const usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
  return {
    model: `command:${evaluator.command[0]}`,
    service: "evaluator",
    provider: {
      complete: async ({ user }, { signal }) => ({
        text: await evaluate(evaluator, joined(user), signal),
        stop: "end",
        usage,
      }),
    },
    price: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextTokens: Number.MAX_SAFE_INTEGER,
    thinkingTokens: 0,
    rehearsal: false,
  };
}
