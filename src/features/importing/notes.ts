import type { Side } from "../../story/author-note.ts";
import { isBody, type Line } from "./chapters/lines.ts";
import { joined } from "./scenes.ts";

/** What a site prints over a note. */
const CAPTION =
  /^(?:(?:chapter )?(?:summary|(?:end )?notes):?|a note from .{1,60}|\(see the end of the chapter for .*\))$/i;
const OPENS_NOTE = /^[*_([]*(?:A\/N|Author['’]?s? [Nn]otes?)[*_]*\s*[:–—-]/;

/** A chapter's story, and the author's notes on either side of it. Those in plain text are known by their first words. */
export function withoutNotes(body: Line[]): { story: Line[]; notes: Partial<Record<Side, string>> } {
  const isAtEdge = (at: number) => at === 0 || at === body.length - 1;
  const isNote = (line: Line, at: number) =>
    line.kind === "note" || (isAtEdge(at) && body.length > 1 && !line.opens && OPENS_NOTE.test(line.text));
  const start = body.findIndex((line, at) => isBody(line) && !isNote(line, at));
  const on = (side: Side) =>
    joined(
      body.filter((line, at) => isNote(line, at) && at < start === (side === "before") && !CAPTION.test(line.short)),
    );
  const [before, after] = [on("before"), on("after")];
  return {
    story: body.filter((line, at) => !isNote(line, at)),
    notes: { ...(before && { before }), ...(after && { after }) },
  };
}
