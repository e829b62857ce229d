// The request for a fresh model's reading of a whole book. It is shown none of the product's prompts.
//   npx tsx research/books/reading.ts BOOK FIRST_CHAPTER > request.md
import { closeBook, openBook, readBook, status } from "../../src/index.ts";

const book = openBook(process.argv[2]);
const chapters = readBook(book).slice(0, status(book).chapters.complete);
const judged = chapters.slice(Number(process.argv[3]) - 1);
const scenes = judged.flatMap((chapter) => chapter.scenes);
closeBook(book);

console.log(`Below is a web serial, as far as it goes. Read all of it, as a follower would. Then report on scenes ${scenes[0].number} to ${scenes.at(-1)?.number}, which are ${scenes.length} scenes. Anything before them is there so that you know the story.

1. Contradictions. List each statement in those scenes that cannot be true together with another in the book, with both quotes and scene numbers. Mark each "minded" if an attentive reader would notice and mind it, and otherwise "trivial". A character's lie or mistake is none.
2. Repeated story devices: ways in which a scene turns or makes its point. For each of the four commonest, list the scenes, with one quote.
3. Repeated exits: ways in which a scene ends. For each of the three commonest, list the scenes, with one quote.
4. If there are status boxes, check every number in them against the story, and list the wrong ones.
5. Why would a follower leave, and where? Give at most five reasons, the weightiest first, with counts and quotes.

Use at most 900 words.
`);
for (const { heading, scenes } of chapters)
  console.log(`# ${heading}\n\n${scenes.map(({ number, text }) => `## Scene ${number}\n\n${text}\n`).join("\n")}`);
