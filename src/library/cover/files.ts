import { digestOf } from "../../prose/digest.ts";
import { type Cover, coverName, pictures } from "../../story/cover.ts";
import type { Edition, Source } from "../edition.ts";
import type { Folder } from "../folder.ts";
import { jsonFile } from "../listing.ts";
import { coversOf } from "./catalogue.ts";
import type { Design } from "./compose.ts";
import type { Commission, Size } from "./main.ts";

/** A cover, as the manifest lists it. */
export interface ListedCover extends Cover {
  name: string;
  inUse: boolean;
  thumbnail: string;
  full: string;
  /** A digest of all that the two files were made from. */
  stamp: string;
  /** Why it lacks its lettering or its art, if it does. */
  problem?: string;
}

export const COVER_MANIFEST = "covers/manifest.json";

export function designOf({ view, provenance }: Source, edition: Edition, cover: Cover, fonts: string): Design {
  const { art, volume, variant } = cover;
  const answer = art.by === "model" ? view.calls.answer(art.job, "art")?.answer : undefined;
  const image = art.by === "author" ? view.records.get(pictures, art.image) : answer && provenance.blob(answer);
  return {
    title: edition.title,
    author: edition.author,
    caption: [volume > 0 && `Volume ${volume}`, edition.rehearsal && "Rehearsal"].filter(Boolean).join(" · "),
    art: image ? Buffer.from(image, "base64") : { seed: view.book.field("seed"), variant: variant + volume },
    fonts,
  };
}

const draw = async (commission: Commission) => (await import("./draw.ts")).drawApart(commission);

/** One image of a cover, and why it lacks its lettering or its art, if it does. */
export async function drawCover(design: Design, size: Size): Promise<{ image: Buffer; problem?: string }> {
  const { images, problem } = await draw({ design, sizes: [size] });
  return { image: images[0] as Buffer, problem };
}

/** Draws the covers that a folder lacks, or with `retry` also those that had a problem. Returns the files to write. */
export async function dueCovers(source: Source, edition: Edition, folder: Folder, retry: boolean) {
  const known = folder.read<{ covers?: ListedCover[] }>(COVER_MANIFEST)?.covers ?? [];
  const files = new Map<string, Buffer | string>();
  const covers: ListedCover[] = [];
  for (const { inUse, ...cover } of coversOf(source.view)) {
    const name = coverName(cover);
    const stamp = digestOf([cover, edition.id, edition.title, edition.author, edition.rehearsal]);
    const listed: ListedCover = { name, ...cover, inUse, thumbnail: `${name}.png`, full: `${name}.jpg`, stamp };
    const was = known.find((each) => each.stamp === stamp && !(retry && each.problem));
    const wanted: [path: string, size: Size, current: unknown][] = [
      [`covers/${listed.thumbnail}`, "thumbnailCover", was],
      [`covers/${listed.full}`, "fullCover", was],
    ];
    if (inUse && cover.volume === 0) wanted.unshift(["cover.jpg", "siteCover", was?.inUse]);
    const due = wanted.filter(([path, , current]) => !current || !folder.has(path));
    listed.problem = was?.problem;
    if (due.length > 0) {
      const design = designOf(source, edition, cover, folder.at("../../fonts"));
      const { images, problem } = await draw({ design, sizes: due.map(([, size]) => size) });
      for (const [i, [path]] of due.entries()) files.set(path, images[i] as Buffer);
      listed.problem = problem;
    }
    covers.push(listed);
  }
  files.set(COVER_MANIFEST, jsonFile({ title: edition.title, author: edition.author, covers }));
  return { covers, files };
}
