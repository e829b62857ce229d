import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { retryNow } from "../../../src/engine/backoff.ts";
import { inbox } from "../../../src/engine/inbox.ts";
import { status } from "../../../src/features/book/status.ts";
import { direct, directives, proposeNote, retireDirective } from "../../../src/features/directing/directives.ts";
import { feedback, preferences, setPreference } from "../../../src/features/directing/learning.ts";
import { proposeFact } from "../../../src/features/ledger/facts.ts";
import { editWorld, worldFile } from "../../../src/features/ledger/world-file.ts";
import { editPlan, planFile } from "../../../src/features/planning/plan-file.ts";
import { planDifferences, replan, revertPlan } from "../../../src/features/planning/plans.ts";
import { release } from "../../../src/features/publishing/release.ts";
import { approve, defer, judgeBook, reject, verdicts } from "../../../src/features/review/approvals.ts";
import { exceptions, resolve } from "../../../src/features/review/exceptions.ts";
import { dismiss, findings, ingest } from "../../../src/features/review/findings.ts";
import { revive } from "../../../src/features/review/parked.ts";
import { awaiting } from "../../../src/features/review/proposals.ts";
import { carried } from "../../../src/features/revising/edited-facts.ts";
import { edit, rewrite } from "../../../src/features/revising/rewrites.ts";
import { claim } from "../../../src/story/ledger.ts";
import { spanEdits } from "../../../src/text/edits.ts";
import { renamer } from "../../../src/text/renamer.ts";
import { newBook, runBook, scripted } from "../../support/books.ts";
import { start } from "../../support/cli.ts";
import { bookAt, expectRefused, expectSound, lead, runTo, textOf } from "../../support/directed-books.ts";

const accepted = ({ view }) => view.manuscript.accepted();
const once = (script) => {
  const left = [script];
  return (call) => left.pop()?.(call);
};

test.each(["constraint", "veto", "note"])(
  "a %s that arrives while a draft is in flight makes it unwanted",
  async (kind) => {
    const book = await bookAt(3);
    const drafter = once(({ reply }) => {
      direct(book, { kind, text: "It snows." });
      return `${reply}\n\nThis draft came too early.`;
    });
    await runTo(book, 4, scripted({ drafter }));
    expect(textOf(book, 4)).not.toContain("too early");
    expect(directives(book)).toMatchObject([{ state: "applied", reached: [4] }]);
  },
);

test("a lock reaches the prompts of its chapters word for word, and a spoiler reaches only the planner", async () => {
  const book = await bookAt(3);
  const text = 'No <b>dragons</b>, "ever".';
  direct(book, { kind: "veto", text, from: 3, through: 3 });
  direct(book, { kind: "constraint", text: "The porter did it.", plannerOnly: true });
  const model = scripted();
  await runTo(book, 7, model);
  const carrying = (role, words) => model.prompts(role).map((prompt) => prompt.includes(words));
  for (const role of ["drafter", "auditor"]) {
    expect(carrying(role, text)).toEqual([false, true, true, false]);
    expect(carrying(role, "The porter did it.")).not.toContain(true);
  }
  expect(carrying("planner", "The porter did it.")).toEqual([true, true, true]);

  retireDirective(book, directives(book)[1].id);
  await runTo(book, 8, model);
  expect(carrying("planner", "The porter did it.").at(-1)).toBe(false);
  expect(directives(book).map(({ reached }) => reached)).toEqual([
    [5, 6],
    [4, 5, 6, 7],
  ]);
});

test("a lock has reached every scene of a sitting, and none that was drafted before it or after its retirement", async () => {
  const book = newBook({ scenes: 12, settings: { scenesPerCall: 4, chapterScenes: 4 } });
  await runTo(book, 4);
  const { id } = direct(book, { kind: "constraint", text: "It snows." });
  await runTo(book, 8);
  retireDirective(book, id);
  await runTo(book, 12);
  expect(directives(book)[0].reached).toEqual([5, 6, 7, 8]);
});

