import { flag, oneOf, text, texts } from "../../../engine/input.ts";
import { operation } from "../../../engine/operation.ts";
import * as approvals from "../approvals.ts";
import * as proposals from "../proposals.ts";

const hash = text("the hash of what you were shown", "hash");

export const awaiting = operation({
  name: "awaiting",
  about: "what is waiting for the author's approval, and their verdicts on the book",
  actor: "reader",
  effect: "none",
  input: {},
  run: (book) => ({
    waiting: proposals.awaiting(book),
    head: book.view.manuscript.head(),
    verdicts: approvals.verdicts(book),
  }),
});

export const showProposal = operation({
  name: "show-proposal",
  about: "a proposal or a parked take, with all that an approval would let in",
  actor: "author",
  effect: "none",
  input: { hash },
  run: (book, input) => approvals.requireAwaiting(book, input.hash),
});

export const proposalGrounds = operation({
  name: "proposal-grounds",
  about: "the reasons that a proposal gives, and the claims that it would retract",
  actor: "author",
  effect: "none",
  input: { hash },
  run: (book, input) => proposals.groundsOf(book, input.hash),
});

export const approve = operation({
  name: "approve",
  about: "accept a proposal or a parked take",
  actor: "author",
  effect: "library",
  input: {
    hash,
    note: text("why").optional(),
    without: texts("refuse these of its facts or definitions, with what rests on them", "fact").optional(),
    proseOnly: flag("accept a scene's text, and decide on its facts afterwards"),
  },
  preview: (book, input) => approvals.requireAwaiting(book, input.hash),
  basis: (_book, _input, { deferred: _, ...shown }) => shown,
  run: (book, { hash, ...options }) => approvals.approve(book, hash, options),
});

export const reject = operation({
  name: "reject",
  about: "turn down a proposal or a parked take",
  actor: "author",
  effect: "library",
  input: { hash, note: text("what the next attempt should know").optional() },
  run: (book, input) => approvals.reject(book, input.hash, input.note),
});

export const defer = operation({
  name: "defer",
  about: "leave a proposal waiting, with a note",
  actor: "author",
  effect: "book",
  input: { hash, note: text("what it waits for").optional() },
  run: (book, input) => approvals.defer(book, input.hash, input.note),
});

export const judgeBook = operation({
  name: "judge-book",
  about: "record your verdict on the whole book, by its head",
  actor: "author",
  effect: "book",
  input: {
    hash,
    verdict: oneOf("your word on it", ["approved", "rejected", "deferred"], "verdict"),
    note: text("why").optional(),
  },
  run: (book, input) => approvals.judgeBook(book, input.hash, input.verdict, input.note),
});
