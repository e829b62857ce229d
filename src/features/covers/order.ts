import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { closeErrand, openErrand } from "../../engine/job-kind.ts";
import { outlook } from "../../engine/outlook.ts";
import { Fault, fault } from "../../host/fault.ts";
import type { Job } from "../../story/job.ts";
import { digest, digestOf } from "../../text/digest.ts";
import { remedy } from "../../text/remedy.ts";
import { normalize } from "../../text/words.ts";
import { editionOf, lastWritten, range, volumeOf } from "../book/index.ts";
import { coversOf, goesIntoUse } from "./catalogue.ts";
import { coverJob } from "./jobs/cover.ts";
import {
  type Art,
  COVER_CHOSEN,
  COVER_IN_USE,
  COVERS,
  COVERS_DELETED,
  type CoverOrder,
  coverName,
  keepCover,
  PICTURES,
  useCover,
} from "./records.ts";

export interface CoverRequest {
  variants?: number;
  volume?: number;
  /** The path of the author's own picture. */
  art?: string;
  /** The path of a picture for the image model to follow. */
  reference?: string;
  direction?: string;
  description?: string;
}

export const MOST_VARIANTS = 12;
const LIMITS = { direction: 2000, description: 20_000, imageBytes: 100_000_000 };

async function pictureAt(path: string): Promise<{ key: string; base64: string }> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Fault(`There is no image file at ${path}. Check the path.`);
  if (stats.size > LIMITS.imageBytes) throw new Fault(`${path} is larger than 100 MB. Give a smaller image.`);
  const { readPicture } = await import("./drawing/compose.ts");
  const base64 = (await readPicture(readFileSync(path), path)).toString("base64");
  return { key: digest(base64), base64 };
}

/** Everything that can be found wrong before money is spent. */
async function check({ view, path }: Book, request: CoverRequest, hasArtist: boolean): Promise<void> {
  const { variants = 1, volume = 0, art, reference, direction, description } = request;
  const edition = editionOf(view);
  const steered = reference || direction || description;
  if (art && (steered || variants > 1))
    throw new Fault("--art makes one cover from your picture. Leave out the other art options.");
  if (steered && !hasArtist)
    throw new Fault("Only an image model can follow direction. Add [images] to serialist.toml, or give --art FILE.");
  for (const name of ["direction", "description"] as const) {
    if ((request[name]?.length ?? 0) > LIMITS[name])
      throw new Fault(`The ${name} is over ${LIMITS[name]} characters. Shorten it.`);
  }
  const next = volumeOf(edition, lastWritten(view)) + 1;
  if (volume > next) throw new Fault(`Volume ${volume} is too far off. Give a volume up to ${next}.`);
  if (!view.book.field("listing") && !view.book.field("title")) {
    throw fault`The book has no title yet. ${remedy("listing")} writes one.`;
  }
  const { fontFor } = await import("./drawing/typeface.ts");
  for (const text of [edition.title, edition.author]) fontFor(text, join(dirname(path), "fonts"));
}

/**
 * Adds covers, and returns their names. Those that an image model is to paint are errands, which a worker must then do.
 * The first of them may go into use. Asking again for errands that are still open resumes them.
 */
export async function orderCovers(book: Book, request: CoverRequest, hasArtist: boolean): Promise<string[]> {
  await check(book, request, hasArtist);
  const { variants = 1, volume = 0 } = request;
  const path = request.art ?? request.reference;
  const picture = path ? await pictureAt(path) : undefined;
  const [direction, description] = [normalize(request.direction ?? ""), normalize(request.description ?? "")];
  const wishes = { volume, direction, description, reference: picture?.key ?? "" };
  let names: string[] = [];
  act(book, () => {
    const open = coverJob.errands(book.view).filter(({ args }) => args.volume === volume);
    const painted = hasArtist && !request.art;
    const isSame = ({ args }: Job<CoverOrder>) => digestOf({ ...args, ...wishes }) === digestOf(args);
    const resumable = open.length > 0 && open.length <= variants && open.every(isSame);
    if (painted && resumable && outlook(book, coverJob.is).jobs.parked === 0) {
      names = open.map(({ args }) => coverName(args));
      return [];
    }
    const last = Math.max(0, ...book.view.records.between(COVERS, volume, volume).map(({ body }) => body.variant));
    const numbers = range(last + 1, last + variants);
    names = numbers.map((variant) => coverName({ volume, variant }));
    const art: Art = picture ? { by: "author", image: picture.key } : { by: "code" };
    const made = numbers.map((variant) => ({ volume, variant, art }));
    const errand = (args: CoverOrder) => openErrand(coverJob.job({ args, restsOn: [book.view.pending.position()] }));
    return [
      ...open.map(closeErrand),
      ...(picture ? [PICTURES.write(picture.key, 0, picture.base64)] : []),
      ...(painted
        ? numbers.map((variant, i) => errand({ ...wishes, variant, use: i === 0 }))
        : [...made.map(keepCover), ...made.slice(0, Number(goesIntoUse(book.view, volume, art.by))).map(useCover)]),
    ];
  });
  return names;
}

function requireCover({ view }: Book, variant: number, volume: number) {
  const own = coversOf(view).filter((each) => each.volume === volume);
  const found = own.find((each) => each.variant === variant);
  if (found) return found;
  const known = own.map((each) => each.variant).join(", ");
  throw fault`There is no cover ${variant}. ${known ? `Choose from ${known}.` : "`serialist cover` makes one."}`;
}

/** Makes a cover the one that the site, the EPUBs and the release pack show. Returns its name. */
export function chooseCover(book: Book, variant: number, volume = 0): string {
  const name = coverName({ volume, variant });
  act(book, () => [useCover(requireCover(book, variant, volume)), COVER_CHOSEN.write(String(volume), volume, name)]);
  return name;
}

/** If it was in use, a volume has the serial's cover again, and the serial the one that it began with. */
export function deleteCover(book: Book, variant: number, volume = 0): string {
  const name = coverName({ volume, variant });
  act(book, () => {
    const { inUse } = requireCover(book, variant, volume);
    if (variant === 0)
      throw new Fault("Cover 0 stands in when there is no other, and cannot be deleted. Choose another.");
    return [
      COVERS_DELETED.write(name, volume, true),
      ...(inUse ? [COVER_IN_USE.write(String(volume), volume, "")] : []),
    ];
  });
  return name;
}