test("a note becomes one plan revision, and reaches the planner but not the drafter", async () => {
  const book = await bookAt(3);
  direct(book, { text: "Let the ferry sink." });
  const model = scripted();
  await runTo(book, 4, model);
  expect(model.sent.slice(0, 3).map(({ role }) => role)).toEqual(["interpreter", "planner", "drafter"]);
  expect(model.prompts("interpreter")[0]).toContain(book.view.summaries.between("chapter", 1, 1)[0].text);
  expect(model.prompts("planner")[0]).toMatch(/<steering>\n.*Let the ferry sink/);
  expect(model.prompts("drafter")[0]).not.toContain("<steering>");
});

const chapters = (...numbers) => numbers.map((number) => ({ number, events: "A flood.", pressure: "hold" }));

test.each([
  [
    "against a lock",
    ({ reply }) => ({ ...reply, locks: reply.locks.map(({ id }) => ({ id, broken: true })) }),
    /against the veto/,
  ],
  [
    "in a veto's own words",
    ({ reply }) => ({ ...reply, chapters: [{ ...chapters(2)[0], events: "Then a duel." }] }),
    /veto/,
  ],
  ["too wide", ({ reply }) => ({ ...reply, chapters: chapters(2, 3, 4, 5) }), /too wide/],
  ["about accepted scenes", ({ reply }) => ({ ...reply, chapters: chapters(1) }), /already accepted/],
])("a change that is %s is refused and surfaced", async (_, interpreter, message) => {
  const book = await bookAt(3);
  direct(book, { kind: "veto", text: "A duel", from: 3 });
  direct(book, { text: "More water." });
  const head = book.view.plan.head();
  await runTo(book, 3, scripted({ interpreter }));
  expect(book.view.plan.head()).toBe(head);
  const [exception] = exceptions(book);
  expect(exception.message).toMatch(message);
  resolve(book, exception.id, "Seen.");
  expect(exceptions(book)).toEqual([]);
});

test("a change made for an older plan is never committed", async () => {
  const book = await bookAt(3);
  direct(book, { text: "More water." });
  const interpreter = once(({ reply }) => {
    editPlan(book, planFile(book).replace(/^cost = .*/m, 'cost = "Everything."'));
    return { ...reply, guidance: "Stale." };
  });
  await runTo(book, 3, scripted({ interpreter }));
  expect(book.view.plan.arc(1).outline.cost).toBe("Everything.");
  expect(book.view.plan.steers()).toMatchObject([{ guidance: "More water." }]);
});

test("a plan can be edited, reissued and restored, and written scenes keep their contracts", async () => {
  const book = await bookAt(3);
  const [head, was, file] = [book.view.plan.head(), book.view.plan.chapter(2), planFile(book)];
  expect(editPlan(book, file)).toEqual([]);
  await expectRefused(
    book,
    () => editPlan(book, file.replace(/^viewpoint = .*/m, 'viewpoint = "Nobody"')),
    /scenes\.1\.viewpoint/,
  );
  await expectRefused(book, () => editPlan(book, `${file}\n[oops`), /line \d+/);
  editPlan(book, file.replace(/^turn = .*/m, 'turn = "She signs."'));
  expect(planDifferences(book, book.view.plan.head()).differences).toEqual([
    { path: "chapter 2.contracts.2.turn", before: was.contracts[1].turn, after: "She signs." },
  ]);

  direct(book, { kind: "veto", text: "No dragons." });
  replan(book, { note: "Slower." });
  const model = scripted();
  await runTo(book, 3, model);
  expect(model.sent.map(({ role, prompt }) => `${role} ${prompt.includes("Slower.")}`)).toEqual([
    "director true",
    "planner true",
  ]);
  expect(book.view.plan.chapter(2).contracts[0]).toEqual(was.contracts[0]);

  revertPlan(book, head);
  expect([book.view.plan.chapter(2), book.view.plan.locks()]).toEqual([was, []]);
  expect(directives(book)).toMatchObject([{ state: "retired" }]);
  revertPlan(book, "1");
  await runTo(book, 4);
  expect(accepted(book)).toBe(4);
});

