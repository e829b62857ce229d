// Can the five who speak most be told apart by their words alone?
//   npx tsx research/books/speakers.ts BOOK FIRST_SCENE > request.md
//   npx tsx research/books/speakers.ts BOOK FIRST_SCENE answer.json     scores a model's answer
import { readFileSync } from "node:fs";
import { namingIn } from "../../src/features/instruments/cadence.ts";
import { closeBook, openBook } from "../../src/index.ts";
import { speeches } from "../../src/text/dialogue.ts";
import { digest } from "../../src/text/digest.ts";
import { runningProse } from "../../src/text/running.ts";
import { countWords } from "../../src/text/words.ts";

const LEAST_WORDS = 6;
const MOST_LINES = 20;

const book = openBook(process.argv[2]);
const { manuscript, ledger } = book.view;
const end = manuscript.accepted();
const names = ledger
  .roll(end + 1, true)
  .flatMap((id) => ledger.resolve(id, end + 1)?.name.match(/\p{Lu}\p{L}{2,}/gu) ?? []);
const anyName = new RegExp(`\\b(?:${names.filter((name) => name !== "The").join("|")})\\b`, "g");
const spoken = new Map<string, string[]>();
for (const scene of manuscript.scenes(Number(process.argv[3]), end)) {
  const text = runningProse(scene.text);
  for (const { start, end, speaker } of speeches(text, namingIn(book))) {
    const line = text.slice(start, end).replace(anyName, "X");
    if (speaker && countWords(line) >= LEAST_WORDS) spoken.set(speaker, [...(spoken.get(speaker) ?? []), line]);
  }
}
closeBook(book);

const shuffled = <T>(items: T[]) =>
  items.toSorted((a, b) => digest(JSON.stringify(a)).localeCompare(digest(JSON.stringify(b))));
// The samples are a speaker's earlier lines and the questions their later ones, so that few share a conversation.
const five = [...spoken.values()]
  .sort((a, b) => b.length - a.length)
  .slice(0, 5)
  .map((lines, i) => {
    const [samples, asked] = [lines.slice(0, lines.length >> 1), lines.slice(lines.length >> 1)].map((half) =>
      shuffled(half).slice(0, MOST_LINES / 2),
    );
    return { letter: "ABCDE"[i], samples, asked };
  });
const questions = shuffled(five.flatMap(({ letter, asked }) => asked.map((line) => ({ line, letter }))));

if (process.argv[4]) {
  const answers = JSON.parse(readFileSync(process.argv[4], "utf8"));
  console.log(`${questions.filter(({ letter }, i) => answers[i + 1] === letter).length} of ${questions.length}`);
} else {
  console.log(
    'Five characters speak below, with names replaced by X. Say who speaks each numbered line, as JSON: {"1": "A", …}.',
  );
  for (const { letter, samples } of five) console.log(`\n## ${letter}\n\n${samples.join("\n")}`);
  console.log(`\n## Who says these?\n\n${questions.map(({ line }, i) => `${i + 1}. ${line}`).join("\n")}`);
}
