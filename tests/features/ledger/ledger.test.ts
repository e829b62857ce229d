import { join } from "node:path";
import { expect, test } from "vitest";
import { measureRecall } from "../../../research/recall/recall.ts";
import { act } from "../../../src/engine/act.ts";
import { verifyBook } from "../../../src/features/book/backup.ts";
import { questionsAbout } from "../../../src/features/ledger/questions.ts";
import { characters, state } from "../../../src/features/ledger/state.ts";
import { promises, secrets } from "../../../src/features/ledger/threads.ts";
import { entityPart, recall } from "../../../src/prompt/sheet.ts";
import { touchedBy } from "../../../src/prompt/touched.ts";
import { newBook, tempFolder } from "../../support/books.ts";
import { layOut } from "../../support/scenes.ts";
import { amend, entity, extracted, section, slot, story } from "./story.ts";

function sheetOf({ view }, id, before, text = "") {
  const [recalled] = recall(view, touchedBy(view, before, [text]), [view.ledger.definition("entity", id, before)]);
  return entityPart(recalled, { lines: 20, reason: "", need: "core" }).text;
}

/** Gives a character a new slot in each of sixty scenes. */
const busy = (id, predicate) =>
  Array.from({ length: 60 }, (_, i) => ({
    type: "ledger.amended",
    scene: i + 1,
    delta: { definitions: [], claims: [slot(id, predicate, `errand-${i}`, "done"), slot(id, "look", "eyes", "grey")] },
    reason: "A test.",
  }));

test("an old fact comes back when a text touches on it, in English or Chinese, however much has happened since", () => {
  const book = newBook();
  amend(book, 0, [], [entity("kit", "character")]);
  layOut(book, 60);
  act(book, () => busy("kit", "detail"));
  amend(book, 20, [
    slot("kit", "detail", "mothers-ring", "buried"),
    slot("kit", "detail", "玉佩", "碎了"),
    slot("kit", "look", "scar", "chin"),
  ]);
  expect(sheetOf(book, "kit", 61, "One more errand.")).not.toMatch(/buried|碎了/);
  expect(sheetOf(book, "kit", 61)).toContain("look scar: chin");
  expect(sheetOf(book, "kit", 61, "She thought of the rings.")).toContain("mothers-ring: buried");
  expect(sheetOf(book, "kit", 61, "他想起了那块玉佩。")).toContain("碎了");
  expect(sheetOf(book, "kit", 20, "Her mother’s ring.")).not.toContain("buried");
});

test("a text names an entity by its whole name, with an article or a possessive too", () => {
  const book = newBook();
  amend(
    book,
    0,
    [],
    [
      entity("gull", "place", "The Gull"),
      entity("rest", "place", "The Gull's Rest"),
      entity("kit", "character", "Kit Marlow"),
    ],
  );
  expect(book.view.ledger.mentioned("Kit Marlow’s coat was at the Gull.", 1)).toEqual(["gull", "kit"]);
  expect(book.view.ledger.mentioned("The kit was at the Gull’s Rest.", 1)).toEqual(["gull", "rest"]);
  expect(book.view.ledger.resolve("the gull's rest", 1).id).toBe("rest");
});

test("what is superseded or ended is labelled as history, and a flashback never displaces the present", () => {
  const book = newBook();
  amend(
    book,
    0,
    [slot("kit", "age", "", "30"), slot("kit", "holds", "oar", "one")],
    [entity("kit", "character"), entity("oar", "item")],
  );
  expect(sheetOf(book, "oar", 1)).toContain("kit holds oar: one");
  amend(book, 1, [slot("kit", "age", "", "31"), slot("kit", "holds", "oar", "sunk", { ended: true })]);
  amend(book, 2, [slot("kit", "age", "", "9", { flashback: true })]);
  expect(sheetOf(book, "kit", 3)).toContain("age: 31 (history: until scene 1, 30)");
  expect(sheetOf(book, "kit", 3)).toContain("holds oar: sunk (history: no longer so since scene 1)");
  const [kit] = state(
    { ...book, view: { ...book.view, manuscript: { accepted: () => 2 } } },
    { entity: "kit" },
  ).entities;
  expect(kit.claims.map(({ value }) => value)).toEqual(["31"]);
  expect(kit.history.map(({ value }) => value)).toEqual(["30", "sunk", "one"]);
});

test("a scene's questions go by value, and notice an old fact that is added where its text touches", async () => {
  const { book, lead } = await story({ drafter: ({ reply }) => `${reply}\n\nThe heron was late.` });
  const question = `about:${lead.id}`;
  const asked = () => questionsAbout(book.view, 2, [lead.id])[question];
  expect(asked()).toBe(book.view.judgements.questions(2)[question]);
  const errands = (from) => Array.from({ length: 20 }, (_, i) => slot(lead.id, "detail", `a-${from + i}`, "done"));
  amend(book, 0, errands(10));
  amend(book, 1, [
    slot(lead.id, "detail", "a-heron", "tame"),
    ...errands(30).map((each) => ({ ...each, object: `z${each.object}` })),
  ]);
  const before = asked();
  amend(book, 1, [book.view.ledger.slot(lead.id, "look", "eyes", 2)]);
  expect(asked()).toBe(before);
  amend(book, 0, [slot(lead.id, "detail", "heron", "shot"), ...errands(50)]);
  expect(asked()).not.toBe(before);
  expect(verifyBook(book).damage).toEqual([]);
});

