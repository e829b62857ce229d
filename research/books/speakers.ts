// Can the five who speak most be told apart by their words alone? One model says who speaks each line, with the story
// before it, and another guesses from the lines alone.
//   npx tsx research/books/speakers.ts BOOK FIRST-LAST > label.md                  those scenes, to be labelled
//   npx tsx research/books/speakers.ts BOOK FIRST-LAST labels.json > guess.md
//   npx tsx research/books/speakers.ts BOOK FIRST-LAST labels.json guesses.json    the score
import { readFileSync } from "node:fs";
import { closeBook, openBook } from "../../src/index.ts";
import { speeches } from "../../src/text/dialogue.ts";
import { digest } from "../../src/text/digest.ts";
import { countWords } from "../../src/text/words.ts";

const LEAST_WORDS = 6;
/** Of each speaker's, as samples and again as questions. */
const LINES = 20;

const [path, range, ...answers] = process.argv.slice(2);
const [first, last] = range.split("-").map(Number);
const [labels, guesses] = answers.map((file): Record<string, string> => JSON.parse(readFileSync(file, "utf8")));

const book = openBook(path);
const { manuscript, ledger } = book.view;
const paragraphs = manuscript.scenes(first, last).flatMap(({ text }) => text.split("\n\n"));
const known = ledger.roll(last + 1, true).flatMap((id) => ledger.resolve(id, last + 1)?.name ?? []);
closeBook(book);

const spokenIn = (paragraph: string): string =>
  speeches(paragraph, () => undefined)
    .map(({ start, end }) => paragraph.slice(start, end))
    .join(" ");
const isLine = (paragraph: string): boolean => countWords(spokenIn(paragraph)) >= LEAST_WORDS;

const shuffled = <T>(items: T[]) =>
  items.toSorted((a, b) => digest(JSON.stringify(a)).localeCompare(digest(JSON.stringify(b))));

/** The samples are a speaker's earlier lines and the questions their later ones, so that few share a conversation. */
function mostHeard(labels: Record<string, string>) {
  const names = [...known, ...Object.values(labels)].flatMap((name) => name.match(/\p{Lu}\p{L}{2,}/gu) ?? []);
  const anyName = new RegExp(`\\b(?:${names.filter((name) => name !== "The").join("|")})\\b`, "g");
  const spoken = new Map<string, string[]>();
  for (const [at, speaker] of Object.entries(labels).filter(
    ([at, speaker]) => speaker && isLine(paragraphs[+at] ?? ""),
  ))
    spoken.set(speaker, [...(spoken.get(speaker) ?? []), spokenIn(paragraphs[+at]).replace(anyName, "X")]);
  return [...spoken.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, 5)
    .map((lines, i) => {
      const halves = [lines.slice(0, lines.length >> 1), lines.slice(lines.length >> 1)];
      const [samples, asked] = halves.map((half) => shuffled(half).slice(0, LINES));
      return { letter: "ABCDE"[i], samples, asked };
    });
}

if (labels) {
  const five = mostHeard(labels);
  const questions = shuffled(five.flatMap(({ letter, asked }) => asked.map((line) => ({ line, letter }))));
  if (guesses) {
    console.log(`${questions.filter(({ letter }, i) => guesses[i + 1] === letter).length} of ${questions.length}`);
  } else {
    console.log(
      'Five characters speak below, with names replaced by X. Say who speaks each numbered line, as JSON: {"1": "A", …}.',
    );
    for (const { letter, samples } of five) console.log(`\n## ${letter}\n\n${samples.join("\n")}`);
    console.log(`\n## Who says these?\n\n${questions.map(({ line }, i) => `${i + 1}. ${line}`).join("\n")}`);
  }
} else {
  console.log(
    'Say who speaks in each numbered paragraph of this story, as JSON: {"12": "Ann", …}. Keep to one name for each person. Give "" where two speak, or you cannot tell.\n',
  );
  console.log(paragraphs.map((each, i) => (isLine(each) ? `[${i}] ${each}` : each)).join("\n\n"));
}
