import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, extname, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { Fault, messageOf } from "../host/fault.ts";
import { readText } from "../host/read-text.ts";
import { writeWhole } from "../host/write-file.ts";
import { normalize, slug } from "../prose/words.ts";
import { type Writer, writerSchema } from "../story/book.ts";
import { WRITERS } from "../story/writers.ts";

/** Shared by all of a user's books. A book keeps its own copy of the writer that it chose. */
function rosterFolder(): string {
  const { SERIALIST_HOME, XDG_DATA_HOME } = process.env;
  return join(SERIALIST_HOME || join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "serialist"), "writers");
}

/** Plain text or Markdown: an optional "# Name", the sample, and optionally a list under a "Refusals" heading. */
function fromProse(text: string): object {
  const [head = "", refusals = ""] = text.split(/^[#* ]*refusals[*: ]*$/im);
  const name = /^\s*# +(.+)/.exec(head);
  return {
    ...(name && { name: name[1] }),
    sample: head.slice(name?.[0].length),
    refusals: refusals.split("\n").flatMap((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s*/, "").trim() || []),
  };
}

export function readWriter(path: string): Writer {
  const text = normalize(readText(path, "the writer"));
  const readers: Record<string, (text: string) => object> = { ".json": JSON.parse, ".toml": parseToml };
  let fields: object;
  try {
    fields = (readers[extname(path).toLowerCase()] ?? fromProse)(text);
  } catch (error) {
    throw new Fault(`Cannot read the writer in ${path}: ${messageOf(error).split("\n")[0]}`);
  }
  const parsed = writerSchema.safeParse({ name: basename(path, extname(path)), ...fields });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Fault(`Correct the writer's ${issue?.path.join(".")} in ${path}: ${issue?.message}.`);
}

export function roster(): (Writer & { builtIn: boolean })[] {
  const folder = rosterFolder();
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".json")) : [];
  return [
    ...WRITERS.map((writer) => ({ ...writer, builtIn: true })),
    ...files.sort().map((file) => ({ ...readWriter(join(folder, file)), builtIn: false })),
  ];
}

/** Adds a writer from a file, or replaces the user's own of the same name. */
export function addWriter(path: string): Writer {
  const writer = readWriter(path);
  const id = slug(writer.name);
  if (!id || WRITERS.some(({ name }) => name === id))
    throw new Fault(`"${writer.name}" cannot name your own writer. Give it another name.`);
  writeWhole(join(rosterFolder(), `${id}.json`), `${JSON.stringify(writer, null, 2)}\n`);
  return writer;
}

export function findWriter(name: string): Writer {
  const found = roster().find((writer) => slug(writer.name) === slug(name));
  if (!found) throw new Fault(`There is no writer called "${name}". \`serialist roster\` lists them.`);
  const { builtIn: _, ...writer } = found;
  return writer;
}
