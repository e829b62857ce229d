import * as z from "zod";
import { type BodyOf, recordKind } from "./records.ts";

/** The pages of a book that are not story, such as a dedication or an imported licence, at their order. */
export const MATTER = recordKind("matter", () =>
  z.object({
    place: z.enum(["front", "back"]),
    title: z.string(),
    text: z.string(),
    /** Whether exports have it, where the author has said. */
    isShown: z.boolean().optional(),
  }),
);
export type Matter = BodyOf<typeof MATTER>;
