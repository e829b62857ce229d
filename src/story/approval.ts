import { noteKind } from "./notes.ts";

/** By chapter. Only a chapter that was drafted while `approval` was "chapter" has one. */
export const CHAPTER_APPROVALS = noteKind<{ approved: boolean }>("chapter-approval");

export const markChapter = (chapter: number, approved: boolean) =>
  CHAPTER_APPROVALS.write(String(chapter), chapter, { approved });

/** By the hash of what was put off. */
export const DEFERRALS = noteKind<{ note: string }>("deferral");

/** The operator's word on the whole book, by manuscript revision. */
export const VERDICTS = noteKind<{ verdict: "approved" | "rejected" | "deferred"; note: string }>("verdict");
