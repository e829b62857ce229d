import type { Book } from "../../../engine/feature.ts";
import { file, flag, text, whole } from "../../../engine/input.ts";
import { operation } from "../../../engine/operation.ts";
import { runAttended } from "../../book/index.ts";
import { chooseCover, coverJob, deleteCover, MOST_VARIANTS, orderCovers } from "../../covers/index.ts";
import * as downloads from "../downloads.ts";
import { saveCovers } from "../library/build.ts";

const MOST_UPLOAD_BYTES = 30_000_000;

const out = text("also copy the covers and their manifest there", "dir").optional();

async function saved(book: Book, names: string[], folder?: string) {
  const written = await saveCovers(book, names, folder);
  return { ...written, unmade: names.length - written.covers.length };
}

export const makeCovers = operation({
  name: "cover",
  about: "make covers: painted by an image model, from your own art, or abstract",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  callsModels: true,
  input: {
    variants: whole("how many to make", 1, MOST_VARIANTS).default(1),
    volume: whole("for this volume, not the whole serial").optional(),
    art: text("set the title on your own picture", "file").optional(),
    upload: file(MOST_UPLOAD_BYTES).optional(),
    reference: text("a picture for the image model to follow", "file").optional(),
    direction: text("what the picture should show").optional(),
    description: text("what the book is about, in place of its blurb").optional(),
    out,
  },
  async run(book, { upload, out, ...request }, context) {
    if (upload) return saved(book, await downloads.orderOnUpload(book, request, upload), out);
    const painted = !request.art && downloads.hasArtist(book, context.worker);
    const names = await orderCovers(book, request, painted);
    if (painted) await runAttended(book, context, { only: coverJob.is, countsScenes: false });
    return saved(book, names, out);
  },
});

export const paintingCost = operation({
  name: "painting-cost",
  about: "what the image model should charge for some covers",
  actor: "author",
  effect: "none",
  input: { variants: whole("how many", 1, MOST_VARIANTS).default(1) },
  run: (book, { variants }, { worker }) => downloads.paintingCost(book, worker, variants),
});

export const useCover = operation({
  name: "use-cover",
  about: "put a cover in use",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: {
    variant: whole("make none, and put this variant in use", 0),
    volume: whole("for this volume; 0 is the whole serial", 0).optional(),
    out,
  },
  run: (book, input) => saved(book, [chooseCover(book, input.variant, input.volume)], input.out),
});

export const removeCover = operation({
  name: "delete-cover",
  about: "delete a cover",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: { remove: whole("make none, and delete this variant", 0), volume: whole("of this volume", 0).optional() },
  run: (book, { remove, volume }) => ({ deleted: deleteCover(book, remove, volume) }),
});

export const coverImage = operation({
  name: "cover-image",
  about: "a cover's bytes: a 400×600 PNG, or in full a 1600×2560 JPEG",
  actor: "author",
  effect: "none",
  input: { name: text("its name, from `covers`", "name"), full: flag("at full size") },
  run: (book, { name, full = false }) => downloads.coverImage(book, name, full),
});
