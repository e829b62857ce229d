import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { packaged } from "../src/host/package.ts";
import { type Book, openBook } from "../src/index.ts";

/**
 * Unpacks a model-written book into a folder, and opens it. The default is the mystery's first seven chapters, as a book of
 * format 1. Every release must open that, so no change to a prompt, a schema or a job's key can take it away.
 */
export function unpackExample(folder: string, name: "book" | "mystery" | "litrpg" = "book"): Book {
  const path = join(folder, "book.db");
  writeFileSync(path, gunzipSync(readFileSync(packaged("fixtures", "example", `${name}.sqlite.gz`))), { flag: "wx" });
  return openBook(path);
}
