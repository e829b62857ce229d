import { isCapitals, isTitle, isTitleCase } from "./chapters/label.ts";
import type { Line } from "./chapters/lines.ts";

export interface Credits {
  title?: string;
  /** Nothing on the page marks the title as one. */
  isGuess?: boolean;
  author?: string;
}

const BYLINE = /^[*_]*(?:[Bb]y|BY|[Pp]ar|[Vv]on|[Pp]or) (\p{Lu}[^\n*_]{1,60})[*_]*$/u;
/** A dedication, a genre, and what a submission has in its corner. */
const NO_TITLE =
  /^(?:for|to|à|für|para) (?:my|m[ao]n|mein\w*|mis?) |^посвящ|^памяти|^(?:a )?(?:novel|roman|novela|romanzo|роман|повесть)\b|@|\d[\d,.]* (?:words|mots|wörter|слов)|^\d+ .+ (?:street|st\.?|road|rd\.?|avenue|ave\.?|lane)$|\d{5}|\d{3}[ .-]\d{3,4}/i;

/** Two or three capitalised words or initials, as a person's name is. */
const isNameLike = (text: string): boolean =>
  /^(?:\p{Lu}(?:\. ?|[\p{L}'’-]+ )){1,2}\p{Lu}[\p{L}'’-]+$/u.test(text) &&
  !/^(?:the|an?|les?|la|der|die|das|el) /i.test(text);

/** A title and an author, as a Gutenberg header or a title page gives them. */
export function creditsIn(front: Line[]): Credits {
  const field = (form: RegExp) => front.map(({ text }) => form.exec(text.slice(0, 400))?.[1]?.trim()).find(Boolean);
  const author = field(/^Author: (.+)/m) ?? field(BYLINE);
  const stated = field(/^Title: (.+)/m) ?? field(/^《(.+?)》/);
  if (stated) return { title: stated, author };

  const page = front.filter(({ matter }) => !matter);
  const prose = page.findIndex(({ words }) => words > 25);
  const candidates = page
    .slice(0, prose < 0 ? undefined : prose)
    .filter(({ short, level, label }) => short && (level || isTitle(short)) && (!label || label.rank === "bare"))
    .filter(({ short, text }) => !NO_TITLE.test(short) && !BYLINE.test(text) && short !== author);
  const byline = page.find(({ text }) => BYLINE.test(text));
  const above = candidates.filter(({ at }) => byline && at < byline.at);
  const sure = candidates.find(({ level }) => level) ?? above.findLast(({ short }) => isCapitals(short)) ?? above[0];
  if (sure) return { title: sure.short, author };

  // In much of Europe the author's name stands over the title.
  const [first, second] = candidates.map(({ short }) => short);
  const isNameFirst = first && second && isNameLike(first) && !(isNameLike(second) && isTitleCase(second));
  return isNameFirst
    ? { title: second, author: author ?? first, isGuess: true }
    : { title: first, author, isGuess: true };
}
