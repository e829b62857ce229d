import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import { asFault, Fault } from "../host/fault.ts";
import { createWhole } from "./open.ts";
import { connect } from "./sqlite.ts";

/** A folder that holds this file is a shelf, and every process that works one of its books answers to it. */
const SHELF_FILE = "serialist.shelf";

const VERSION = 1;

const SCHEMA = `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value REAL NOT NULL) STRICT;
  -- A copy of each book's own total for the day. The books stay the record, so a wrong row mends at its next report.
  CREATE TABLE spend (
    day TEXT, book TEXT, calls INTEGER NOT NULL, tokens INTEGER NOT NULL, micro_usd INTEGER NOT NULL,
    held_tokens INTEGER NOT NULL, held_micro_usd INTEGER NOT NULL, reported_at INTEGER NOT NULL,
    PRIMARY KEY (day, book)
  ) STRICT;
  CREATE TABLE backoffs (
    service TEXT PRIMARY KEY, until INTEGER NOT NULL, strikes INTEGER NOT NULL, reason TEXT NOT NULL
  ) STRICT;
  PRAGMA user_version = ${VERSION};`;

export interface ShelfSettings {
  concurrency: number;
  maxCallsPerDay: number | null;
  maxTokensPerDay: number | null;
  maxUsdPerDay: number | null;
}

export const SHELF_DEFAULTS: ShelfSettings = {
  concurrency: 8,
  maxCallsPerDay: null,
  maxTokensPerDay: null,
  maxUsdPerDay: null,
};

export interface Spend {
  calls: number;
  tokens: number;
  microUsd: number;
}

/** The part of a spend that calls in flight hold. */
export type Held = Omit<Spend, "calls">;

export interface Backoff {
  service: string;
  until: number;
  /** Failures in a row, where those of one moment count as one. */
  strikes: number;
  reason: string;
}

function shelfOn(sqlite: Sqlite.Database) {
  const statements = new Map<string, Sqlite.Statement>();
  const prepared = (sql: string) => statements.get(sql) ?? statements.set(sql, sqlite.prepare(sql)).get(sql);
  const run = (sql: string, ...values: unknown[]) => void prepared(sql)?.run(values);
  const all = <Row>(sql: string, ...values: unknown[]) => prepared(sql)?.all(values) as Row[];
  const transaction = sqlite.transaction((body: () => unknown) => body());
  return {
    /** Without `flush` a power cut may undo the write. A killed process never does. */
    write(body: () => void, flush = false): void {
      if (flush) sqlite.pragma("synchronous = FULL");
      try {
        transaction.immediate(body);
      } finally {
        if (flush) sqlite.pragma("synchronous = NORMAL");
      }
    },
    settings(): ShelfSettings {
      const chosen = all<{ name: string; value: number }>("SELECT * FROM settings");
      return { ...SHELF_DEFAULTS, ...Object.fromEntries(chosen.map(({ name, value }) => [name, value])) };
    },
    set(name: keyof ShelfSettings, value: number | null): void {
      if (value === null) run("DELETE FROM settings WHERE name = ?", name);
      else run("REPLACE INTO settings VALUES (?, ?)", name, value);
    },
    /** A row that has not changed is not written. */
    report: (day: string, book: string, { calls, tokens, microUsd }: Spend, held: Held, now: number) =>
      run(
        `INSERT INTO spend VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET calls = excluded.calls, tokens = excluded.tokens, micro_usd = excluded.micro_usd,
           held_tokens = excluded.held_tokens, held_micro_usd = excluded.held_micro_usd, reported_at = excluded.reported_at
         WHERE (calls, tokens, micro_usd, held_tokens)
           <> (excluded.calls, excluded.tokens, excluded.micro_usd, excluded.held_tokens)`,
        ...[day, book, calls, tokens, microUsd, held.tokens, held.microUsd, now],
      ),
    /** What each book that has reported since a time said that it held. */
    held: (day: string, since: number): Held[] =>
      all(
        "SELECT held_tokens AS tokens, held_micro_usd AS microUsd FROM spend WHERE day = ? AND reported_at >= ?",
        day,
        since,
      ),
    spend: (day: string): (Spend & { book: string })[] =>
      all("SELECT book, calls, tokens, micro_usd AS microUsd FROM spend WHERE day = ?", day),
    backoffs: (): Backoff[] => all("SELECT * FROM backoffs"),
    backOff: ({ service, until, strikes, reason }: Backoff) =>
      run("REPLACE INTO backoffs VALUES (?, ?, ?, ?)", service, until, strikes, reason),
    /** Forgets a back-off that has passed. One still running stands: an answer may have left before the limit was hit. */
    recover: (service: string, now: number) =>
      run("DELETE FROM backoffs WHERE service = ? AND until <= ?", service, now),
  };
}

/** What the books of a folder share. */
export type Shelf = ReturnType<typeof shelfOn>;

export const isShelf = (folder: string): boolean => existsSync(join(folder, SHELF_FILE));

/** The files in a folder that are named as books are, in order of name. */
export function bookFiles(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /^[^.].*\.(?:db|sqlite3?)$/i.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    throw asFault(error, folder) ?? error;
  }
}

function create(path: string): void {
  try {
    createWhole(path, (partial) => connect(partial).exec(SCHEMA).exec("PRAGMA journal_mode = WAL").close());
  } catch (error) {
    // Another process may have just done the same.
    if (!existsSync(path)) throw error;
  }
}

function connectTo(path: string): Sqlite.Database {
  if (!existsSync(path)) create(path);
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = connect(path, { fileMustExist: true });
    if (sqlite.pragma("user_version", { simple: true }) !== VERSION)
      throw new Fault(`${path} is not a shelf that this Serialist can read. Upgrade, or delete it and set it again.`);
    sqlite.pragma("synchronous = NORMAL");
    return sqlite;
  } catch (error) {
    sqlite?.close();
    throw asFault(error, path) ?? error;
  }
}

/** One connection serves all who hold a shelf at once. Opening one for each call cost a fifth of a busy shelf's time. */
const held = new Map<string, { sqlite: Sqlite.Database; shelf: Shelf; holders: number }>();

/** Opens a folder's shelf until it is released, and makes the folder one if it is not. */
export function holdShelf(folder: string): { shelf: Shelf; release(): void } {
  const path = join(folder, SHELF_FILE);
  const sqlite = held.get(path)?.sqlite ?? connectTo(path);
  const entry = held.get(path) ?? { sqlite, shelf: shelfOn(sqlite), holders: 0 };
  held.set(path, entry);
  entry.holders++;
  return {
    shelf: entry.shelf,
    release() {
      if (--entry.holders > 0) return;
      held.delete(path);
      sqlite.close();
    },
  };
}

/** Uses a folder's shelf for a moment. A folder that is no shelf is left alone. */
export function onShelf<T>(folder: string, use: (shelf: Shelf) => T): T | undefined {
  if (!isShelf(folder)) return undefined;
  const { shelf, release } = holdShelf(folder);
  try {
    return use(shelf);
  } catch (error) {
    throw asFault(error, join(folder, SHELF_FILE)) ?? error;
  } finally {
    release();
  }
}
