import { expect, test } from "vitest";
import { claim } from "../../../src/engine/claim.ts";
import { tick } from "../../../src/engine/tick.ts";
import { workerFor } from "../../../src/engine/worker.ts";
import { revisions } from "../../../src/features/book/revisions.ts";
import { setSetting } from "../../../src/features/book/settings.ts";
import { status } from "../../../src/features/book/status.ts";
import { direct, directives, retireDirective } from "../../../src/features/directing/directives.ts";
import { changeFact } from "../../../src/features/ledger/facts.ts";
import { editWorld, worldFile } from "../../../src/features/ledger/world-file.ts";
import { replan, revertPlan } from "../../../src/features/planning/plans.ts";
import { release } from "../../../src/features/publishing/release.ts";
import { approve, reject } from "../../../src/features/review/approvals.ts";
import { exceptions } from "../../../src/features/review/exceptions.ts";
import { dismiss, findings, ingest } from "../../../src/features/review/findings.ts";
import { awaiting } from "../../../src/features/review/proposals.ts";
import { previewRename, rename } from "../../../src/features/revising/rename/rename.ts";
import { revert, revertImpact } from "../../../src/features/revising/revert.ts";
import {
  cancelRewrite,
  continueCascade,
  edit,
  editImpact,
  rewrite,
  rewriteImpact,
} from "../../../src/features/revising/rewrites.ts";
import { staleScenes } from "../../../src/features/revising/stale.ts";
import { Fault } from "../../../src/host/fault.ts";
import { isMoment, knows } from "../../../src/story/ledger.ts";
import { chance } from "../../../src/text/chance.ts";
import { scripted } from "../../support/books.ts";
import {
  bookAt,
  expectRefused,
  expectSound,
  inScene,
  lead,
  rechecked,
  runTo,
  textOf,
  texts,
} from "../../support/directed-books.ts";

const eyesOf = (book, before = 1000) => book.view.ledger.slot(lead(book).id, "look", "eyes", before);
const ledgerOf = ({ view }) => Array.from({ length: 13 }, (_, scene) => view.ledger.claimsAt(scene));

/** What each scene stood on, by folding every claim from the start of the book. It shares no code with the cascade. */
function bruteForce(book) {
  const slots = new Map();
  return texts(book).map((_, i) => {
    for (const claim of book.view.ledger.claimsAt(i)) {
      if (!isMoment(claim.predicate)) slots.set(`about:${claim.entity} ${claim.predicate} ${claim.object}`, claim);
    }
    const { firstScene, contracts } = book.view.plan.chapterAt(i + 1);
    const { viewpoint } = contracts[i + 1 - firstScene];
    return {
      previous: texts(book)[i - 1],
      slots: [...slots].map(([slot, claim]) => [slot, claim.value, claim.ended, knows(viewpoint, claim)]),
      asked: Object.keys(book.view.judgements.questions(i + 1)),
    };
  });
}

function differing(before, after) {
  const seen = ({ previous, slots }, asked) =>
    JSON.stringify([previous, slots.filter(([slot]) => asked.includes(slot.split(" ")[0])).sort()]);
  return before.flatMap((was, i) => (seen(was, was.asked) === seen(after[i], was.asked) ? [] : i + 1));
}

test("the scenes rechecked after random rewrites and edits are exactly those that brute force finds", async () => {
  const book = await bookAt(8);
  const choose = chance("cascade");
  const reaches = [];
  for (let round = 0; round < 10; round++) {
    const scene = 1 + choose.below(7);
    const who = choose.pick(book.view.ledger.mainCast(1)).name;
    const added = choose.pick([
      "",
      `${who} was dead.`,
      `${who} came to the well.`,
      `${who}'s coat was shade ${round}.`,
    ]);
    const model = scripted({ drafter: ({ reply }) => `${reply}\n\n${added}` });
    const before = bruteForce(book);
    if (choose.below(2)) rewrite(book, { scene });
    else edit(book, { scene, text: `${textOf(book, scene)}\n\nIt rained ${round} days. ${added}` });
    await runTo(book, 8, model);
    expect(rechecked(model)).toEqual(differing(before, bruteForce(book)));
    reaches.push(rechecked(model).length);
  }
  expect(Math.min(...reaches)).toBe(1);
  expect(Math.max(...reaches)).toBeGreaterThan(2);
  expectSound(book);
});

