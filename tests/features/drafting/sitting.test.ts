import { describe, expect, test } from "vitest";
import { act } from "../../../src/engine/act.ts";
import { tick } from "../../../src/engine/tick.ts";
import { workerFor } from "../../../src/engine/worker.ts";
import { edit, prompts as shownPrompts, verifyBook, why } from "../../../src/index.ts";
import { STANDING } from "../../../src/story/standing.ts";
import { newBook, runBook, scripted } from "../../support/books.ts";
import { amend, answering, castOf, section, slot, story, TRUTH } from "../ledger/story.ts";

const settings = { chapterScenes: 4, scenesPerCall: 4, growthChapters: 3 };
const chapter = (options) => story({ scenes: 4, ...options, settings: { ...settings, ...options?.settings } });

const WRITING = ["drafter", "extractor", "auditor", "repair", "summary"];
/** The steps that were asked for, after planning, without the summary of the arc. */
const stepsOf = (sent) =>
  sent
    .filter(({ role, name }) => WRITING.includes(role) && !name.includes("summary-arc"))
    .map(({ name }) => name.replace(/^\w+-(scene-\d+|summary)\S*?-\w{6}-/, "$1 "));
const isTogether = ({ name }) => /examine(-\d)?$/.test(name);
const forScene = (list, scene, change) => list.map((each) => (each.scene === scene ? change(each) : each));
const textsOf = ({ view }) => view.manuscript.scenes(1, 4).map(({ text }) => text);

test("a chapter in one viewpoint takes two calls, and each scene has its own text, facts and decision", async () => {
  const { book, sent, prompts } = await chapter();
  expect(stepsOf(sent)).toEqual(["scene-1 draft-scenes", "scene-1 examine"]);
  expect(new Set(textsOf(book)).size).toBe(4);
  for (const scene of [1, 2, 3, 4]) {
    const { text, evidence, decision, prompt, cost, calls } = why(book, scene);
    expect(text).not.toContain("===");
    expect(evidence.filter(({ predicate }) => predicate === "holds")).toHaveLength(1);
    expect(decision.verdict).toBe("accept");
    expect(prompts("drafter")[0]).toContain(prompt.user);
    expect(cost.calls).toBe(scene === 1 ? 2 : 0);
    expect(calls.map(({ sharedWith }) => sharedWith)).toEqual(scene === 1 ? [null, null] : [1, 1]);
  }
  expect((await shownPrompts(book, { scene: 3 })).map(({ role }) => role)).toEqual(["drafter", "auditor"]);
  expect(book.view.summaries.between("chapter", 1, 1)[0].stages).not.toEqual([]);
  expect(verifyBook(book).damage).toEqual([]);
});

describe("a writer is shown nothing before its time", () => {
  test("a change of viewpoint begins another call, which has only what the new one knows", async () => {
    const { sent, prompts } = await chapter({
      facts: ({ lead }) => [slot(lead.id, "holds", "purse", "nine florins", { knownTo: [lead.id] })],
      contracts({ lead, friend }) {
        const theirs = { viewpoint: friend.id, cast: [lead.id] };
        return { 3: theirs, 4: theirs };
      },
    });
    expect(stepsOf(sent).filter((step) => step.includes("draft"))).toEqual([
      "scene-1 draft-scenes",
      "scene-3 draft-scenes",
    ]);
    expect(prompts("drafter").map((prompt) => prompt.includes("nine florins"))).toEqual([true, false]);
  });

  test("so does a scene that reveals a secret", async () => {
    const { book, sent, prompts } = await chapter({ contracts: ({ secret }) => ({ 3: { reveals: [secret.id] } }) });
    expect(prompts("drafter").map((prompt) => prompt.includes(TRUTH))).toEqual([false, true]);
    expect(section(prompts("drafter")[1], "chapter-so-far")).toContain(textsOf(book)[0]);
    expect(stepsOf(sent)).toEqual(["scene-1 draft-scenes", "scene-1 draft-scenes-1", "scene-1 examine"]);
    expect(why(book, 4).prompt.user).toContain(TRUTH);
    expect(why(book, 2).prompt.user).not.toContain(TRUTH);
  });

  test("so does a scene that tells its viewpoint a fact", async () => {
    const { prompts } = await chapter({
      facts: ({ rival }) => [slot(rival.id, "detail", "spare-key", "under the mat", { knownTo: [rival.id] })],
      contracts: () => ({ 2: { learns: ["Where the spare key is kept"] } }),
    });
    expect(prompts("drafter").map((prompt) => prompt.includes("under the mat"))).toEqual([false, true]);
  });

  test("a repair is not told a hidden fact that was shown for another scene's sake", async () => {
    const hidden = "buried beneath the ninth willow";
    const { prompts } = await chapter({
      facts: ({ friend }) => [slot(friend.id, "detail", "hoard", hidden, { knownTo: [friend.id] })],
      contracts: ({ friend }) => ({ 4: { cast: [friend.id] } }),
      drafter: ({ reply, friend }) =>
        reply.replace(/^.*(?==== Scene 4)/s, (early) => early.replaceAll(friend.name, "Someone")),
      auditor({ reply, name }) {
        const fail = { verdict: "FAIL", quote: "came to", note: `It is ${hidden}.` };
        if (name.endsWith("examine"))
          return {
            ...reply,
            audits: forScene(reply.audits, 1, (each) => ({ scene: 1, ...answering(each, "canon", fail) })),
          };
      },
    });
    expect(prompts("auditor")[0]).toContain(hidden);
    expect(prompts("repair")[0]).not.toContain(hidden);
  });
});

