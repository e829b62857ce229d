// Lists what a reading took down, for a reader to check against the manuscript.
//   npx tsx research/import/facts.ts BOOK
import { closeBook, openBook } from "../../src/index.ts";
import { claimLine } from "../../src/prompt/sheet.ts";
import { markKind } from "../../src/story/calendar/timing.ts";
import { RESERVED, STORY } from "../../src/story/ledger.ts";

const book = openBook(process.argv[2] ?? "book.db");
const { ledger, manuscript } = book.view;
const end = manuscript.accepted() + 1;
const isFact = ({ entity, predicate }) =>
  entity !== STORY && predicate !== RESERVED.said && !/^(?:promise|secret)-/.test(entity);
const lines = manuscript.scenes(1, end).flatMap(({ number }) =>
  ledger
    .claimsAt(number)
    .filter((claim) => claim.span && isFact(claim) && !markKind(claim))
    .map(
      (claim) =>
        `[chapter ${book.view.plan.chapterAt(number)?.number}] ${claimLine({ ...claim, was: undefined, knownTo: [] })}`,
    ),
);
const world = [
  ...ledger.definitions("rule", end, 999).map(({ text, cost }) => `[rule] ${text} ${cost}`),
  ...ledger.definitions("secret", end, 999).map(({ truth }) => `[secret] ${truth}`),
  ...ledger
    .mainCast(end, 99)
    .map(({ name, description, profile }) => `[main character] ${name}: ${description} Wants: ${profile?.want}`),
];
console.log([...lines, ...world].map((line, i) => `${i + 1}. ${line}`).join("\n"));
closeBook(book);