test("a rewrite that only adds a death keeps the later scenes, reports on them, and repairs nothing", async () => {
  const book = await bookAt(8);
  const [was, before] = [texts(book), bruteForce(book)];
  const model = scripted({
    drafter: () => `${was[1]}\n\n${lead(book).name} was dead.`,
    interpreter: ({ reply }) => ({ ...reply, scenes: [{ ...reply.scenes[0], changed: "" }] }),
    auditor: ({ reply, prompt }) => ({
      checks: reply.checks.map((check) => {
        const quote = /The record has \S+ dead.*?"(.+?)"/.exec(prompt)?.[1];
        return quote && check.id === "suspicion-1" ? { ...check, verdict: "FAIL", quote } : check;
      }),
    }),
  });
  const { rechecks } = rewriteImpact(book, { scene: 2 });
  rewrite(book, { scene: 2, note: `${lead(book).name} was dead.` });
  await runTo(book, 8, model);

  expect(model.prompts("drafter")).toEqual([expect.stringContaining(`<note>\n${lead(book).name} was dead.`)]);
  expect(texts(book).slice(2)).toEqual(was.slice(2));
  expect(rechecked(model)).toEqual(differing(before, bruteForce(book)));
  expect(rechecked(model).length).toBeGreaterThan(2);
  expect(rechecks.atMost).toBeGreaterThanOrEqual(rechecked(model).length);
  expect(findings(book).filter(({ scene, rule }) => scene > 2 && rule === "canon")).not.toEqual([]);
});

test("a typo fix keeps the scene's facts however the extractor words them, and rechecks only the next scene", async () => {
  const book = await bookAt(8);
  const ids = () =>
    book.view.ledger
      .claimsAt(3)
      .map(({ id }) => id)
      .sort();
  const [before, position] = [ids(), book.view.pending.position()];
  const editing = { scene: 3, text: `Well. ${textOf(book, 3)}` };
  expect(editImpact(book, editing).rechecks.known).toBe(1);
  expect(book.view.pending.position()).toBe(position);

  const reword = ({ reply }) => ({
    ...reply,
    facts: reply.facts.map((fact) => ({ ...fact, value: `${fact.value}, roughly` })),
  });
  const model = scripted({ extractor: reword });
  edit(book, editing);
  await runTo(book, 8, model);
  expect(ids()).toEqual(before);
  expect(rechecked(model)).toEqual([4]);
  expectSound(book);
});

test("findings on the author's own text annotate it and block nothing", async () => {
  const book = await bookAt(3);
  const text = `${textOf(book, 2)}\n\n${lead(book).name}'s eyes were violet.`;
  edit(book, { scene: 2, text });
  await runTo(book, 4);
  expect(textOf(book, 2)).toBe(text);
  expect(findings(book, { scene: 2 })).toContainEqual(expect.objectContaining({ rule: "canon", severity: "warning" }));
  expect(status(book).scenes.accepted).toBe(4);
});

test("a corrected fact is reported within the cascade's budget, and repaired only when asked", async () => {
  const book = await bookAt(8, { cascadeScenes: 2 });
  const was = texts(book);
  changeFact(book, { action: "correct", id: eyesOf(book).id, value: "violet" });
  const { stale } = staleScenes(book.view, 1);
  const model = scripted();
  await runTo(book, 8, model);
  expect(rechecked(model)).toEqual(stale.slice(0, 2));
  expect(exceptions(book).at(-1)).toMatchObject({ kind: "cascade", fixes: ["serialist recheck"] });

  continueCascade(book, 100);
  await runTo(book, 8, model);
  expect(rechecked(model)).toEqual(stale);
  expect(texts(book)).toEqual(was);

  const { scenes } = rewrite(book, { repair: true });
  await runTo(book, 8, model);
  for (const scene of scenes)
    expect(textOf(book, scene)).toBe(was[scene - 1].replace(/eyes were \w+/, "eyes were violet"));
  expect(model.prompts("drafter")).toEqual([]);
  continueCascade(book, 100);
  await runTo(book, 8, model);
  expect(exceptions(book)).toEqual([]);
});

test("a retracted claim can be added again", async () => {
  const book = await bookAt(3);
  const { id, value } = eyesOf(book);
  changeFact(book, { action: "retract", id });
  expect(eyesOf(book)).toBeUndefined();
  changeFact(book, { action: "add", entity: lead(book).name, predicate: "look", object: "eyes", value, scene: 0 });
  expect(eyesOf(book).id).toBe(id);
});