describe("a fault", () => {
  const violet = ({ reply }) => reply.replace(/(=== Scene 2 ===.*?eyes were )\w+/s, "$1violet");

  test("is repaired in its own scene, and the later ones are audited again but not drafted or read again", async () => {
    const { book, sent, prompts } = await chapter({ drafter: violet });
    expect(stepsOf(sent)).toEqual([
      ...["scene-1 draft-scenes", "scene-1 examine"],
      ...["scene-2 repair-1", "scene-2 examine-1", "summary summary"],
    ]);
    expect(textsOf(book).join()).not.toContain("violet");
    const task = section(prompts("auditor")[1], "task");
    expect(task).toContain("scenes: 2, 3, 4.");
    expect(task.match(/Take down scene \d/g)).toEqual(["Take down scene 2"]);
    expect(why(book, 4).evidence).not.toEqual([]);
  });

  test("in a later scene outlasts the repair of an earlier one, though a second audit would have missed it", async () => {
    const { book, prompts } = await chapter({
      drafter: (call) => violet(call).replace("=== Scene 4 ===", "It was Mr Dunnock's post.\n\n=== Scene 4 ==="),
      auditor({ name, reply }) {
        if (!name.endsWith("examine")) return undefined;
        const fault = { id: "canon", note: "It was not.", verdict: "FAIL", quote: "Mr Dunnock's post", fact: "" };
        return { ...reply, audits: forScene(reply.audits, 3, (each) => ({ ...each, checks: [fault] })) };
      },
    });
    expect(prompts("repair").map((prompt) => prompt.includes("It was not."))).toEqual([false, true]);
    const audited = prompts("auditor").flatMap(
      (prompt) => /scenes: ([\d, ]+)/.exec(section(prompt, "task"))?.[1] ?? [],
    );
    expect(audited).toEqual(["1, 2, 3, 4", "2", "3, 4"]);
    expect(book.view.manuscript.accepted()).toBe(4);
  });

  test("that needs a fresh take has the scenes after it drafted again", async () => {
    const { book, sent } = await chapter({
      drafter: (call) => (call.scene === 1 ? `${violet(call)}\n\nThe old ending.` : undefined),
      repair: () => ({ reason: "No.", action: "retake", patches: [] }),
    });
    expect(stepsOf(sent).filter((step) => step.includes("draft"))).toEqual([
      ...["scene-1 draft-scenes", "scene-2 draft", "scene-3 draft-scenes"],
    ]);
    expect(textsOf(book)[3]).not.toContain("The old ending.");
  });
});

