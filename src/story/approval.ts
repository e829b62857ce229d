import { recordKind } from "./records.ts";

/** By chapter. Only a chapter that was drafted while `approval` was "chapter" has one. */
export const CHAPTER_APPROVALS = recordKind<{ approved: boolean }>("chapter-approval");

export const markChapter = (chapter: number, approved: boolean) =>
  CHAPTER_APPROVALS.write(String(chapter), chapter, { approved });

/** By the hash of what was put off. */
export const DEFERRALS = recordKind<{ note: string }>("deferral");

/** The operator's word on the whole book, by manuscript revision. */
export const VERDICTS = recordKind<{ verdict: "approved" | "rejected" | "deferred"; note: string }>("verdict");

/** The subjects of proposals about text that is already in the head. Nothing is built on that text until they close. */
export const finishedChapter = (chapter: number): string => `finished-chapter-${chapter}`;
export const factsOfScene = (scene: number): string => `facts-of-scene-${scene}`;
export const isAboutTheHead = (subject: string): boolean => /^(?:finished-chapter|facts-of-scene)-/.test(subject);

/** The scene or chapter that a subject such as "scene-12" names. */
export const numberOf = (subject: string): number => Number(subject.slice(subject.lastIndexOf("-") + 1));
