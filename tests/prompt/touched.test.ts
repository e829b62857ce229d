import { expect, test } from "vitest";
import { act } from "../../src/engine/act.ts";
import { verifyBook } from "../../src/features/book/backup.ts";
import { joined } from "../../src/models/port.ts";
import { nameFor } from "../../src/models/rehearsal/filler.ts";
import { indexParts } from "../../src/prompt/serial-index.ts";
import { touchedBy } from "../../src/prompt/touched.ts";
import { builtIn, claim } from "../../src/story/ledger.ts";
import { amend, answering, entity, extracted, section, slot, story } from "../features/ledger/story.ts";
import { newBook, runBook, scripted } from "../support/books.ts";
import { numbered, setScenes } from "../support/scenes.ts";

const rule = (id, text) => ({ kind: "rule", body: { id: `rule-${id}`, text, cost: "A fine." } });
const secret = (id, truth) => ({ kind: "secret", body: { id, truth, surface: "Nothing shows.", about: [] } });
const predicate = (id, meaning, rest) => ({ kind: "predicate", body: { ...builtIn(id, meaning), ...rest } });

/** Some definitions, with seventy of their kind before them and seventy after. */
function buried(middle, make) {
  const others = (from) => Array.from({ length: 70 }, (_, i) => make(nameFor(9000 + from + i).toLowerCase()));
  return [...others(0), ...middle, ...others(70)];
}

const SALT = rule("brine-law", "Salt may never cross running water after sunset.");
const HERON = rule("grey-watcher", "Nobody lies while a heron is near.");
const RULES = buried([SALT, HERON], (name) => rule(name, `Traders from ${name} pay double.`));

/** A story whose ledger has these from the start. */
const storyWith = (definitions, claims, scripts) => story({ scenes: 1, facts: () => claims, definitions, ...scripts });

test("a rule is touched by its name, by its id or by what it says, but not by words scattered over a scene", () => {
  const book = newBook();
  amend(book, 1, [], [...RULES, rule("夜禁", "日落之后不得渡河。")]);
  const found = (text, listed, before = 2) =>
    touchedBy(book.view, before, [text], listed)
      .definitions("rule", 5)
      .map(({ id }) => id);
  const gap = " They waited on the landing for a long while, and talked of nothing much.".repeat(4);
  expect(found("She quoted the brine law.")).toEqual([SALT.body.id]);
  expect(found("He crossed with the salt.")).toEqual([SALT.body.id]);
  expect(found("He crossed with the salt.", [HERON.body.id])).toEqual([HERON.body.id, SALT.body.id]);
  expect(found("他在日落之后渡河。")).toEqual(["rule-夜禁"]);
  expect(found(`He crossed.${gap} Salt was dear.`)).toEqual([]);
  expect(found("She quoted the brine law.", [], 1)).toEqual([]);
});

test("a fact that the draft names is not crowded out by the contract's loose words", () => {
  const book = newBook();
  const things = "lamp key map coat bell oar jar rope knife".split(" ");
  const topics = ["mothers-ring", ...things.map((thing) => `spare-${thing}`)];
  amend(
    book,
    1,
    topics.map((topic) => slot("ilse", "detail", topic, "lost")),
  );
  const cued = touchedBy(book.view, 2, [things.join(", "), "She wore her mother's ring."]).slots("ilse");
  expect(cued.map(({ object }) => object)).toContain("mothers-ring");
});

test("a rule from the middle of 140 reaches the drafter whose contract lists it, and the audit of a draft that breaks it", async () => {
  const { prompts, book } = await storyWith(RULES, [], {
    contracts: () => ({ 1: { involves: [HERON.body.id] } }),
    drafter: ({ reply }) => `${reply}\n\nThey carried the salt over the water at midnight.`,
  });
  const [drafter, auditor] = ["drafter", "auditor"].map((role) => section(prompts(role)[0], "rules"));
  expect(drafter).toContain(HERON.body.text);
  expect(drafter).not.toContain(SALT.body.text);
  expect(auditor).toContain(SALT.body.text);
  expect(auditor.split("\n").length).toBeLessThan(25);
  expect(verifyBook(book).damage).toEqual([]);
});

test("a secret told long ago is still kept from a viewpoint that never learned it, and is in the audit of a draft that uses it", async () => {
  const truth = "The miller drowned his brother under the sluice.";
  const secrets = buried([secret("secret-mill", truth)], (name) =>
    secret(`secret-${name}`, `${name} cheats at cards.`),
  );
  const { prompts } = await story({
    scenes: 1,
    definitions: secrets,
    facts: ({ rival }) => [
      ...secrets.map(({ body }) => claim(body.id, "reader", "knows")),
      slot(rival.id, "detail", "gossip", `Plenty. ${truth}`),
    ],
    drafter: ({ reply }) => `${reply}\n\nShe thought of the brother drowned at the sluice.`,
  });
  expect(prompts("drafter")[0]).toContain("detail gossip");
  expect(prompts("drafter")[0]).not.toContain("sluice");
  expect(section(prompts("auditor")[0], "secret")).toContain(truth);
});

