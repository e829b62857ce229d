import * as z from "zod";

const limit = (about: string) => z.int().min(0).nullable().default(null).describe(about);
const dollars = (about: string) => z.number().min(0).nullable().default(null).describe(about);

/** What a book may spend. Null is no limit. */
export const ceilingsSchema = z.object({
  maxCallsPerDay: limit("Model calls in a UTC day."),
  maxTokensPerDay: limit("Tokens in a UTC day, input and output together."),
  maxUsdPerDay: dollars("Dollars in a UTC day. For a book, a priced model defaults to 10."),
  maxUsd: dollars("Dollars in the life of the book."),
});

export type Ceilings = z.infer<typeof ceilingsSchema>;

/** Those of some settings that are ceilings. */
export const ceilingsIn = (settings: object): Partial<Ceilings> =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => key in ceilingsSchema.shape));

export const MOST_CONCURRENCY = 999;
const CONCURRENCY_RANGE = `Give a whole number from 1 to ${MOST_CONCURRENCY}`;

/** What the books of a shelf share. Its ceilings bound them all together, and are daily since books come and go. */
export const shelfSettingsSchema = z.object({
  concurrency: z
    .int(CONCURRENCY_RANGE)
    .min(1, CONCURRENCY_RANGE)
    .max(MOST_CONCURRENCY, CONCURRENCY_RANGE)
    .default(8)
    .describe("Calls in flight at once."),
  ...ceilingsSchema.omit({ maxUsd: true }).shape,
});

export type ShelfSettings = z.infer<typeof shelfSettingsSchema>;
export type ShelfCeilings = Omit<ShelfSettings, "concurrency">;

export const SHELF_DEFAULTS: ShelfSettings = shelfSettingsSchema.parse({});