describe("what a reply lacks is asked for alone", () => {
  const examining = (change) => chapter({ auditor: (call) => (isTogether(call) ? change(call.reply) : undefined) });

  test("a check with no verdict is never a pass", async () => {
    const { sent } = await examining((reply) => ({
      ...reply,
      audits: forScene(reply.audits, 3, (each) => ({
        ...each,
        checks: each.checks.filter(({ id }) => id !== "canon"),
      })),
    }));
    expect(stepsOf(sent).slice(2)).toEqual(["scene-3 audit.2"]);
  });

  test("a pass may be an id, or an id and a quote, and a failure outweighs it", async () => {
    const brief = ({ scene, checks }) => ({
      scene,
      checks: scene === 4 ? [{ id: "motive", verdict: "FAIL", quote: "came to", note: "Why?", fact: "" }] : [],
      shown: checks.filter(({ quote }) => quote).map(({ id, quote }) => ({ id, quote })),
      passed: checks.filter(({ quote }) => !quote).map(({ id }) => id),
    });
    const { book, sent } = await examining((reply) => ({ ...reply, audits: reply.audits.map(brief) }));
    expect(stepsOf(sent)).toHaveLength(2);
    const judged = book.view.judgements.findings(1, 4).filter(({ source }) => source === "model");
    expect(judged.map(({ rule }) => rule)).toEqual(["motive"]);
  });

  test("facts that are given as rows, one of them short of a cell", async () => {
    const row = ({ entity, quote }) => [entity, "holds", "lamp", "a brass lamp", "", "passing", "everyone", quote];
    const { book, sent } = await examining((reply) => ({
      ...reply,
      ledgers: forScene(reply.ledgers, 2, ({ facts: [fact], ...rest }) => ({
        ...rest,
        facts: [row(fact), row(fact).slice(1)],
      })),
    }));
    expect(stepsOf(sent)).toHaveLength(2);
    expect(why(book, 2).evidence.filter(({ value }) => value === "a brass lamp")).toHaveLength(1);
  });

  test("a scene that was left out, and a summary that cannot be used", async () => {
    const { sent } = await examining((reply) => ({
      ...reply,
      ledgers: reply.ledgers.slice(0, 3),
      summary: { text: 3 },
    }));
    expect(stepsOf(sent).slice(2)).toEqual(["scene-4 extract", "summary summary.2"]);
  });

  test("a reply that is noise is not bought again for each scene", async () => {
    const { book, sent } = await examining(() => "Sorry!");
    expect(sent.filter(isTogether)).toHaveLength(1);
    expect(book.view.manuscript.accepted()).toBe(4);
  });

  test.each([
    ["has no marks", (reply) => reply.replace(/^===.*$/gm, ""), ["scene-1 draft", "scene-2 draft-scenes"]],
    ["stops early", (reply) => reply.split("=== Scene 3")[0], ["scene-3 draft-scenes"]],
    ["lacks its first mark", (reply) => reply.replace("=== Scene 1 ===", ""), []],
    ["has its marks in bold", (reply) => `Here are the scenes:\n\n${reply.replace(/^===.*$/gm, "**$&**")}`, []],
  ])("a draft that %s", async (_, change, later) => {
    const { book, sent } = await chapter({
      drafter: ({ reply, name }) => (/scene-1-.*draft-scenes$/.test(name) ? change(reply) : undefined),
    });
    expect(stepsOf(sent).filter((step) => step.includes("draft"))).toEqual(["scene-1 draft-scenes", ...later]);
    expect(textsOf(book).join()).not.toMatch(/===|Here are/);
  });
});

describe("the author's word outranks what is drafted ahead", () => {
  async function afterOneScene() {
    const book = newBook({ settings });
    const planner = ({ reply }) => ({
      ...reply,
      scenes: reply.scenes.map((each) => ({ ...each, viewpoint: castOf(book).lead.id, cast: [], shows: [] })),
    });
    const model = scripted({ planner });
    while (book.view.manuscript.accepted() < 1) await tick(workerFor(book, model));
    return { book, model };
  }

  test.each([
    ["nothing", () => {}, 1],
    ["an edit", (book) => edit(book, { scene: 1, text: `${book.view.manuscript.scene(1).text} It rained.` }), 2],
    ["a fact", (book) => amend(book, 1, [slot(castOf(book).lead.id, "age", "", "90")]), 2],
    ["an instruction", (book) => act(book, () => [STANDING.write("drafter", 0, "Be brief.")]), 2],
  ])("after %s, the chapter is drafted as often as it should be", async (_, change, drafts) => {
    const { book, model } = await afterOneScene();
    change(book);
    await runBook(book, model);
    expect(model.prompts("drafter")).toHaveLength(drafts);
    expect(book.view.manuscript.accepted()).toBe(4);
  });
});

test("a small window works a scene at a time", async () => {
  const model = scripted({}, { contextTokens: 32_000 });
  await runBook(newBook({ settings }), model);
  expect(["drafter", "extractor", "auditor"].map((role) => model.prompts(role).length)).toEqual([4, 4, 4]);
});

test("a role with a model of its own is asked for its own part", async () => {
  const [main, cheap] = [scripted(), scripted({}, { model: "cheap" })];
  await runBook(newBook({ settings }), { routes: (role) => (role === "extractor" ? cheap : main).routes(role) });
  expect(cheap.sent).toHaveLength(4);
  expect(main.prompts("auditor").join()).not.toContain("continuity ledger");
});

test("a game's totals run on from scene to scene, and its boxes are printed from them", async () => {
  const { book, sent } = await chapter({ tags: ["LitRPG"] });
  expect(stepsOf(sent)).toEqual(["scene-1 draft-scenes", "scene-1 examine"]);
  let copper = 1400;
  for (const text of textsOf(book)) {
    const [, earned, paid] = /earned (\d+) silver.*paid (\d+) copper/.exec(text).map(Number);
    copper += 100 * earned - paid;
    expect(text).toContain(`Coins: ${Math.floor(copper / 100)} silver`);
  }
});

test("the world grows every third chapter, at an arc's end, and when a want is outgrown", async () => {
  const { prompts } = await story({
    scenes: 8,
    settings: { ...settings, chapterScenes: 1, arcChapters: 8 },
    auditor: ({ reply, scene, lead }) =>
      scene === 4 ? { ...reply, summary: { ...reply.summary, outgrown: [lead.id] } } : undefined,
  });
  expect(prompts("growth").map((prompt) => /Chapter (\d) is finished/.exec(prompt)[1])).toEqual(["3", "4", "7", "8"]);
  expect(prompts("growth")[0].match(/<summary id="[^"]+"/g)).toHaveLength(2);
});
