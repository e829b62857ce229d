import { count, figure } from "../../text/figures.ts";
import { countWords, excerpt } from "../../text/words.ts";
import { isBody, median } from "./chapters/lines.ts";
import { isStory, type Section, wordsIn } from "./chapters/sections.ts";

/** One chapter of more words than this is probably several. */
const SUSPICIOUS_CHAPTER = 25_000;
/** So is one of this many times the usual length. */
const TIMES_USUAL = 3;
/** More prose than this is seldom a title page. */
const LONGEST_TITLE_PAGE = 200;
const MOST_OF_A_KIND = 3;

const nameOf = (sections: Section[], section: Section) =>
  `Section ${sections.indexOf(section) + 1}, "${excerpt(section.heading, 60) || "the opening"}",`;

function lengths(sections: Section[]): string[] {
  const story = sections.filter(isStory);
  const usual = median(story.map(wordsIn));
  const most = Math.min(SUSPICIOUS_CHAPTER, story.length > 2 ? TIMES_USUAL * usual : SUSPICIOUS_CHAPTER);
  return story
    .filter((each) => wordsIn(each) > most)
    .slice(0, MOST_OF_A_KIND)
    .map(
      (each) =>
        `${nameOf(sections, each)} has ${figure(wordsIn(each))} words${story.length > 2 ? `, where ${figure(usual)} is usual` : ""}. If headings inside it were missed, give --start-at or --heading.`,
    );
}

function gaps(sections: Section[]): string[] {
  const chapters = sections.filter(({ kind }) => kind === "chapter");
  return chapters
    .flatMap((chapter, i) => {
      const [before, own] = [chapters[i - 1]?.number, chapter.number];
      if (!Number.isInteger(before) || own === undefined || !Number.isInteger(own) || own <= 1) return [];
      if (own === Number(before) + 1 || (own === before && /\b(?:part|pt)\b|\d[a-e]\b|\(\d/i.test(chapter.heading)))
        return [];
      return `${nameOf(sections, chapter)} follows number ${before}. If a chapter between them was missed, give --start-at.`;
    })
    .slice(0, MOST_OF_A_KIND);
}

const titlePages = (sections: Section[]): string[] =>
  sections
    .filter(({ heading, body }) => heading === "Title page" && body.every(({ matter }) => !matter))
    .filter(({ body }) => body.reduce((sum, line) => sum + (isBody(line) ? line.words : 0), 0) > LONGEST_TITLE_PAGE)
    .map(
      (each) =>
        `${nameOf(sections, each)} has prose in it. If that is story, give --as ${sections.indexOf(each) + 1}=prologue.`,
    );

/** What an author should look at before they trust the division. */
export function doubtsAbout(sections: Section[]): string[] {
  const story = sections.filter(isStory);
  if (story.length === 1 && !story[0]?.heading)
    return ["No chapter headings were found, so this is one chapter. If it has some, give --heading."];
  return [...lengths(sections), ...gaps(sections), ...titlePages(sections)];
}

export function leftOut(hidden: string[] = []): string[] {
  const words = hidden.reduce((sum, text) => sum + countWords(text), 0);
  return words > 0 ? [`Left out: ${count(words, "word")} in comments, or in text that is hidden or struck.`] : [];
}
