import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Book, Feature } from "../../engine/feature.ts";
import { isAhead } from "../../engine/queue.ts";
import { openShelved, runShelf, type ShelfRun } from "../../engine/shelved-books.ts";
import { nameOnShelf, reportToShelf, spentIn, totalSpend } from "../../engine/spend.ts";
import { requireModel } from "../../engine/worker.ts";
import { asFault, Fault, messageOf } from "../../host/fault.ts";
import { copiesAmong } from "../../store/duplicates.ts";
import { bookFiles, holdShelf, onShelf, type Spend } from "../../store/shelf.ts";
import { SHELF_DEFAULTS, type ShelfSettings, shelfSettingsSchema } from "../../story/ceilings.ts";
import { settingName } from "../../story/settings.ts";
import { dayOf } from "../../text/day.ts";
import { typedNumber } from "../../text/figures.ts";
import { refusal, type Status, status } from "../book/index.ts";

const KEYS = shelfSettingsSchema.keyof().options;

export function requireFolder(given: string): string {
  if (statSync(given, { throwIfNoEntry: false })?.isDirectory()) return resolve(given);
  throw new Fault(`There is no folder at ${given}. Give --shelf the folder that holds your books.`);
}

/** The paths of a folder's books, sound or not. */
export const shelfFiles = (folder: string): string[] => bookFiles(requireFolder(folder));

/** Reads each book in turn. One that cannot be read is reported in its place. */
function eachBook<T>(
  features: readonly Feature[],
  folder: string,
  read: (book: Book) => T,
): ({ file: string } & (T | { fault: string }))[] {
  return shelfFiles(folder).map((path) => {
    let book: Book | undefined;
    try {
      book = openShelved(features, path);
      return { file: basename(path), ...read(book) };
    } catch (error) {
      return { file: basename(path), fault: messageOf(asFault(error, path) ?? error) };
    } finally {
      book?.db.close();
    }
  });
}

const settingsOf = (folder: string): ShelfSettings => onShelf(folder, (shelf) => shelf.settings()) ?? SHELF_DEFAULTS;

export function listShelfSettings(folder: string) {
  const settings = settingsOf(requireFolder(folder));
  return KEYS.map((key) => ({
    name: settingName(key),
    value: settings[key],
    about: shelfSettingsSchema.shape[key].description ?? "",
  }));
}

function keyOf(name: string): keyof ShelfSettings {
  const key = KEYS.find((each) => each === name || settingName(each) === name);
  if (!key) throw new Fault(`A shelf has no setting called "${name}". It has ${KEYS.map(settingName).join(", ")}.`);
  return key;
}

export const getShelfSetting = (folder: string, name: string) => settingsOf(requireFolder(folder))[keyOf(name)];

/** "none" lifts a ceiling. What the folder's books have already spent today counts against a new one. */
export function setShelfSetting(folder: string, name: string, typed: string): number | null {
  const key = keyOf(name);
  const lifted = typed.toLowerCase() === "none";
  const parsed = shelfSettingsSchema.shape[key].safeParse(lifted ? undefined : typedNumber(typed));
  if (!parsed.success) throw refusal(settingName(key), typed, shelfSettingsSchema.shape[key], parsed.error);
  const { shelf, release } = holdShelf(requireFolder(folder));
  try {
    eachBook([], folder, reportToShelf);
    shelf.write(() => shelf.set(key, lifted ? null : parsed.data), true);
    return shelf.settings()[key];
  } finally {
    release();
  }
}

export interface ShelfStatus {
  books: ({ file: string } & (Status | { fault: string }))[];
  settings: ShelfSettings;
  /** Books that have left the shelf since midnight UTC still count. */
  today: { calls: number; tokens: number; costUsd: number; unpricedCalls: number };
  backoffs: { service: string; until: string; reason: string }[];
}

/** It only reads, and does not make a shelf of a folder that is none. */
export function shelfStatus(features: readonly Feature[], folder: string): ShelfStatus {
  const now = Date.now();
  const shared = onShelf(requireFolder(folder), (shelf) => ({
    settings: shelf.settings(),
    spend: shelf.spend(dayOf(now)),
    backoffs: shelf.backoffs.all().filter(({ until }) => isAhead(until, now)),
  })) ?? { settings: SHELF_DEFAULTS, spend: [], backoffs: [] };
  const spend = new Map<string, Spend>(shared.spend.map((each) => [each.book, each]));
  const read = eachBook(features, folder, (book) => ({
    path: book.path,
    id: book.view.book.field("id"),
    name: nameOnShelf(book),
    spent: spentIn(book, dayOf(now)),
    seen: status(book),
  }));
  const copies = copiesAmong(new Map(read.flatMap((book) => ("fault" in book ? [] : [[book.path, book.id]]))));
  const books = read.map((book) => {
    if ("fault" in book) return book;
    const copy = copies.get(book.path);
    if (copy) return { file: book.file, fault: copy.message };
    spend.set(book.name, book.spent);
    return { file: book.file, ...book.seen };
  });
  const { calls, tokens, microUsd } = totalSpend([...spend.values()]);
  const unpricedCalls = books.reduce((sum, book) => sum + ("usage" in book ? book.usage.today.unpricedCalls : 0), 0);
  return {
    books,
    settings: shared.settings,
    today: { calls, tokens, costUsd: microUsd / 1e6, unpricedCalls },
    backoffs: shared.backoffs.map(({ service, until, reason }) => ({
      service,
      until: new Date(until).toISOString(),
      reason,
    })),
  };
}

/** Makes the folder a shelf and works its books, or those that `files` names. Returns the faults that stood at the end. */
export async function workShelf(
  features: readonly Feature[],
  given: string,
  run: Partial<ShelfRun>,
): Promise<Record<string, string>> {
  const folder = requireFolder(given);
  if (!run.routes) requireModel(folder, run);

  const { shelf, release } = holdShelf(folder);
  try {
    const concurrency = run.concurrency ?? shelf.settings().concurrency;
    return await runShelf(features, { files: () => bookFiles(folder), ...run, concurrency });
  } finally {
    release();
  }
}
