import { normalize } from "./words.ts";

const PREAMBLE = /^(?:here(?:'s|’s| is) (?:the|your) (?:scene|chapter)[^\n]*:|#{1,6} [^\n]*)\n+/i;
const POSTSCRIPT = /\n+[*_([]*(?:word count\b[^\n]*|let me know if\b[^\n]*)$/i;

/** The story in a reply, without what a model says around it. */
export function unwrap(reply: string): string {
  let text = normalize(reply);
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(PREAMBLE, "").replace(POSTSCRIPT, "").trim();
  }
  return text;
}

/** Whether a reply declines the task in the model's own voice. Dialogue that declines something is story. */
export function isRefusal(text: string): boolean {
  return (
    text.length < 1000 && /^(?:I'm sorry,? (?:but )?)?I (?:can't|cannot|won't) (?:help|assist|write)\b/i.test(text)
  );
}
