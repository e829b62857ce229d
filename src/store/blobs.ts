import { deflateRawSync, inflateRawSync } from "node:zlib";
import type Sqlite from "better-sqlite3";
import { fault } from "../host/fault.ts";
import { digest } from "../text/digest.ts";
import { remedy } from "../text/remedy.ts";

/** Content-addressed text. Put only inside a transaction that then appends an event, which records the count. */
export interface Blobs {
  put(text: string): string;
  get(hash: string): string;
  has(hash: string): boolean;
  count(): number;
}

export const putJson = (blobs: Blobs, value: unknown): string => blobs.put(JSON.stringify(value));
export const getJson = <T>(blobs: Blobs, hash: string): T => JSON.parse(blobs.get(hash)) as T;

const inflate = (body: Buffer): string => inflateRawSync(body).toString();

/** A scene's prompts read the same few dozen blobs over and over. */
const CACHED_CHARACTERS = 400_000;

export function storedBlobs(sqlite: Sqlite.Database): Blobs {
  const has = sqlite.prepare("SELECT 1 FROM blobs WHERE hash = ?");
  const insert = sqlite.prepare("INSERT INTO blobs (hash, body) VALUES (?, ?)");
  const select = sqlite.prepare<[string], Buffer>("SELECT body FROM blobs WHERE hash = ?").pluck();
  const count = sqlite.prepare<[], number>("SELECT coalesce(max(id), 0) FROM blobs").pluck();
  const cache = new Map<string, string>();
  let cached = 0;
  return {
    put(text) {
      const hash = digest(text);
      if (!has.get(hash)) insert.run(hash, deflateRawSync(text));
      return hash;
    },
    get(hash) {
      const known = cache.get(hash);
      if (known !== undefined) return known;
      const body = select.get(hash);
      if (!body) throw fault`The book is damaged: blob ${hash} is missing. Run ${remedy("verify")}.`;
      const text = inflate(body);
      if (cached > CACHED_CHARACTERS) {
        cache.clear();
        cached = 0;
      }
      cache.set(hash, text);
      cached += text.length;
      return text;
    },
    has: (hash) => has.get(hash) !== undefined,
    count: () => count.get() ?? 0,
  };
}
