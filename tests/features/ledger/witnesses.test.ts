import { describe, expect, test } from "vitest";
import { unpackExample } from "../../../scripts/example-book.ts";
import { characters, prompts as shownPrompts, state, verifyBook } from "../../../src/index.ts";
import { tempFolder } from "../../support/books.ts";
import { answering, extracted, section, slot, story } from "./story.ts";

const LINES = ["The purse held nine florins.", "The bell had cracked.", "The key lay under the mat."];

/** The lead and the rival have scene 1 to themselves. From scene 2 on the friend is the viewpoint, and the lead is there. */
const apart = ({ entries, contracts = () => ({}), scenes = 2, ...rest }) =>
  story({
    scenes,
    contracts(cast) {
      const later = (scene) => ({ viewpoint: cast.friend.id, cast: [cast.lead.id], ...contracts(cast)[scene] });
      return Object.fromEntries(Array.from({ length: scenes - 1 }, (_, i) => [i + 2, later(i + 2)]));
    },
    drafter: ({ reply, scene }) => (scene === 1 ? `${LINES.join(" ")}\n\n${reply}` : reply),
    extractor: (call) => ({ ...call.reply, present: [], ...entries(call)[call.scene] }),
    ...rest,
  });

const purse = (lead, rest) => extracted(lead.id, "holds", "purse", "nine florins", LINES[0], rest);
const key = (lead) => extracted(lead.id, "detail", "spare key", "under the mat", LINES[2]);
const valuesFor = (book, pov, entity) => state(book, { pov, entity }).entities[0].claims.map(({ value }) => value);

describe("who knows a fact", () => {
  test("those who were there and whoever it is about do, and everyone knows what is common knowledge", async () => {
    const { book, prompts, lead, rival, friend } = await apart({
      entries: ({ lead, friend }) => ({
        1: {
          facts: [
            purse(lead),
            extracted(lead.id, "detail", "bell", "cracked it", LINES[1], { knownTo: ["Everyone"] }),
            extracted(friend.id, "past", "lodging", "kept a key under a mat", LINES[2]),
          ],
        },
      }),
    });
    const [, second] = prompts("drafter");
    expect(section(second, "character")).not.toContain("nine florins");
    expect(section(second, "character")).toMatch(/cracked it/);
    expect(section(second, "character")).toContain("kept a key under a mat");
    expect(section(second, "absent")).toContain("not there for scene 1");
    expect(prompts("auditor")[1]).toMatch(new RegExp(`Unknown to ${friend.id}[^<]*nine florins`));
    expect(valuesFor(book, rival.id, lead.id)).toContain("nine florins");
    expect(valuesFor(book, friend.id, lead.id)).not.toContain("nine florins");

    const [shown] = await shownPrompts(book, { role: "drafter", scene: 2 });
    expect(shown.omitted.withheld).toContainEqual(expect.stringMatching(new RegExp(`facts? about ${lead.id}`)));
  });

  test("the page's word on who was there outranks the contract's", async () => {
    const { book, lead, rival, friend } = await apart({
      entries: ({ lead, friend }) => ({ 1: { present: [friend.name], facts: [purse(lead)] } }),
    });
    expect(valuesFor(book, friend.id, lead.id)).toContain("nine florins");
    expect(valuesFor(book, rival.id, lead.id)).not.toContain("nine florins");
  });

  test("a fact that is stated again before others is still known to the first", async () => {
    const { book, lead, rival, friend } = await apart({
      entries: ({ lead }) => ({ 1: { facts: [purse(lead)] }, 2: { facts: [purse(lead, { quote: "came to" })] } }),
    });
    expect(book.view.ledger.slot(lead.id, "holds", "purse", 3).witnesses.sort()).toEqual(
      [lead.id, rival.id, friend.id].sort(),
    );
  });

  test("in a book of format 1, a man who has not appeared knows nothing that a scene established", () => {
    const book = unpackExample(tempFolder());
    const fromScenes = (pov) =>
      state(book, { scene: 13, pov })
        .entities.filter(({ id }) => id !== "warden-tarrow")
        .flatMap(({ claims, events }) => [...claims, ...events])
        .filter(({ source, predicate }) => source === "scene" && predicate !== "look");
    expect(fromScenes("warden-tarrow")).toEqual([]);
    expect(fromScenes("hanne-pell").length).toBeGreaterThan(50);
  });
});

