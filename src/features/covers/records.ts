import * as z from "zod";
import { type BodyOf, recordKind } from "../../story/records.ts";

/** By `coverName`, at its volume. */
export const COVERS = recordKind("cover", () =>
  z.object({
    /** 0 for the whole serial. */
    volume: z.int(),
    /** Counts up within its volume. Variant 0 is the serial's cover until another is made. */
    variant: z.int(),
    /** Where its picture comes from. Its lettering is never stored: code sets that from the title of the day. */
    art: z.discriminatedUnion("by", [
      z.object({ by: z.literal("code") }),
      /** `image` is the key of one of the `PICTURES`. */
      z.object({ by: z.literal("author"), image: z.string() }),
      /** The image is the stored answer to this job's step "art". */
      z.object({ by: z.literal("model"), job: z.string(), model: z.string(), direction: z.string() }),
    ]),
  }),
);
export type Cover = BodyOf<typeof COVERS>;
export type Art = Cover["art"];

/** What one job is to paint. */
export interface CoverOrder extends Pick<Cover, "volume" | "variant"> {
  /** The author's wishes, or "". */
  direction: string;
  /** What the book is about, in place of its blurb, or "". */
  description: string;
  /** The key of a `picture` to follow, or "". */
  reference: string;
  /** It becomes the cover in use. */
  use: boolean;
}

export const coverName = ({ volume, variant }: Pick<Cover, "volume" | "variant">): string =>
  `${volume ? `volume-${volume}-` : ""}cover-${variant}`;

/** By volume: the name of the cover in use. */
export const COVER_IN_USE = recordKind("cover-in-use", () => z.string());

/** By volume: the name of the cover that the author last picked. */
export const COVER_CHOSEN = recordKind("cover-chosen", () => z.string());

/** By `coverName`. Its number is never used again. */
export const COVERS_DELETED = recordKind("cover-deleted", () => z.boolean());

/** An image that the author supplied, in base64, by its digest. */
export const PICTURES = recordKind("picture", () => z.string());

export const keepCover = (cover: Cover) => COVERS.write(coverName(cover), cover.volume, cover);

export const useCover = (cover: Cover) => COVER_IN_USE.write(String(cover.volume), cover.volume, coverName(cover));
