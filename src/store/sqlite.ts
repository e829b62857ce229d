import { createRequire } from "node:module";
import type Sqlite from "better-sqlite3";
import { Fault } from "../host/fault.ts";

const load = createRequire(import.meta.url);

/** Version 13 ships prebuilt but crashes Node 20; version 12 is unsafe on recent Node 24. */
function driver(): typeof Sqlite {
  if (Number.parseInt(process.versions.node, 10) >= 22) {
    try {
      return load("better-sqlite3-v13");
    } catch {
      // It is an optional dependency.
    }
  }
  return load("better-sqlite3");
}

let checked = false;

/** SQLite before 3.51.3 can corrupt a write-ahead log that several connections share. */
function assertSafeVersion(Database: typeof Sqlite): void {
  const probe = new Database(":memory:");
  const version = probe.prepare<[], string>("SELECT sqlite_version()").pluck().get() ?? "0";
  probe.close();
  const [major = 0, minor = 0, patch = 0] = version.split(".").map(Number);
  if (major * 1e6 + minor * 1e3 + patch < 3_051_003) {
    throw new Fault(`SQLite ${version} can corrupt a shared book. Reinstall Serialist, which bundles a later one.`);
  }
  checked = true;
}

/** Opens a file, or with "" a private one that vanishes on close. */
export function connect(path: string, options: Sqlite.Options = {}): Sqlite.Database {
  const Database = driver();
  if (!checked) assertSafeVersion(Database);
  return new Database(path, { timeout: 30_000, ...options });
}
