import * as z from "zod";
import type { ChapterId } from "./identity.ts";
import { recordKind } from "./records.ts";

export const SIDES = ["before", "after"] as const;
export type Side = (typeof SIDES)[number];

/** By chapter and side: the author's word to their readers, or "" once it is removed. No prompt has one. */
export const AUTHOR_NOTES = recordKind("author-note", () => z.string());

export const noteKey = (chapter: ChapterId, side: Side): string => `${chapter}-${side}`;

export const notesWritten = (chapter: ChapterId, notes: Partial<Record<Side, string>>) =>
  SIDES.flatMap((side) => {
    const text = notes[side];
    return text === undefined ? [] : AUTHOR_NOTES.write(noteKey(chapter, side), chapter, text);
  });
