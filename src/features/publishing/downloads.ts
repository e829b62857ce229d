import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Book } from "../../engine/feature.ts";
import { type WorkerOptions, workerFor } from "../../engine/worker.ts";
import { Fault } from "../../host/fault.ts";
import { slug } from "../../text/words.ts";
import { editionOf, forecast, lastWritten, volumeOf } from "../book/index.ts";
import { type CoverRequest, coverName, coversOf, designOf, drawCover, orderCovers } from "../covers/index.ts";
import { type ExportOptions, exportBook } from "./export.ts";
import { sourceOf } from "./library/keep.ts";

// Exports and covers as bytes, for a face whose user is not at this machine's file system.

async function inScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "serialist-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function volumeCount({ view }: Book): number {
  return lastWritten(view) === 0 ? 0 : volumeOf(editionOf(view), lastWritten(view));
}

export const exportBytes = (book: Book, format: string, options: ExportOptions) =>
  inScratch(async (folder) => {
    const { path, blocking } = await exportBook(book, join(folder, `book.${format}`), options);
    const stem = `${slug(editionOf(book.view).title) || "serial"}${options.volume ? `-volume-${options.volume}` : ""}`;
    return { name: `${stem}.${format}`, bytes: readFileSync(path), blocking };
  });

/** A 400×600 PNG, or with `full` a 1600×2560 JPEG. */
export async function coverImage(book: Book, name: string, full: boolean) {
  const cover = coversOf(book.view).find((each) => coverName(each) === name);
  if (!cover) throw new Fault(`There is no cover called "${name}".`);
  const design = designOf(sourceOf(book), editionOf(book.view), cover, join(dirname(book.path), "fonts"));
  return (await drawCover(design, full ? "fullCover" : "thumbnailCover")).image;
}

export const hasArtist = (book: Book, options: WorkerOptions): boolean =>
  workerFor(book, options).routes("artist") !== undefined;

/** For so many paintings, each with a call for its art direction where there is a model to give it. */
export function paintingCost(book: Book, options: WorkerOptions, variants: number) {
  const { routes } = workerFor(book, options);
  const each = routes("artist")?.price?.call;
  const directing = forecast(book, options, { "art-director": routes("art-director") ? variants : 0 });
  return {
    calls: variants + directing.calls,
    usd: each === undefined || directing.usd === null ? null : variants * each + directing.usd,
  };
}

/** Orders a cover on a picture that was sent, and not named. Returns its name. */
export const orderOnUpload = (book: Book, request: CoverRequest, upload: File): Promise<string[]> =>
  inScratch(async (folder) => {
    const art = join(folder, "the upload");
    writeFileSync(art, Buffer.from(await upload.arrayBuffer()));
    return orderCovers(book, { ...request, art }, false).catch((error) => {
      throw error instanceof Fault ? new Fault(error.message.replace(art, "That file")) : error;
    });
  });
