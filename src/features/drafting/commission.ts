import { type Part, part, partIf } from "../../prompt/pack.ts";
import { type Finding, finding } from "../../story/finding.ts";
import type { SceneId } from "../../story/identity.ts";
import { oneLine } from "../../text/html.ts";
import type { Check } from "./auditor.ts";

/** An author's note on a scene, which binds all who write, mend or judge it. */
export interface Commission {
  /** In the author's own words. It may be for a whole chapter. */
  note: string;
  /** What it asks of this scene. */
  asks: string;
  /** The text that is being rewritten, or "" for a scene that is being inserted. */
  before: string;
}

export const NOTE_RULE = "authors-note";

/** Only the author can let a text in that goes against their own word. */
export const isAuthors = ({ rule }: Finding): boolean => rule === "lock" || rule === NOTE_RULE;

const LEAD =
  "The author has given a note on this scene. It is an instruction too, and outranks everything but the locks. Whatever you write or change must leave it carried out.";

/** For the roles that write. `clean` is for what a model made of the note; the author's own words stand as they are. */
export function notePart({ note, asks }: Commission, clean: (text: string) => string): Part {
  const own = asks === note ? "" : clean(asks);
  const tagged = part("note", own ? `${note}\n\nFor this scene, that means: ${own}` : note, "the author's note");
  return { ...tagged, text: `${LEAD}\n${tagged.text}` };
}

export const oldTextParts = ({ before }: Commission): Part[] =>
  partIf("old-text", before, "the text that the note is about", "core");

export const REVISE =
  "The old text is this scene as it stands in the book. Write it again, whole, as the author's note asks. Change all that the note and the contract call for, and all that follows from that. Keep the rest: its events, its facts and, where the note leaves them alone, its sentences.";

/** For the auditor. */
export const noteEvidence = (commission: Commission): Part[] => [
  part(
    "note",
    `The author ordered the candidate with this note. What it asks for is no fault.${commission.before && " The old text is what the candidate replaces, and is no part of the record."}\n\n${commission.note}`,
    "the author's note",
  ),
  ...oldTextParts(commission),
];

export const noteCheck = ({ note, asks }: Commission): Check => ({
  id: "note-1",
  rule: NOTE_RULE,
  severity: "blocking",
  required: true,
  firm: true,
  basis: note,
  text: `The author's note is carried out, as far as it bears on this scene (quote where that shows best): ${oneLine(asks)}`,
});

/** Code can prove only this much: a text that has not changed has carried nothing out. */
export function unchangedFindings(scene: SceneId, text: string, commission?: Commission): Finding[] {
  if (!commission?.before || text !== commission.before) return [];
  const message = "The text is exactly as it was, so the author's note was not carried out.";
  const basis = commission.note;
  return [finding(scene, text, { rule: NOTE_RULE, severity: "blocking", source: "code", message, basis, span: null })];
}