test("a predicate from the middle of 140 is offered to the extractor, and its bounds still hold", async () => {
  const luck = predicate("luck", "fortune left to spend", { type: "number", max: 9 });
  const line = "Her luck stood at twelve.";
  const { prompts, book } = await storyWith(
    buried([luck], (name) => predicate(name, "a count")),
    [],
    {
      drafter: ({ reply }) => `${reply}\n\n${line}`,
      extractor: ({ reply, lead }) => ({ ...reply, facts: [extracted(lead.id, "luck", "", "12", line)] }),
    },
  );
  expect(section(prompts("extractor")[0], "predicates")).toContain("luck (number)");
  expect(book.view.judgements.decisions(1)[0].findings).toContainEqual(expect.objectContaining({ rule: "bounds" }));
});

test("the auditor is shown an earlier passage that the extractor made nothing of, and the repair is not told what it hid", async () => {
  const lines = {
    1: "The queen kept eleven pastry cooks at the summer palace, and the youngest was a spy for the admiral.",
    4: "All nine of the queen's pastry cooks had come from the summer palace.",
  };
  // Filler shares most of its words with other filler, so it is kept out of the passage that holds the line.
  const apart = "Trumpets blared, pennants snapped, heralds bellowed, stallions reared, courtiers jostled, ".repeat(2);
  const hidden = "a spy for the admiral";
  const { prompts } = await story({
    scenes: 4,
    drafter: ({ reply, scene }) => `${lines[scene] ?? ""}${scene === 4 ? ` ${apart}and so on.` : ""}\n\n${reply}`,
    extractor: ({ reply, scene, rival }) =>
      scene === 1
        ? { ...reply, facts: [extracted(rival.id, "detail", "agent", hidden, hidden, { knownTo: [rival.id] })] }
        : undefined,
    contracts: ({ friend }) => ({ 4: { cast: [friend.id] } }),
    auditor: ({ reply, scene, name }) =>
      scene === 4 && name.endsWith("audit")
        ? answering(reply, "canon", { verdict: "FAIL", quote: lines[4], note: `One of eleven is ${hidden}.` })
        : undefined,
  });
  expect(section(prompts("auditor")[3], "earlier-passage")).toContain(lines[1]);
  expect(prompts("repair")).toHaveLength(1);
  expect(prompts("repair")[0]).not.toContain(hidden);
});

test("a passage is found where two common words meet, however many later scenes use each alone", () => {
  const alone = Array.from({ length: 80 }, (_, i) => (i % 2 ? "The queen slept." : "The cooks quarrelled."));
  const { view } = setScenes(newBook(), numbered(["It rained.", "The queen kept eleven cooks.", ...alone]));
  const found = (before) => touchedBy(view, before, ["The queen's cooks came."]).passages({ before, limit: 5 });
  expect(found(83)).toEqual([{ scene: 2, text: "The queen kept eleven cooks." }]);
  expect(found(2)).toEqual([]);
});

test("a long serial's planners get an index of all of it, and whatever their scout looks up", async () => {
  const book = newBook({ scenes: 13, settings: { sceneWords: 100, chapterScenes: 1, arcChapters: 4 } });
  const ferryman = entity("osk", "character", "Osk");
  ferryman.body.description = "A boatman who lost his terrier.";
  const crowd = (chapter) => Array.from({ length: 8 }, (_, i) => entity(`extra-${chapter}-${i}`, "character"));
  const model = scripted({
    growth({ reply }) {
      const chapter = book.view.manuscript.accepted();
      const delta = {
        definitions: [...crowd(chapter), ...(chapter === 3 ? [ferryman] : [])],
        claims: chapter === 3 ? [slot("osk", "look", "scar", "across the chin")] : [],
      };
      act(book, () => [{ type: "ledger.amended", scene: chapter, delta, reason: "A test." }]);
      return reply;
    },
    drafter: ({ reply }) =>
      book.view.manuscript.accepted() === 1 ? `The otter bit the bishop on the towpath.\n\n${reply}` : reply,
    planner({ reply }) {
      if (book.view.manuscript.accepted() !== 12) return undefined;
      const [scene] = reply.scenes;
      const viewpoint = book.view.plan.chapter(2).contracts[0].viewpoint;
      return {
        ...reply,
        scenes: [{ ...scene, viewpoint, beats: ["The otter that bit the bishop is back on the towpath."] }],
      };
    },
    scout: ({ prompt }) =>
      prompt.includes("No more stretches")
        ? { searches: ["boatman with a terrier", "otter bishop"], open: [] }
        : { searches: [], open: [{ first: 2, last: 999 }] },
  });
  await runBook(book, model);

  const [early, late] = model.prompts("planner").slice(10);
  expect(early).not.toMatch(/<index|across the chin/);
  for (const prompt of [late, model.prompts("director").at(-1)]) {
    expect(section(prompt, "index")).toMatch(/^- chapter 3, .*Entered: .*osk/m);
    expect(section(prompt, "character")).toContain("across the chin");
    expect(prompt).toContain('<earlier-chapter id="2">');
  }
  expect(late).toContain('<index id="chapters 2 to 11">');
  expect(section(model.prompts("drafter")[12], "earlier-scenes")).toContain("Scene 2: ");

  const shown = [0, 1, 2, 3].map((turn) => joined(indexParts(book.view, { first: 1, last: 12, rows: 3, turn }, 1)));
  expect(shown[0].match(/^- /gm)).toHaveLength(3);
  expect(new Set(shown.join().match(/such as chapter \d+/g)).size).toBe(12);
});