test("state shows a scene's entry with quotes, as a viewpoint knows it, or as far as a caller has read", async () => {
  const [first, second] = ["Her wrist was sprained.", "Her wrist was broken."];
  const { book, lead, rival } = await story({
    drafter: ({ reply, scene }) => (scene === 1 ? `${first}\n\n${reply}\n\n${second}` : reply),
    extractor: ({ reply, lead }) => ({
      ...reply,
      facts: [
        extracted(lead.id, "condition", "wrist", "broken", second, { knownTo: [lead.id] }),
        extracted(lead.id, "condition", "wrist", "sprained", first),
      ],
    }),
  });
  const wrist = (query) =>
    state(book, { ...query, entity: lead.name }).entities[0].claims.find(({ object }) => object === "wrist");
  expect(wrist({ scene: 1 })).toBeUndefined();
  expect(wrist({ scene: 1, offset: first.length - 3 })).toBeUndefined();
  expect(wrist({ scene: 1, offset: first.length })).toMatchObject({ value: "sprained" });
  expect(wrist({ scene: 2 })).toMatchObject({ value: "broken", scene: 1, quote: "Her wrist was broken" });
  expect(wrist({ scene: 2, pov: rival.name })).toMatchObject({ value: "sprained" });
  expect(characters(book).characters.find(({ id }) => id === lead.id).stage.stage).toBe("conviction");
  expect(characters(book, { limit: 1 })).toMatchObject({ more: true, characters: [{ kind: "character" }] });
  expect(() => state(book, { scene: 4 })).toThrow("from 1 to 3");
  expect(() => state(book, { pov: "Nobody" })).toThrow('"Nobody"');
});

test("a promise is planted, advanced, due, overdue as a finding, and resolved with both its quotes", async () => {
  const move = (prompt, move, quote) => [{ id: /promise-1-\w+/.exec(prompt)[0], move, how: "The miller.", quote }];
  const { book } = await story({
    scenes: 7,
    settings: { arcChapters: 3 },
    extractor: ({ reply, prompt, scene }) => ({
      ...reply,
      opened: scene === 1 ? reply.opened : [],
      promises: scene === 2 ? move(prompt, "advanced", "came to") : scene === 7 ? reply.promises : [],
    }),
  });
  const at = (scene) => promises(book, { scene })[0];
  expect([2, 3, 5, 7, 8].map((scene) => at(scene).state)).toEqual(["planted", "active", "due", "due", "resolved"]);
  expect([5, 7].map((scene) => at(scene).overdue)).toEqual([false, true]);
  expect(book.view.judgements.findings(1, 7).filter(({ rule }) => rule === "overdue-promise")).toMatchObject([
    { scene: 6, basis: at(8).id },
  ]);
  expect(at(8)).toMatchObject({
    opening: { scene: 1, quote: expect.stringContaining("The question remained") },
    payoff: { scene: 7, quote: expect.stringContaining("there was an answer") },
  });
});

test("a promise that is paid twice keeps its first payoff, and costs no second call", async () => {
  let id = "";
  const { book, prompts } = await story({
    scenes: 3,
    extractor: ({ reply, prompt, scene }) => {
      id ||= /promise-1-\w+/.exec(prompt)?.[0] ?? "";
      const paid = [{ id, move: "paid", how: "The miller.", quote: "came to" }];
      return { ...reply, opened: scene === 1 ? reply.opened : [], promises: scene > 1 ? paid : [] };
    },
  });
  expect(promises(book)).toMatchObject([{ id, payoff: { scene: 2 } }]);
  expect(prompts("extractor")).toHaveLength(3);
});

test("a secret is a twist, for the director and the planner too, once two scenes have shown it", async () => {
  const { book, prompts, secret } = await story({
    scenes: 3,
    settings: { arcChapters: 1 },
    contracts: ({ secret }) => ({ 1: { shows: [secret.id] }, 2: { shows: [secret.id] }, 3: { reveals: [secret.id] } }),
  });
  expect([2, 3, 4].map((scene) => secrets(book, { scene, twists: true }).length)).toEqual([0, 1, 0]);
  expect(secrets(book)).toMatchObject([{ reader: "knows", told: { scene: 3 }, shown: [{ scene: 1 }, { scene: 2 }] }]);
  for (const role of ["director", "planner"])
    expect(prompts(role).map((prompt) => section(prompt, "twists").includes(secret.id))).toEqual([false, true]);
});

test("the recall benchmark finds every cued fact in a short book, and no leak", async () => {
  const { byGap, leaks } = await measureRecall(join(tempFolder(), "book.db"), [10], 1);
  expect(byGap).toEqual([{ gap: 10, trials: 5, drafter: 5, auditor: 5, hiddenInAuditor: 5 }]);
  expect(leaks).toBe(0);
});