test("the backlog and the pace stop drafting, and say what ends the wait", async () => {
  let time = Date.now() + 2 * 86_400_000;
  const book = await bookAt(3, { backlog: 2, chaptersPerDay: 2 }, () => time);
  await runBook(book);
  expect(status(book)).toMatchObject({ scenes: { accepted: 4 }, waiting: [{ fix: "serialist release --through 1" }] });
  release(book, 2);
  await runBook(book);
  expect(status(book)).toMatchObject({
    scenes: { accepted: 6 },
    waiting: [{ until: expect.stringContaining("T00:00:00") }],
  });
  time += 86_400_000;
  await runBook(book);
  expect(accepted(book)).toBe(8);
});

test("a scene waits for approval of its exact hash, and its prose and facts are decided apart", async () => {
  const book = await bookAt(3, { approval: "scene" });
  const model = scripted();
  await runBook(book, model);
  const [first] = awaiting(book);
  expect([accepted(book), book.view.ledger.claimsAt(4)]).toEqual([3, []]);
  defer(book, first.hash, "Tomorrow.");
  expect(awaiting(book)).toMatchObject([{ hash: first.hash, deferred: "Tomorrow." }]);
  reject(book, first.hash, "Funnier.");
  await runBook(book, model);
  expect(model.prompts("drafter").at(-1)).toContain("Funnier.");
  await expectRefused(book, () => approve(book, first.hash), /stale/);

  const [second] = awaiting(book);
  edit(book, { scene: 3, text: `${textOf(book, 3)} It rained.` });
  await expectRefused(book, () => approve(book, second.hash), /stale/);
  await runBook(book, model);
  const [third] = awaiting(book);
  await approve(book, third.hash, { proseOnly: true });
  await runBook(book, model);
  expect([textOf(book, 4), book.view.ledger.claimsAt(4)]).toEqual([third.prose[0].text, []]);

  const [{ hash, facts }] = awaiting(book);
  await approve(book, hash, { without: [facts[0].id] });
  expect(book.view.ledger.claimsAt(4).map(({ id }) => id)).toEqual(facts.slice(1).map(({ id }) => id));
  expect(book.view.judgements.decisions(4).map(({ verdict, by }) => `${verdict} ${by}`)).toEqual([
    "retake operator",
    "accept operator",
  ]);
  expectSound(book);
});

test("a proposal can be approved by the id that leads its line in the inbox", async () => {
  const book = await runBook(newBook({ scenes: 4, settings: { approval: "chapter" } }));
  await approve(book, inbox(book)[0].id);
  expect(awaiting(book)).toEqual([]);
  expect(inbox(await runBook(book))[0].message).toContain("It is a plan");
});

