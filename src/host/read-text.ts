import { readFileSync, statSync } from "node:fs";
import { Fault } from "./fault.ts";

/** Reads a text file that a person typed or saved. `what` names it in a fault: "the brief". */
export function readText(path: string, what: string, maxBytes = 1_000_000): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Fault(`Cannot read ${what}: there is no file at ${path}.`);
  if (stats.size > maxBytes) throw new Fault(`Cannot read ${what}: ${path} is larger than ${maxBytes} bytes.`);
  return readFileSync(path, "utf8")
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");
}
