import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { act } from "../../../src/engine/act.ts";
import { authorNote, buildLibrary, release, setSetting, tick } from "../../../src/features/operations.ts";
import { status } from "../../../src/index.ts";
import { finding } from "../../../src/story/finding.ts";
import { scheduleIn, slotsAfter } from "../../../src/story/schedule.ts";
import { newBook, writtenBook } from "../../support/books.ts";
import { addChapter } from "./direct.ts";

const at = (book, ...path) => join(dirname(book.path), "library", "book", ...path);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const textOf = (path) =>
  path.endsWith(".epub")
    ? Object.values(unzipSync(readFileSync(path)))
        .map((bytes) => strFromU8(bytes))
        .join("")
    : readFileSync(path, "utf8");
/** The chapters whose words or titles are anywhere in a folder. */
const heldIn = (folder) =>
  [...new Set(filesIn(folder).flatMap((path) => textOf(path).match(/(?<=Heron |Tide )\d/g) ?? []))].sort().join("");

async function tiered(settings) {
  const book = newBook({ title: "The Ferry", settings: { library: true, ...settings } });
  for (const n of [1, 2, 3, 4]) addChapter(book, [`Heron ${n} — “gone”.`], { title: `Tide ${n}` });
  await buildLibrary(book);
  return book;
}

test("each tier holds its chapters and no others, and needs no file outside itself", async () => {
  const book = await tiered({ advanceChapters: 2 });
  const held = () => ["public", "advance"].map((tier) => heldIn(at(book, tier)));
  expect(held()).toEqual(["", "12"]);
  await release(book, { through: 1 });
  expect(held()).toEqual(["1", "123"]);
  for (const page of filesIn(at(book, "public")).filter((path) => path.endsWith(".html"))) {
    for (const [, link] of textOf(page).matchAll(/(?:href|src)="([^"#]+)"/g)) {
      expect(filesIn(at(book, "public"))).toContain(join(dirname(page), link));
    }
  }
  expect(readdirSync(at(book, "public"))).toContain("serial.epub");
  expect(readdirSync(at(book, "public")).filter((name) => /^\.|serial\.md|release|covers/.test(name))).toEqual([]);

  await release(book, { through: 0, force: true });
  expect(held()).toEqual(["", "12"]);
  await setSetting(book, { key: "advance-chapters", value: "none" });
  expect(["public", "advance"].filter((tier) => existsSync(at(book, tier)))).toEqual([]);
  expect(heldIn(at(book))).toBe("1234");
});

test("a note reaches readers with its link, and a paste file needs no server to name its encoding", async () => {
  const book = await tiered();
  const text = "Read ahead [here](https://example.org/a_b?x=1&y=2). <b>No</b> [way](javascript:alert(1))";
  await authorNote(book, { chapter: 2, side: "after", text });
  for (const path of ["chapters/0002.html", "paste/0002-note-after.html", "serial.epub"]) {
    expect(textOf(at(book, path))).toContain('<a href="https://example.org/a_b?x=1&amp;y=2">here</a>. &lt;b&gt;No');
    expect(textOf(at(book, path))).not.toContain('href="javascript');
  }
  expect(textOf(at(book, "paste/0002.html"))).toBe("<p>Heron 2 &#8212; &#8220;gone&#8221;.</p>\n");
  expect(textOf(at(book, "paste/0002.txt"))).toBe("\ufeffHeron 2 — “gone”.\n");
  await authorNote(book, { chapter: 2, side: "after", text: "" });
  expect(filesIn(at(book)).filter((path) => textOf(path).includes("example.org"))).toEqual([]);
});

describe("a release schedule", () => {
  const MONDAY = Date.UTC(2030, 2, 25, 12);
  const HOUR = 3_600_000;

  async function scheduled() {
    const clock = { now: MONDAY };
    const book = await writtenBook({ now: () => clock.now, scenes: 4, settings: { chapterScenes: 1 } });
    await setSetting(book, { key: "release-schedule", value: "Mon, Thu 18:00" });
    const releasedAfter = async (hours) => {
      clock.now = MONDAY + hours * HOUR;
      await tick(book, {}, { model: "rehearsal" });
      return status(book).chapters.released;
    };
    return { book, releasedAfter };
  }

  test("releases one chapter at each time, catches up, and says how long the backlog lasts", async () => {
    const { book, releasedAfter } = await scheduled();
    expect(status(book).releases).toEqual({ next: "2030-03-25T18:00:00.000Z", backlog: 4, days: 14, heldBack: null });
    expect([await releasedAfter(5), await releasedAfter(6), await releasedAfter(7)]).toEqual([0, 1, 1]);
    expect(await releasedAfter(7 * 24 + 7)).toBe(3);
  });

  test("holds back a chapter with an open blocking finding, until the time after it is cleared", async () => {
    const { book, releasedAfter } = await scheduled();
    const { id, text } = book.view.manuscript.scene(1);
    const checked = (findings) => act(book, () => [{ type: "scene.checked", scene: id, questions: {}, findings }]);
    checked([finding(id, text, { rule: "canon", severity: "blocking", source: "model", message: "No.", span: null })]);
    expect(await releasedAfter(7)).toBe(0);
    expect(status(book).releases.heldBack).toBe("Chapter 1 is held back: scene 1 has an open blocking finding.");
    checked([]);
    expect([await releasedAfter(8), await releasedAfter(3 * 24 + 6)]).toEqual([0, 1]);
  });

  test("keeps to a zone's clocks when they change", () => {
    const slots = slotsAfter(scheduleIn("weekends at 6:30 pm Europe/London"), Date.UTC(2030, 2, 29));
    expect([0, 1].map(() => new Date(slots.next().value).toISOString())).toEqual([
      "2030-03-30T18:30:00.000Z",
      "2030-03-31T17:30:00.000Z",
    ]);
  });

  test.each(["Mon", "Funday 18:00", "Mon 25:00", "18:00 Mars/Olympus"])("%j is refused", (value) =>
    expect(setSetting(newBook(), { key: "release-schedule", value })).rejects.toThrow(/Give days and a time/),
  );
});