test.each([
  ["a fact changes", (book) => changeFact(book, { action: "correct", id: eyesOf(book).id, value: "violet" })],
  ["an earlier scene is edited", (book) => edit(book, { scene: 1, text: `${textOf(book, 1)}\n\nIt rained.` })],
])("a scene whose audit is in flight when %s is rechecked", async (_, change) => {
  const book = await bookAt(3);
  const model = scripted({ auditor: inScene(4, async () => void (await change(book))) });
  await runTo(book, 4, model);
  expect(rechecked(model)).toContain(4);
  expect(staleScenes(book.view, 1).stale).toEqual([]);
});

test("a revert restores the text and the ledger as a new head, and can itself be reverted", async () => {
  const book = await bookAt(3);
  const early = { head: book.view.manuscript.head(), texts: texts(book), ledger: ledgerOf(book) };
  await runTo(book, 8);
  changeFact(book, { action: "correct", id: eyesOf(book).id, value: "violet" });
  await runTo(book, 8);
  const late = { head: book.view.manuscript.head(), texts: texts(book), ledger: ledgerOf(book) };
  expect(revertImpact(book, early.head).scenes).toEqual([4, 5, 6, 7, 8]);

  revert(book, early.head);
  expect([texts(book), ledgerOf(book)]).toEqual([early.texts, early.ledger]);
  expect(revisions(book, "manuscript").at(-1)).toMatchObject({ number: 9, parent: late.head });
  const model = scripted();
  await runTo(book, 6, model);
  expect(textOf(book, 4)).not.toBe(late.texts[3]);
  expect(rechecked(model)).toEqual([]);

  revert(book, late.head);
  expect([texts(book), ledgerOf(book)]).toEqual([late.texts, late.ledger]);
  await runTo(book, 12);
  expect(status(book)).toMatchObject({ scenes: { accepted: 12 }, jobs: { queued: 0, parked: 0 } });
  expectSound(book);
});

test("a rename changes the ledger and the unreleased prose, keeps evidence in place, and buys nothing", async () => {
  const book = await bookAt(8);
  release(book, 1);
  const [{ id, name }, was] = [lead(book), texts(book)];
  const renaming = { from: name, to: "Zuleika Oyelaran-Quist" };
  const quotes = () =>
    book.view.ledger.claimsAt(5).flatMap(({ span }) => (span ? textOf(book, 5).slice(span.start, span.end) : []));
  const quoted = quotes();
  expect(previewRename(book, renaming).kept).toContain(1);
  expect(texts(book)).toEqual(was);

  rename(book, renaming);
  expect(texts(book)).toEqual(was.map((text, i) => (i < 2 ? text : text.replaceAll(name, renaming.to))));
  expect(quotes()).toEqual(quoted.map((quote) => quote.replaceAll(name, renaming.to)));
  expect(lead(book)).toMatchObject({ id, name: renaming.to, aliases: expect.arrayContaining([name]) });
  const model = scripted();
  await runTo(book, 8, model);
  expect(model.sent).toEqual([]);
  await runTo(book, 10);
  expect(texts(book).slice(2).join()).not.toContain(name);
  expectSound(book);
});

test("the world comes back from its file with changes and no more", async () => {
  const book = await bookAt(3);
  const file = worldFile(book);
  const { description } = lead(book);
  expect(editWorld(book, file)).toBe(false);
  await expectRefused(book, () => editWorld(book, `${file}\n[[facts]]\nentity = "Nobody"`), /facts\.\d+\.predicate/);
  await expectRefused(
    book,
    () => editWorld(book, file.replace(`name = "${lead(book).name}"`, 'name = "Bo"')),
    /rename/,
  );

  const before = book.view.ledger.claimsAt(3).length;
  editWorld(
    book,
    file.replace(description, "A retired smuggler.").replace(`value = "${eyesOf(book).value}"`, 'value = "violet"'),
  );
  expect(lead(book).description).toBe("A retired smuggler.");
  expect(book.view.ledger.claimsAt(3).slice(before)).toMatchObject([{ object: "eyes", value: "violet" }]);
  await expectRefused(book, () => editWorld(book, file), /moved on/);
});

