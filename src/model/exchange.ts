import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Fault } from "../host/fault.ts";
import { log } from "../host/log.ts";
import { readText } from "../host/read-text.ts";
import { writeWhole } from "../host/write-file.ts";
import { joined, type Provider, ProviderError, type Request } from "./port.ts";

const EXTENSIONS = [".md", ".txt", ".json"];
/** An answer that changed a moment ago may still be half written. */
const SETTLE_MS = 50;

function requestFile(request: Request, name: string): string {
  const form = request.schema
    ? `Your whole reply is one JSON object that fits this schema:\n\n${JSON.stringify(request.schema)}`
    : "Your whole reply is plain text.";
  const parts = [
    `# Request for the ${request.role}`,
    `Write your reply, and nothing else, to \`answers/${name}.md\`, beside this file's folder.`,
    "# System",
    joined(request.system),
    "# User",
    joined(request.user),
    "# Reply",
    form,
  ];
  return `${parts.join("\n\n")}\n`;
}

/** Any agent or person as the model: each request is a file in `requests/`, and its reply one of the same name in `answers/`. */
export function exchangeProvider(folder: string): Provider {
  const answerPath = (name: string) =>
    EXTENSIONS.map((extension) => join(folder, "answers", name + extension)).find(
      (path) => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0,
    );
  const read = (name: string) => {
    const path = answerPath(name);
    const fix = `write the reply to ${join(folder, "answers", name)}.md`;
    if (!path)
      throw new ProviderError("unanswered", `${join(folder, "requests", name)}.md has no answer yet.`, { fix });
    try {
      return { text: readText(path, "the answer", 10_000_000), path };
    } catch (error) {
      throw error instanceof Fault ? new ProviderError("unanswered", error.message, { fix }) : error;
    }
  };
  return {
    prepare(request, { name }) {
      const path = join(folder, "requests", `${name}.md`);
      const content = requestFile(request, name);
      const before = existsSync(path) ? readFileSync(path, "utf8") : undefined;
      if (before !== content && before !== undefined && answerPath(name)) {
        log("warn", `${path} has changed since it was answered. The answer is used all the same.`);
      } else if (before !== content) {
        mkdirSync(join(folder, "answers"), { recursive: true });
        writeWhole(path, content);
      }
      read(name);
    },
    async complete(_, { name }) {
      for (;;) {
        const { text, path } = read(name);
        if (Math.abs(Date.now() - statSync(path).mtimeMs) >= SETTLE_MS) return { text, stop: "end", usage: null };
        await setTimeout(SETTLE_MS);
      }
    },
  };
}

/** The names of the requests that have no answer, oldest first. */
export function unansweredRequests(folder: string): string[] {
  const requests = join(folder, "requests");
  if (!existsSync(requests)) return [];
  return readdirSync(requests)
    .filter((file) => file.endsWith(".md"))
    .sort((a, b) => statSync(join(requests, a)).mtimeMs - statSync(join(requests, b)).mtimeMs)
    .map((file) => file.slice(0, -3))
    .filter((name) => !EXTENSIONS.some((extension) => existsSync(join(folder, "answers", name + extension))));
}