describe("telling", () => {
  const told = (contract) =>
    apart({
      scenes: 4,
      contracts: () => ({ 2: contract }),
      entries: ({ lead }) => ({ 1: { facts: [purse(lead), key(lead)] } }),
    });

  test("a scene that exists to tell its viewpoint a fact gets that fact and no other, and later scenes have it", async () => {
    const { book, prompts, lead, friend } = await told({ learns: ["Where the spare key is kept"] });
    const [, telling, after] = prompts("drafter");
    expect(section(telling, "learns")).toContain("spare-key: under the mat");
    expect(section(telling, "character")).not.toMatch(/under the mat|nine florins/);
    expect(section(telling, "learns")).not.toContain("nine florins");
    expect(section(after, "character")).toContain("under the mat");
    expect(section(after, "character")).not.toContain("nine florins");
    // It is known from then on, and is still the first scene's fact.
    expect(book.view.ledger.claims(lead.id, 2, { viewpoint: friend.id }).map(({ value }) => value)).not.toContain(
      "under the mat",
    );
    expect(book.view.ledger.slot(lead.id, "detail", "spare-key", 5)).toMatchObject({
      scene: 1,
      witnesses: expect.arrayContaining([friend.id]),
    });
    expect(verifyBook(book).damage).toEqual([]);
  });

  test("to name a thing in a beat is not to be told of it", async () => {
    const { prompts } = await told({ beats: ["Someone asked about the purse and the spare key."] });
    expect(section(prompts("drafter")[1], "learns")).toBe("");
  });

  test("a repair is told what is wrong with a fact that the scene tells", async () => {
    const note = "The key is under the mat.";
    const { prompts } = await apart({
      contracts: () => ({ 2: { learns: ["Where the spare key is kept"] } }),
      entries: ({ lead }) => ({ 1: { facts: [key(lead)] } }),
      drafter: ({ reply, scene }) =>
        scene === 1 ? `${LINES[2]}\n\n${reply}` : reply.replace("under the mat", "on a hook"),
      auditor: ({ reply, scene, name }) =>
        scene === 2 && name.endsWith("audit")
          ? answering(reply, "canon", { verdict: "FAIL", quote: "came to", note })
          : undefined,
    });
    expect(section(prompts("repair")[0], "faults")).toContain(note);
  });

  test("someone who was told a fact does not hear that it has changed", async () => {
    const { book, lead, rival, friend } = await apart({
      scenes: 3,
      contracts: ({ lead, rival }) => ({
        2: { learns: ["What is in the purse"] },
        3: { viewpoint: lead.id, cast: [rival.id] },
      }),
      entries: ({ lead }) => ({
        1: { facts: [purse(lead)] },
        3: { facts: [purse(lead, { value: "two florins", quote: "came to" })] },
      }),
    });
    expect(valuesFor(book, friend.id, lead.id)).toContain("nine florins");
    expect(valuesFor(book, rival.id, lead.id)).toContain("two florins");
  });
});

test("what is said is kept as each speaker's word, beside the facts and the other speakers'", async () => {
  const says = (speaker, about, value) => ({
    speaker: speaker.id,
    about,
    topic: "age",
    value,
    knownTo: [],
    quote: LINES[0],
  });
  const { book, prompts, lead, rival, friend } = await apart({
    facts: ({ friend }) => [slot(friend.id, "age", "", "52")],
    entries: ({ lead, rival, friend }) => ({
      1: {
        hearsay: [
          says(lead, friend.id, "is thirty"),
          says(rival, friend.id, "is sixty"),
          says(lead, "the old mill", "is ancient"),
        ],
      },
    }),
  });
  const audit = prompts("auditor")[1];
  expect(audit).toContain(`age, says ${lead.id} in scene 1: is thirty`);
  expect(audit).toContain(`says ${rival.id} in scene 1: is sixty`);
  expect(audit).toContain(`the-old-mill-age, says ${lead.id} in scene 1: is ancient`);
  expect(audit).toContain("age: 52");
  expect(valuesFor(book, friend.id, friend.id)).not.toContain("is thirty");
});

describe("people change", () => {
  test("a passing fact fades from sheets, and comes back when a scene touches it", async () => {
    const { prompts, book, lead } = await story({
      scenes: 12,
      contracts: () => ({ 12: { exit: "Nobody has seen the pasty." } }),
      extractor: ({ reply, scene, lead }) => ({
        ...reply,
        facts:
          scene === 1
            ? [
                extracted(lead.id, "holds", "pasty", "half eaten", "came to", { passing: true }),
                extracted(lead.id, "holds", "signet", "on a cord", "came to"),
              ]
            : [],
      }),
    });
    const sheets = prompts("drafter").map((prompt) => section(prompt, "character"));
    expect(sheets[1]).toContain("half eaten (as of scene 1)");
    expect(sheets[10]).not.toContain("half eaten");
    expect(sheets[10]).toContain("on a cord");
    expect(sheets[11]).toContain("half eaten");
    expect(valuesFor(book, undefined, lead.id)).toContain("half eaten");
  });

  test("a want that is met gives way to the next, from that chapter on, and the voice stays", async () => {
    const change = (id, rest) => ({
      id,
      because: "It is done.",
      description: "",
      want: "",
      fear: "",
      contradiction: "",
      ...rest,
    });
    const { book, prompts, lead, rival } = await story({
      scenes: 4,
      growth: ({ reply, lead, rival, secret }) => ({
        ...reply,
        changed: [
          change(lead.name, { want: "To keep the ferry." }),
          change(rival.id, { description: secret.truth }),
          change("nobody"),
        ],
      }),
    });
    const at = (scene, { id }) => characters(book, { scene }).characters.find((each) => each.id === id);
    expect(at(2, lead).profile).toEqual(lead.profile);
    expect(at(3, lead).profile).toEqual({ ...lead.profile, want: "To keep the ferry.", outgrown: lead.profile.want });
    expect(prompts("drafter")[2]).toContain("Wants: To keep the ferry.");
    expect(at(3, rival).description).toBe(rival.description);
  });

  test("a way of talking that growth gives reaches the drafter, and not the auditor", async () => {
    const speech = "Long formal sentences, with no contractions.";
    const unchanged = { description: "", want: "", fear: "", contradiction: "" };
    const { book, prompts, lead } = await story({
      scenes: 4,
      growth: ({ reply, lead }) => ({
        ...reply,
        changed: [{ id: lead.id, because: "Talks often.", speech, ...unchanged }],
      }),
    });
    expect(characters(book, { scene: 3 }).characters.find(({ id }) => id === lead.id)).toMatchObject({
      ...lead,
      speech,
    });
    expect(prompts("drafter")[1]).not.toContain(speech);
    expect(prompts("drafter")[2]).toContain(`Speech: ${speech}`);
    expect(prompts("auditor")[2]).not.toContain(speech);
  });
});
