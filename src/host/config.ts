import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { Fault, messageOf } from "./fault.ts";
import { readText } from "./read-text.ts";

/** A program and its arguments. It is run directly, never through a shell. */
const command = z.array(z.string().min(1)).min(1);
const server = { model: z.string().optional(), base_url: z.string().optional(), key_env: z.string().optional() };

const routeConfig = z.strictObject({ ...server, context_tokens: z.int().positive().optional() });

const configSchema = z.strictObject({
  default: routeConfig.default({}),
  roles: z.record(z.string(), routeConfig).default({}),
  embeddings: z.strictObject({ ...server, usd_per_million_tokens: z.number().nonnegative().optional() }).optional(),
  images: z
    .strictObject({ ...server, command: command.optional(), usd_per_image: z.number().nonnegative().optional() })
    .optional(),
  evaluator: z.strictObject({ command, timeout_seconds: z.number().positive().default(120) }).optional(),
  notify: z.strictObject({ webhook: z.url().optional(), command: command.optional() }).optional(),
});

/** What belongs to the machine and not to the book. A book file can therefore never run a command or send a key. */
export type Config = z.infer<typeof configSchema>;

/** Reads `serialist.toml` in a folder. No file means no settings. */
export function readConfig(folder: string): Config {
  const path = join(folder, "serialist.toml");
  const text = existsSync(path) ? readText(path, "the config") : "";
  try {
    return configSchema.parse(parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${issue.path.join(".")}: ${issue.message}` : messageOf(error).split("\n")[0];
    throw new Fault(`Correct ${path}: ${cause}`);
  }
}
