import { flag, text, whole } from "../../engine/input.ts";
import { operation } from "../../engine/operation.ts";
import { status } from "../book/operations.ts";
import { forecast } from "../costs/operations.ts";
import { impactBasis } from "../revising/acts.ts";
import { run } from "../running/operations.ts";
import * as adopting from "./adopting.ts";
import * as lines from "./branches.ts";
import * as comparing from "./comparing.ts";
import * as creating from "./creating.ts";

const name = text("the branch's name", "name");

export const createBranch = operation({
  name: "branch create",
  about: "try another chapter or arc, beside the book",
  actor: "author",
  effect: "book",
  mainLineOnly: true,
  input: {
    name,
    atChapter: whole("the first chapter to write again (default: the one being written)").optional(),
    note: text("what it should do differently").optional(),
  },
  run: creating.createBranch,
});

export const branches = operation({
  name: "branch list",
  about: "the book's branches, and what each has cost",
  actor: "author",
  effect: "none",
  input: {},
  run: lines.listBranches,
});

export const compareBranch = operation({
  name: "branch diff",
  about: "a branch's chapters beside the book's",
  actor: "author",
  effect: "none",
  input: { name },
  run: (book, input) => comparing.compareBranch(book, input.name),
});

export const adoptBranch = operation({
  name: "branch adopt",
  about: "put a branch's chapters in the place of the book's, and keep the later ones",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: {
    name,
    through: whole("its last chapter to take (default: all that it has finished)").optional(),
    force: flag("change released chapters too"),
  },
  preview: (book, input, { worker }) => adopting.adoptionImpact(book, input, worker),
  basis: (book, input, impact) => [
    impactBasis(book, input, impact),
    lines.onBranch(book, input.name).view.manuscript.head(),
  ],
  run: adopting.adoptBranch,
});

export const dropBranch = operation({
  name: "branch drop",
  about: "give a branch up",
  actor: "author",
  effect: "book",
  mainLineOnly: true,
  input: { name },
  run: (book, input) => lines.dropBranch(book, input.name),
});

export const writeOnBranch = operation({
  name: "write-on-branch",
  about: "write a branch's next chapter and no more, so that it can be read before more is paid for",
  actor: "author",
  effect: "book",
  callsModels: true,
  input: { name },
  preview(book, input, { worker }) {
    const line = lines.onBranch(book, input.name);
    const { calls, usd } = forecast(line, {}, worker);
    const { planned, accepted } = status(line).scenes;
    const share = Math.min(1, line.view.book.settings().chapterScenes / Math.max(1, planned - accepted));
    return { cost: { calls: calls * share, usd: usd && usd * share } };
  },
  async run(book, input, { worker }) {
    const line = lines.onBranch(book, input.name);
    const chapter = line.view.manuscript.completeChapters() + 1;
    await run(line, { untilIdle: true, throughChapter: chapter }, worker);
    const { waiting, chapters } = status(line);
    return {
      chapter,
      heldUp: chapters.complete >= chapter ? null : (waiting[0]?.reason ?? "The plan ends before it."),
    };
  },
});
