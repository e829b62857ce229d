// The console's smaller acts, each sent as its page would send it.

import { expect, test } from "vitest";
import * as operations from "../../../src/features/operations.ts";
import { writtenBook } from "../../support/books.ts";
import { served } from "./served.ts";

const BOOK = "/books/book.db";

/** `act` confirms a preview with its own token, and returns the page at which the act ends. */
async function consoleOn(book) {
  const { get, post } = await served(book.path);
  const send = async (path, fields) => {
    const response = await post(BOOK + path, fields);
    const page = await response.text();
    expect([path, response.status, /role="alert">(.*?)<\//s.exec(page)?.[1]]).toEqual([path, 200, undefined]);
    return page;
  };
  async function act(path, fields = {}) {
    const page = await send(path, fields);
    const confirm = /name="confirm" value="(\w*)"/.exec(page)?.[1];
    return confirm === undefined ? page : send(path, { ...fields, confirmed: "yes", confirm });
  }
  return { act, get: (path) => get(BOOK + path) };
}

test("chapters are retitled, split, joined, added and taken out, and more come from a file", async () => {
  const book = await writtenBook();
  const { act } = await consoleOn(book);
  const shape = () => operations.contents(book).map(({ firstScene, lastScene }) => lastScene - firstScene + 1);
  await act("/chapters/1/retitle", { title: "Low Water" });
  expect(operations.contents(book)[0].title).toContain("Low Water");
  await act("/chapters/1/split", { at: "3" });
  expect(shape()).toEqual([2, 2]);
  await act("/chapters/1/merge");
  await act("/scenes/4/delete");
  await act("/add-chapter", { text: "The tide turned.", kind: "chapter" });
  expect(shape()).toEqual([3, 1]);
  await act("/chapters/2/delete");
  await act("/append", { manuscript: new File(["## Chapter 2\n\nA heron stood in the weir.\n"], "more.md") });
  expect(book.view.manuscript.scene(4).text).toBe("A heron stood in the weir.");
});

test("a Word export comes back with no edits, and matter, a subtitle and a note are kept", async () => {
  const book = await writtenBook();
  const { act, get } = await consoleOn(book);
  const manuscript = new File([await (await get("/export?format=docx&chapters=1")).arrayBuffer()], "back.docx");
  expect(await act("/edits", { manuscript })).toContain("Took your edits to 0 scenes");
  await act("/matter", { title: "Dedication", text: "For the herons." });
  await act("/subtitle", { volume: "1", subtitle: "The Weir" });
  await act("/release/1/note", { side: "after", text: "Thanks for reading." });
  expect(await (await get("/export?format=html")).text()).toMatch(/The Weir.*For the herons/s);
  expect(await (await get("/release/1")).text()).toContain("Thanks for reading.");
  await act("/matter/hide", { page: "1" });
  expect(await (await get("/export?format=html")).text()).not.toContain("For the herons");
});

test("a fact is corrected and retracted, a secret's holder sees it, and a branch is dropped", async () => {
  const book = await writtenBook();
  const { act, get } = await consoleOn(book);
  const [{ id: entity }] = book.view.ledger.mainCast(1);
  const pet = () => operations.state(book, { entity }).entities[0].claims.find(({ object }) => object === "pet");
  await act("/facts", { entity, predicate: "detail", object: "pet", value: "a newt" });
  await act("/facts/correct", { id: pet().id, value: "a toad" });
  expect(pet().value).toBe("a toad");
  await act("/facts/retract", { id: pet().id });
  expect(pet()).toBeUndefined();
  const [{ stances }] = operations.secrets(book);
  const holder = Object.keys(stances).find((id) => /knows|conceals/.test(stances[id]));
  expect(await (await get(`/cast?pov=${holder}&name=${holder}`)).text()).toMatch(/\d secrets? known/);
  await act("/branches", { name: "wetter", atChapter: "1" });
  await act("/branches/wetter/drop");
  expect(operations.branches(book)).toMatchObject([{ state: "dropped" }]);
  await act("/backups");
  expect((await (await get("/backups/1")).text()).slice(0, 6)).toBe("SQLite");
});
