import { existsSync, mkdirSync, readdirSync, rmSync, statfsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Book } from "../../engine/feature.ts";
import type { Config } from "../../host/config.ts";
import { asFault, Fault, messageOf } from "../../host/fault.ts";
import { fileTime, statOf } from "../../host/files.ts";
import { copyBookGradually } from "../../store/copy.ts";
import { chainHead } from "../../store/log.ts";
import { dayOf } from "../../text/day.ts";

const DEFAULT_KEEP = 5;
/** A backup must leave this much of its disk free, or its own size if that is more. */
const DEFAULT_SPARE_MB = 500;
/** After a failure, such as a full disk, a process leaves backups alone for this long. */
const RETRY_MS = 60 * 60_000;

/** A copy under way is written to far more often than this. */
const STALE_MS = 5 * 60_000;

const failedAt = new WeakMap<Book["db"], number>();

/** With the id, so that a new book under an old name does not rotate the old one's backups away. */
function backupFolder({ path, view }: Book, { backups }: Config): string {
  const name = `${basename(path, extname(path))}-${view.book.field("id").slice(0, 8)}`;
  return resolve(dirname(path), backups?.folder ?? "backups", name);
}

/** A backup is named for its turn, its time and the length of its log: 12-2026-12-25T195421.123Z-8400.db. */
const NAME = /^(\d+)-(\d{4}-\d\d-\d\d)T[\d.]+Z-(\d+)\.db$/;

/** Newest first. They go by their turns, since a clock can be wrong and `restore` can shorten a log. */
function backupsIn(folder: string) {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => {
      const [, turn, day, events] = NAME.exec(name) ?? [];
      return turn ? { path: join(folder, name), turn: Number(turn), day, events: Number(events) } : [];
    })
    .sort((a, b) => b.turn - a.turn);
}

function assertRoom({ db: { sqlite } }: Book, folder: string, spareMb = DEFAULT_SPARE_MB): void {
  const [pages = 0, pageBytes = 0] = ["page_count", "page_size"].map((name) =>
    Number(sqlite.pragma(name, { simple: true })),
  );
  const size = pages * pageBytes;
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize - size < Math.max(size, spareMb * 1e6))
    throw new Fault("It would leave too little of the disk free. Free some space, or set [backups] folder.");
}

/** Whether another process is making a backup here now. What one left when it was killed in mid-copy is removed. */
function isUnderWay(folder: string): boolean {
  const partials = readdirSync(folder).flatMap((name) => (/^\..*\.partial/.test(name) ? join(folder, name) : []));
  const stale = partials.filter((path) => Math.abs(Date.now() - (statOf(path)?.mtimeMs ?? 0)) > STALE_MS);
  for (const path of stale) rmSync(path, { force: true });
  return stale.length < partials.length;
}

export const backupsOf = (book: Book, config: Config) => backupsIn(backupFolder(book, config));

async function copyInTurn(book: Book, folder: string, { backups }: Config): Promise<{ path: string; turn: number }> {
  const { db } = book;
  assertRoom(book, folder, backups?.spare_mb);
  const turn = (backupsIn(folder)[0]?.turn ?? 0) + 1;
  const path = join(folder, `${turn}-${fileTime(db.now())}-${chainHead(db).seq}.db`);
  await copyBookGradually(db.sqlite, path);
  return { path, turn };
}

/** It takes its turn among the automatic ones, and removes none of them. */
export function backUpNow(book: Book, config: Config) {
  const folder = backupFolder(book, config);
  mkdirSync(folder, { recursive: true });
  return copyInTurn(book, folder, config);
}

/**
 * From its first chapter on, a book is backed up on each day that it is worked, and sooner when it has doubled. So a day
 * costs one copy however many scenes it has, and all the doublings together cost less than two.
 */
export async function backUpIfDue(book: Book, config: Config): Promise<void> {
  const { db, view } = book;
  const keep = config.backups?.keep ?? DEFAULT_KEEP;
  const isResting = performance.now() - (failedAt.get(db) ?? -RETRY_MS) < RETRY_MS;
  if (keep === 0 || isResting || db.hasMoved() || view.manuscript.completeChapters() === 0) return;
  const folder = backupFolder(book, config);
  try {
    const [newest] = backupsIn(folder);
    const events = chainHead(db).seq;
    if (newest?.day === dayOf(db.now()) && events < 2 * newest.events) return;
    mkdirSync(folder, { recursive: true });
    if (isUnderWay(folder)) return;
    const { turn } = await copyInTurn(book, folder, config);
    for (const old of backupsIn(folder)) if (old.turn <= turn - keep) rmSync(old.path, { force: true });
  } catch (error) {
    failedAt.set(db, performance.now());
    throw new Fault(`No backup was made in ${folder}. ${messageOf(asFault(error) ?? error)}`);
  }
}
