import type * as z from "zod";
import { file, text, texts } from "../../engine/input.ts";
import type { Context } from "../../engine/operation.ts";
import { Fault } from "../../host/fault.ts";
import { fixturePath } from "./import.ts";
import { type ImportOptions, readManuscript } from "./manuscript.ts";
import { MAX_BYTES } from "./source.ts";

/** What every operation that takes in a manuscript is told of it. */
export const manuscriptInput = {
  path: text("a file, a folder, or - for standard input").optional(),
  upload: file(MAX_BYTES).optional(),
  heading: text("the lines that head chapters, if they are not found", "regex").optional(),
  encoding: text("the file's encoding, if it is not detected", "name").optional(),
  startAt: texts("begin a chapter at the paragraph that opens with these words", "words").optional(),
  join: texts("join this section, as a dry run numbers it, to the one before", "n").optional(),
  as: texts("file section N as a chapter, interlude, prologue, epilogue, front or back", "n=kind").optional(),
  move: texts("put section N after section M, or first with 0", "n=m").optional(),
};

type Given = z.output<z.ZodObject<typeof manuscriptInput>> & ImportOptions & { fixture?: string };

async function sourceIn({ path, upload, fixture }: Given) {
  if ([path, upload, fixture].filter((each) => each !== undefined).length === 1) {
    if (upload) return { name: upload.name, bytes: Buffer.from(await upload.arrayBuffer()) };
    if (fixture !== undefined) return fixturePath(fixture);
    if (path !== undefined) return path === "-" ? "/dev/stdin" : path;
  }
  throw new Fault("Name one thing to import: a file, a folder, or --fixture NAME.");
}

export async function manuscriptFor(given: Given, { tell }: Context) {
  const manuscript = await readManuscript(await sourceIn(given), given);
  for (const text of manuscript.warnings) tell({ kind: "remark", text });
  return manuscript;
}
