import { statSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "../../engine/input.ts";
import { operation, siteOperation } from "../../engine/operation.ts";
import { readConfig } from "../../host/config.ts";
import { backUpNow, backupsOf } from "./automatic.ts";
import { previewRestore, restoreBackup } from "./restore.ts";

export const restore = siteOperation({
  name: "restore",
  about: "put a backup in the book's place, and keep what it replaces",
  actor: "author",
  effect: "library",
  input: { backup: text("the backup's file", "path") },
  preview: (site, { backup }) => previewRestore(site, backup),
  run: (site, { backup }) => restoreBackup(site, backup),
});

export const listBackups = operation({
  name: "list-backups",
  about: "the backups in the book's own folder of them, newest first",
  actor: "author",
  effect: "none",
  input: {},
  run: (book) =>
    backupsOf(book, readConfig(dirname(book.path))).map(({ path, turn }) => {
      const { size, mtime } = statSync(path);
      return { path, turn, bytes: size, at: mtime.toISOString() };
    }),
});

export const backUp = operation({
  name: "back-up-now",
  about: "add a backup to the book's own folder of them",
  actor: "author",
  effect: "none",
  input: {},
  run: (book) => backUpNow(book, readConfig(dirname(book.path))),
});
