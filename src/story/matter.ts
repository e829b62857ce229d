import * as z from "zod";
import { type BodyOf, recordKind } from "./records.ts";

/** The pages of a book that are not story, such as a dedication or an imported licence, at their order. One with no text is removed. */
export const MATTER = recordKind("matter", () =>
  z.object({
    place: z.enum(["front", "back"]),
    title: z.string(),
    text: z.string(),
    /** The author put it in with `matter`, and it did not come with a manuscript. */
    isGiven: z.boolean().optional(),
  }),
);
export type Matter = BodyOf<typeof MATTER>;
