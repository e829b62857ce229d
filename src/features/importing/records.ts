import * as z from "zod";
import type { SceneId } from "../../story/identity.ts";
import { type BodyOf, recordKind } from "../../story/records.ts";

/** What stands for a job in the decision on a scene that came with a manuscript. */
export const importJob = (scene: SceneId): string => `import-${scene}`;

/** By scene: the answers for it that came with an earlier scene's. One that is "" was asked for and not given. */
export const READ_AHEAD = recordKind("read-ahead", () =>
  z.object({
    /** Of the text that was read. */
    hash: z.string(),
    extract: z.string(),
    /** The facts that it cites. */
    labels: z.record(z.string(), z.string()),
    /** With the last scene of a stretch: what the whole stretch adds to the world. */
    world: z.string().optional(),
  }),
);
export type ReadAhead = BodyOf<typeof READ_AHEAD>;
