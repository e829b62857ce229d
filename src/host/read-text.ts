import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { decode } from "./decode.ts";
import { asFault, Fault } from "./fault.ts";
import { log } from "./log.ts";

const CHUNK = 65_536;

export const sizeOf = (bytes: number): string => (bytes >= 1e6 ? `${bytes / 1e6} MB` : `${bytes} bytes`);

function open(path: string, what: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Standard input cannot be opened by name when it is a socket, as it is under some parent processes.
    if (code === "ENXIO" && path === "/dev/stdin") return 0;
    if (code === "ENOENT") throw new Fault(`Cannot read ${what}: there is no file at ${path}. Check the path.`);
    throw asFault(error, path) ?? error;
  }
}

/** Reads a file or a pipe. A pipe has no size to ask for, so the limit is kept while reading too. */
export function readBytes(path: string, what: string, maxBytes: number): Buffer {
  const file = open(path, what);
  try {
    const stats = fstatSync(file);
    if (stats.isDirectory()) throw new Fault(`Cannot read ${what}: ${path} is a folder. Name a file in it.`);
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(total, stats.size) <= maxBytes; ) {
      const chunk = Buffer.allocUnsafe(Math.max(CHUNK, stats.size - total));
      const length = readSync(file, chunk);
      if (length === 0) return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    throw new Fault(
      `Cannot read ${what}: ${path} is larger than the limit of ${sizeOf(maxBytes)}. Give a smaller file.`,
    );
  } finally {
    if (file !== 0) closeSync(file);
  }
}

/**
 * Reads a text file that a person typed or saved, in any common encoding and with any line ends.
 * `what` names it in a fault: "the brief".
 */
export function readText(path: string, what: string, maxBytes = 1_000_000): string {
  const { text, doubt } = decode(readBytes(path, what, maxBytes), `${what} (${path})`);
  if (doubt) log("warn", `Check ${path}: ${doubt}. Save it as UTF-8 to be sure.`);
  return text;
}
