import { flag, text, whole } from "../../../engine/input.ts";
import { operation } from "../../../engine/operation.ts";
import { predicatesAt } from "../../../prompt/ledger.ts";
import * as entities from "../state.ts";
import * as threads from "../threads.ts";

const scene = whole("at the entry of this scene, instead of now").optional();
const entityQuery = {
  scene,
  entity: text("only the character or thing of this name, in full", "name").optional(),
  pov: text("only what this character knows", "name").optional(),
  limit: whole("how many at most (default: 40)", 1, 100_000).optional(),
};
const agentInput = { limit: whole("how many at most", 1, 200).default(12) };
const threadQuery = {
  scene,
  closed: whole("how many closed ones to add, latest first (default: 20)", 0, 100_000).optional(),
};

export const state = operation({
  name: "state",
  about: "the people, places and things of the world, with the quote behind each fact",
  actor: "reader",
  effect: "none",
  input: { ...entityQuery, offset: whole("stop this many characters into the scene's text", 0).optional() },
  agentInput,
  run: entities.state,
});

export const characters = operation({
  name: "characters",
  about: "the cast: wants, fears, stages and facts",
  actor: "reader",
  effect: "none",
  input: entityQuery,
  agentInput,
  run: (book, input) => entities.characters(book, input),
});

export const roll = operation({
  name: "roll",
  about: "a stretch of all the places and things, or of all the people",
  actor: "author",
  effect: "none",
  input: {
    scene,
    pov: entityQuery.pov,
    people: flag("the characters"),
    name: text("only those with these words in a name").optional(),
    from: whole("the first to show").default(1),
    limit: whole("how many at most", 1, 200).default(24),
  },
  run: entities.roll,
});

export const predicates = operation({
  name: "predicates",
  about: "the kinds of fact that this world has",
  actor: "author",
  effect: "none",
  input: {},
  run: ({ view }) => predicatesAt(view, entities.entryOf(view, {})),
});

export const people = operation({
  name: "people",
  about: "the ids and names of the characters, the most current first",
  actor: "author",
  effect: "none",
  input: { scene, limit: whole("how many at most").default(300) },
  run({ view }, input) {
    const before = entities.entryOf(view, input);
    return entities.current(view, before, input.limit, "character").map(({ id, name }) => ({ id, name }));
  },
});

export const promises = operation({
  name: "promises",
  about: "what the story owes its reader, and what it has paid",
  actor: "reader",
  effect: "none",
  input: threadQuery,
  run: threads.promises,
});

export const secrets = operation({
  name: "secrets",
  about: "who knows what, and how near the reader is",
  actor: "reader",
  effect: "none",
  input: { ...threadQuery, twists: flag("only the turns that the text has earned") },
  run: threads.secrets,
});

const limit = whole("how many at most").default(30);

export const mainCast = operation({
  name: "main-cast",
  about: "the ids and names of the main characters",
  actor: "reader",
  effect: "none",
  input: { limit },
  run: ({ view }, input) =>
    view.ledger.mainCast(Number.MAX_SAFE_INTEGER, input.limit).map(({ id, name }) => ({ id, name })),
});

export const rules = operation({
  name: "rules",
  about: "the rules of the world, each with its cost",
  actor: "reader",
  effect: "none",
  input: { scene, limit },
  run: ({ view }, input) => view.ledger.definitions("rule", entities.entryOf(view, input), input.limit),
});