test("with approval by chapter, the world, each plan and each finished chapter wait their turn", async () => {
  const book = newBook({ scenes: 4, settings: { approval: "chapter", chapterScenes: 2 } });
  const next = async () => awaiting(await runBook(book))[0];
  await next();
  editWorld(book, worldFile(book).replace(/^description = .*/m, 'description = "A retired smuggler."'));
  for (const subject of ["world", "arc-1", "chapter-1"]) {
    const item = await next();
    expect(item.subject).toBe(subject);
    await approve(book, item.hash);
  }
  expect(book.view.ledger.mainCast(1)[0].description).toBe("A retired smuggler.");
  const first = await next();
  expect([first.kind, first.prose.length, book.view.judgements.isApproved(1)]).toEqual(["chapter", 2, false]);
  await expectRefused(book, () => release(book, 1), /waiting for approval/);
  reject(book, first.hash, "Again.");
  const second = await next();
  expect(second.prose).not.toEqual(first.prose);
  edit(book, { scene: 1, text: `${textOf(book, 1)} It rained.` });
  await expectRefused(book, () => approve(book, second.hash), /stale/);
  await approve(book, (await next()).hash);
  expect(book.view.judgements.isApproved(1)).toBe(true);

  await expectRefused(book, () => judgeBook(book, "feedface", "approved"), /not the manuscript's head/);
  judgeBook(book, book.view.manuscript.head(), "approved", "Good.");
  expect(verdicts(book)).toMatchObject([{ verdict: "approved", note: "Good." }]);
});

test("what an agent proposes passes the same checks, and does nothing until it is approved", async () => {
  const book = await bookAt(3);
  const fact = { action: "add", entity: lead(book).name, predicate: "age", value: "91" };
  const age = () => book.view.ledger.slot(lead(book).id, "age", "", 4)?.value;
  await expectRefused(book, () => proposeFact(book, { ...fact, predicate: "mood" }), /no predicate/);
  const hashes = [proposeFact(book, fact), proposeNote(book, { text: "It snows.", kind: "veto" })];
  expect([age() === "91", directives(book)]).toEqual([false, []]);
  for (const hash of hashes) await approve(book, hash);
  expect([age(), directives(book)]).toMatchObject(["91", [{ kind: "note", source: "mcp" }]]);
});

test.each(["approve", "dismiss"])(
  "a parked take stays parked when resolved, and %s lets it in undrafted",
  async (way) => {
    const book = await bookAt(3);
    const model = scripted({
      drafter: ({ reply }) => reply.replace(/eyes were \w+/, "eyes were violet"),
      repair: ({ reply }) => ({ ...reply, action: "retake" }),
    });
    await runTo(book, 4, model);
    const [{ id, fixes }] = exceptions(book);
    resolve(book, id, "Seen.");
    expect(status(book).jobs.parked).toBe(1);
    if (way === "approve") await approve(book, fixes[1].split(" ").at(-1));
    else {
      for (const each of findings(book, { scene: 4 })) dismiss(book, each.id, "Lenses.");
      revive(book, "scene-4");
    }
    await runTo(book, 4, model);
    expect(textOf(book, 4)).toContain("violet");
    expect(book.view.ledger.claimsAt(4)).not.toEqual([]);
    expect(model.prompts("drafter")).toHaveLength(2);
    expectSound(book);
  },
);

test("a blocking finding from outside holds the work until it is dismissed or its passage is mended", async () => {
  const book = await bookAt(3);
  const [quote] = textOf(book, 2)
    .split("\n\n")
    .sort((a, b) => b.length - a.length);
  const found = [
    { scene: 2, rule: "libel", severity: "blocking", message: "Cut this.", quote },
    { scene: 1, rule: "pace", severity: "blocking", message: "Slow." },
  ];
  for (const bad of [
    "{",
    "{}",
    [...found, { ...found[0], scene: 9 }],
    [{ ...found[0], quote: "zebra" }],
    [{ ...found[0], hash: "feedface" }],
  ])
    await expectRefused(book, () => ingest(book, typeof bad === "string" ? bad : JSON.stringify(bad)), /finding/i);
  ingest(book, JSON.stringify({ findings: found }));
  const loose = found.map((each) => ({ quote: null, ...each, scene: `${each.scene}`, severity: "Blocking " }));
  expect(ingest(book, `\`\`\`json\n${JSON.stringify(loose)}\n\`\`\``)).toMatchObject({ added: 0, known: 2 });
  const model = scripted();
  await runBook(book, model);
  expect(model.sent).toEqual([]);

  dismiss(book, status(book).waiting[0].fix.split(" ")[2], "It is meant to be.");
  edit(book, { scene: 1, text: `${textOf(book, 1)} It rained.` });
  rewrite(book, { scene: 2, repair: true });
  await runTo(book, 4, model);
  expect(textOf(book, 2)).not.toContain(quote);
  expect(status(book)).toMatchObject({ scenes: { accepted: 4 }, waiting: [] });
});

test("an external evaluator judges each candidate before any audit is bought, and a broken one makes work wait", async () => {
  const book = await bookAt(3);
  const script = join(dirname(book.path), "lint.cjs");
  writeFileSync(
    join(dirname(book.path), "serialist.toml"),
    `[evaluator]\ncommand = ${JSON.stringify([process.execPath, script])}`,
  );
  writeFileSync(script, "console.error('no licence'); process.exit(3)");
  await runTo(book, 4);
  expect(status(book).waiting).toMatchObject([{ reason: expect.stringContaining("exited with 3: no licence") }]);

  writeFileSync(
    script,
    `const { text } = JSON.parse(require("fs").readFileSync(0, "utf8"));
     const marker = __filename + ".seen", fs = require("fs");
     if (!fs.existsSync(marker)) fs.writeFileSync(marker, text.split("\\n\\n").sort((a, b) => b.length - a.length)[0]);
     const quote = fs.readFileSync(marker, "utf8");
     console.log(JSON.stringify(text.includes(quote) ? [{ rule: "talk", severity: "blocking", message: "No.", quote }] : []));`,
  );
  retryNow(book);
  await runTo(book, 4);
  const roles = book.view.calls
    .forScene(4)
    .filter(({ state }) => state === "answered")
    .sort((a, b) => a.id - b.id);
  expect(roles.map(({ role }) => role)).toEqual([
    "drafter",
    "evaluator",
    "repair",
    "evaluator",
    "extractor",
    "auditor",
  ]);
  expect(textOf(book, 4)).not.toContain(readFileSync(`${script}.seen`, "utf8"));
});

test("a preference is only proposed, and reaches a drafter once the operator activates it", async () => {
  const book = await bookAt(3, { learn: true });
  feedback(book, "Shorter speeches.", 2);
  const model = scripted();
  await runTo(book, 4, model);
  expect(preferences(book)).toMatchObject([{ state: "proposed", scope: { kind: "viewpoint" } }]);
  expect(model.prompts("planner").join()).not.toContain("Shorter speeches.");
  setPreference(book, preferences(book)[0].id, "active");
  replan(book, { keepOutline: true });
  edit(book, { scene: 4, text: textOf(book, 4).replace(". ", ", and ") });
  await runTo(book, 5, model);
  expect(model.prompts("drafter").at(-1)).toContain("Shorter speeches.");
  expect(model.prompts("learner").at(-1)).toContain("- fuse: ");
});

test.each([
  ["fracture", "She ran, and he followed.", "She ran. He followed."],
  ["fuse", "She ran. He followed.", "She ran, and he followed."],
  ["shorten", "She ran very, very fast indeed.", "She ran."],
  ["reorder", "At dawn she ran.", "She ran at dawn."],
  ["reorder", "One. Two. Three.", "Two. Three. One."],
  ["reword", "She ran.", "She fled."],
])("an edit is known as %s: %s", (operation, before, after) => {
  expect(spanEdits(`Yes. ${before} No.`, `Yes. ${after} No.`)).toMatchObject([{ operation }]);
});

test.each([
  ["She took teh green banner.", true],
  ["She tookk the green banner.", true],
  ["She took the greet banner.", false],
  ["She lost the green banner.", false],
  ["He took the green banner.", false],
])("a fact outlasts a typo in its quote, and no other change: %s", (after, isKept) => {
  const before = "She took the green banner.";
  const claims = [claim("ilse", "holds", "in hand", { object: "green-banner", span: { start: 0, end: 25 } })];
  const { claims: kept } = carried({ definitions: [], claims }, before, after);
  expect(kept.map(({ span }) => after.slice(span.start, span.end))).toEqual(isKept ? [after.slice(0, -1)] : []);
});

test("a name is replaced whole, in capitals too, and not inside another word or name", () => {
  const { text } = renamer(
    new Map([
      ["Ann", "$&o"],
      ["Ann Street", "Ann Street"],
      ["李明", "王芳"],
    ]),
  );
  expect(text("Ann's annex, ANN! Anna on Ann Street. 是李明的")).toBe("$&o's annex, $&O! Anna on Ann Street. 是王芳的");
});

test("the author's editor gets the scene, no model is needed, and refused text is kept", async () => {
  const book = await bookAt(3);
  const folder = dirname(book.path);
  const editing = (EDITOR) =>
    start(folder, ["edit", "--scene", 2], { env: { EDITOR, VISUAL: "", TMPDIR: folder } }).ended;
  const was = textOf(book, 2);
  expect((await editing("echo It rained. >>")).code).toBe(0);
  expect(textOf(book, 2)).toBe(`${was}\nIt rained.`);
  const { code, stderr } = await editing("echo '***' >");
  expect([code, readFileSync(/kept at (.*)\.$/m.exec(stderr)[1], "utf8")]).toEqual([2, "***\n"]);
});