test("a released chapter changes only by force, and bad input changes nothing", async () => {
  const book = await bookAt(3);
  release(book, 1);
  for (const [attempt, message] of [
    [() => rewrite(book, { scene: 2 }), /released.*--force/],
    [() => rewrite(book, { chapter: 1 }), /released/],
    [() => edit(book, { scene: 1, text: "New." }), /released/],
    [() => revert(book, "1"), /released/],
    [() => release(book, 0), /--force/],
    [() => release(book, 2), /not finished/],
    [() => rewrite(book, { scene: 4 }), /no scene 4/],
    [() => edit(book, { scene: 3, text: " \n" }), /no words/],
    [() => edit(book, { scene: 3, text: "New.", base: "stale" }), /changed since/],
    [() => revert(book, "feedface"), /No one manuscript revision/],
    [() => revert(book, "3"), /already stands/],
    [() => changeFact(book, { action: "retract", id: "feedface" }), /no claim/],
    [
      () => changeFact(book, { action: "add", entity: "Nobody", predicate: "life", value: "dead" }),
      /Nothing is called/,
    ],
    [
      () => rename(book, { from: lead(book).name, to: book.view.ledger.definitions("entity", 1)[0].name }),
      /already names/,
    ],
  ])
    await expectRefused(book, attempt, message);
  revert(book, "1", { force: true });
  expect(status(book)).toMatchObject({ scenes: { accepted: 1 }, chapters: { released: 0 } });
});

// SEEDS=200 runs more of them.
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 2) }, (_, i) => i + 1);

test.each(SEEDS)(
  "after a random sequence of acts and crashes, the book verifies and finishes (seed %i)",
  async (seed) => {
    let time = Date.now();
    const book = await bookAt(3, {}, () => time);
    const { view } = book;
    const choose = chance(`acts ${seed}`);
    const scene = () => 1 + choose.below(Math.max(1, view.manuscript.accepted()));
    const oneOf = (items, field) => String(items.length > 0 ? choose.pick(items)[field] : "none");
    const force = () => choose.below(2) === 0;
    const acts = [
      (i) => direct(book, { text: `Rule ${i}.`, kind: choose.pick(["constraint", "veto", "note"]) }),
      () => retireDirective(book, oneOf(directives(book), "id")),
      () => replan(book, { keepOutline: force() }),
      () => revertPlan(book, oneOf(revisions(book, "plan"), "hash")),
      () => rewrite(book, { scene: scene(), repair: choose.below(4) === 0, force: force() }),
      () => cancelRewrite(book, { scene: scene() }),
      (i) => edit(book, { scene: scene(), text: `Day ${i}. ${lead(book).name} came to the well.`, force: force() }),
      () => revert(book, oneOf(revisions(book, "manuscript"), "hash"), { force: force() }),
      (i) =>
        changeFact(book, { action: "add", entity: lead(book).id, predicate: "age", value: `${i}`, scene: scene() }),
      () => changeFact(book, { action: "retract", id: oneOf(view.ledger.claimsAt(scene()), "id") }),
      (i) => rename(book, { from: lead(book).name, to: `Quill${"aeiou"[i % 5]}n`, force: force() }),
      () => release(book, choose.below(3), { force: force() }),
      () => setSetting(book, "approval", choose.pick(["never", "scene", "chapter"])),
      () => approve(book, oneOf(awaiting(book), "hash"), { proseOnly: choose.below(3) === 0 }),
      () => approve(book, oneOf(awaiting(book), "hash")),
      () => reject(book, oneOf(awaiting(book), "hash"), "Again."),
      (i) => ingest(book, JSON.stringify([{ scene: scene(), rule: `r${i}`, message: "No.", severity: "blocking" }])),
      () => dismiss(book, oneOf(findings(book), "id")),
    ];
    const attempt = async (i) => {
      try {
        await choose.pick(acts)(i);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
      }
    };
    for (let i = 0; i < 30; i++) {
      await attempt(i);
      // An act may also come while a call is in flight, and a worker may die with a lease in its hand.
      const model = scripted({ auditor: async () => void (choose.below(4) === 0 && (await attempt(i))) });
      for (let ticks = choose.below(4); ticks > 0; ticks--) await tick(workerFor(book, model));
      if (choose.below(4) === 0 && claim(workerFor(book, model))) time += 120_000;
    }

    setSetting(book, "approval", "never");
    for (const { id } of findings(book).filter(({ source }) => source === "outside")) dismiss(book, id);
    do {
      while (awaiting(book).length > 0) await approve(book, awaiting(book)[0].hash);
      await runTo(book, 12);
    } while (awaiting(book).length > 0);
    expect(status(book)).toMatchObject({ scenes: { accepted: 12 }, jobs: { queued: 0, parked: 0 }, waiting: [] });
    expect(staleScenes(view, 1).stale).toEqual([]);
    expectSound(book);
  },
);
