// The console does once what it showed, keeps what was typed, and leads to the place.

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import * as operations from "../../../src/features/operations.ts";
import { runBook, tempFolder, writtenBook } from "../../support/books.ts";
import { inChromium } from "./chromium.ts";
import { faultfinding } from "./served.ts";

const textOf = (book, scene) => book.view.manuscript.scene(scene).text;

inChromium((visit) => {
  test("a double click starts one book, and extends it once", async () => {
    const shelf = tempFolder();
    const { page, follow, see } = await visit({ shelf });
    await follow("Start a book");
    await page.getByRole("button", { name: "Start the book" }).dblclick();
    await see("0 of 24");
    await page.getByRole("button", { name: "Extend" }).dblclick();
    await see("The book is to have");
    await see("0 of 48");
    expect(readdirSync(shelf).filter((name) => name.endsWith(".db"))).toHaveLength(1);
  });

  test("a revert is shown again if the book has gone on since its preview", async () => {
    const book = await writtenBook({ scenes: 2 });
    const { page, press, see, open } = await visit(book.path, {});
    await open("/history");
    await press("Go back to here…");
    await see("Scenes changed");
    await operations.addChapter(book, { text: "The tide turned at last." });
    await press("Revert the book");
    await see("so nothing was done");
    expect(operations.status(book).scenes.accepted).toBe(3);
    await press("Revert the book");
    await page.getByText("with 1 scene.").waitFor();
  });

  test("an edit outlasts Cancel and Back, is saved only as previewed, and is undone with a short diff", async () => {
    const book = await writtenBook({ settings: { sceneWords: 600 } });
    const was = textOf(book, 2);
    const { page, press, follow, see, open, unfold } = await visit(book.path, {});
    const box = page.getByRole("textbox", { name: "Text", exact: true });
    await open("/scenes/2");
    await unfold("Edit the text yourself");
    await box.fill(`${was}\n\nThe bell rang.`);
    for (const leave of [() => follow("Cancel"), () => page.goBack()]) {
      await press("Preview the edit");
      await see("What changes");
      await leave();
      await see("not yet saved");
      expect(await box.inputValue()).toContain("The bell rang.");
    }
    await press("Preview the edit");
    await unfold("Go on editing");
    await box.fill(`${was}\n\nThe bell rang twice.`);
    await press("Save scene 2");
    await see("so nothing was done");
    expect(textOf(book, 2)).toBe(was);
    await press("Save scene 2");
    await see("Version 2: your text");
    await follow("History");
    await press("Undo this edit…");
    expect(await page.locator("del").innerText()).toContain("The bell rang twice.");
    expect((await page.locator(".diff").innerText()).length).toBeLessThan(400);
    await press("Put back the earlier text of scene 2");
    await see("Your text is in the book.");
    expect([textOf(book, 2), operations.status(book).scenes.accepted]).toEqual([was, 4]);
  });

  test("Put off keeps the ticks, a fact has its scene and quote, and Approve takes only what was shown", async () => {
    const book = await writtenBook({ settings: { approval: "chapter" } });
    const waiting = () => operations.awaiting(book).waiting[0];
    while (waiting().kind !== "chapter")
      await operations.approve(book, { hash: waiting().hash }).then(() => runBook(book));
    await operations.edit(book, { scene: 4, text: textOf(book, 3).split("\n\n").reverse().join("\n\n") });
    const { page, press, see, open, unfold } = await visit(book.path, {});
    await open("/review");
    await unfold(/\d facts/);
    const first = page.locator("tbody tr").first();
    expect(await first.innerText()).toContain("scene 1");
    expect(await page.locator("tbody q").count()).toBeGreaterThan(0);
    await first.getByRole("checkbox").check();
    await press("Put off");
    await see("It goes on waiting.");
    expect(await first.getByRole("checkbox").isChecked()).toBe(true);
    const shown = waiting();
    await runBook(book);
    expect(waiting().hash).toBe(shown.hash);
    expect(waiting().facts).not.toEqual(shown.facts);
    await press("Approve");
    await see("Nothing was approved");
    expect(operations.awaiting(book).waiting).toHaveLength(1);
    await press("Approve");
    await see("Nothing is waiting for you.");
  });

  test("a branch's proposal is answered from the branch", async () => {
    const book = await writtenBook({ scenes: 8 });
    await operations.setSetting(book, { key: "approval", value: "chapter" });
    await operations.createBranch(book, { name: "wetter", atChapter: 2 });
    const { press, follow, see, open } = await visit(book.path);
    await open("/branches/wetter");
    await press("Write a chapter…");
    await press("Write its next chapter");
    await see("A proposal for chapter 2");
    await follow("1 proposal to answer");
    await press("Approve");
    await see("Approved.");
    await follow("Back to the branch");
    await press("Write a chapter…");
    await press("Write its next chapter");
    await see("Chapter 2 of “wetter” is written.");
  });

  test("one Save takes every changed setting, and a refusal takes none and loses none", async () => {
    const book = await writtenBook({ scenes: 1 });
    const { page, press, see, open } = await visit(book.path, {});
    await open("/settings");
    await operations.setSetting(book, { key: "tone", value: "set elsewhere" });
    await page.getByLabel("Dollars in all").fill("$5");
    await page.getByLabel(/^Words in a scene/).fill("lots");
    await press("Save");
    await see("Give a whole number from 100 to 5,000.");
    expect(book.view.book.settings().maxUsd).toBeNull();
    await page.getByLabel(/^Words in a scene/).fill("1,000");
    await press("Save");
    await see("is now 1000");
    expect(book.view.book.settings()).toMatchObject({ maxUsd: 5, sceneWords: 1000, tone: "set elsewhere" });
  });

  test("an ordered rewrite shows on its scene until it is withdrawn", async () => {
    const book = await writtenBook();
    await operations.rewrite(book, { scene: 2, note: "More rain." });
    const { press, see, open } = await visit(book.path, {});
    await open("/scenes/2");
    await see("Your note: “More rain.”");
    await press("Withdraw the rewrite");
    await see("The rewrite is withdrawn.");
    expect(operations.orderedRewrite(book, { scene: 2 })).toBeNull();
  });

  test("a search hit is marked and in view, a dismissal stays in place, and the scene goes from page to page", async () => {
    const book = await writtenBook({ settings: { sceneWords: 900 } }, faultfinding());
    await operations.edit(book, { scene: 4, text: `${textOf(book, 4)}\n\nA zeppelin passed.` });
    const { page, press, follow, see, open } = await visit(book.path, {}, { viewport: { width: 1100, height: 420 } });
    await open("/search?q=zeppelin");
    await follow("Chapter 1, scene 4");
    const marked = page.locator(".found", { hasText: "zeppelin" });
    await marked.waitFor();
    await page.waitForLoadState();
    expect(await page.evaluate(() => scrollY / document.body.scrollHeight)).toBeGreaterThan(0.8);
    await open("/scenes/2");
    await press("Dismiss");
    await see("Dismissed.");
    await page.waitForFunction(() => scrollY > 0);
    await open("/cast?scene=2");
    await follow("Promises");
    await page.waitForURL(/promises\?scene=2/);
  });

  test("an author shapes the book: scenes, facts, a name, a gap, the outline, the listing and a branch", async () => {
    const book = await writtenBook({ scenes: 8 });
    const [{ name }] = book.view.ledger.mainCast(1);
    const { page, press, follow, see, open, unfold } = await visit(book.path);
    await open(`/cast?name=${name}`);
    await unfold("Rename");
    await page.getByLabel("The new name").fill("Zeno Quill");
    await press("Rename…");
    await press(`Rename ${name} to Zeno Quill`);
    await see("Renamed, in");
    await follow("Zeno Quill");
    await unfold("Add a fact");
    await page.getByLabel("Of what, or whom").fill("pet");
    await page.locator("[action$='/facts'] [name=value]").fill("keeps a newt");
    await press("Add the fact");
    await see("keeps a newt");
    await follow("Branches");
    await page.getByLabel("Name").fill("wetter");
    await page.getByLabel("From chapter").fill("2");
    await press("Start the branch");
    await press("Write a chapter…");
    await press("Write its next chapter");
    await see("Chapter 2 of “wetter” is written.");
    expect(await page.locator(".columns .prose").count()).toBe(2);
    await press("Adopt…");
    await press("Adopt “wetter”");
    await see("now the book's");
    await runBook(book);
    const moved = textOf(book, 1);
    await open("/scenes/1");
    await unfold("Move it");
    await page.getByLabel("To follow scene").fill("3");
    await press("Move…");
    await press("Move scene 1 to follow scene 3");
    await see("It is now scene 3.");
    expect(textOf(book, 3)).toBe(moved);
    await unfold("Insert a scene");
    await page.getByLabel("Or its text").fill("Nobody came.");
    await press("Preview the new scene");
    await press("Insert a scene after scene 3");
    await see("Your scene is in the book");
    await follow("Timeline");
    await page.getByRole("spinbutton", { name: "Scene" }).fill("2");
    await page.getByLabel("Time since").fill("3 days");
    await press("Set the gap");
    await see("The gap is set");
    await follow("Your words");
    await page.getByLabel("Your outline").fill("Chapter 3: The ferry sinks.");
    await page.getByLabel("Tags").fill("ferries, newts");
    await press("Save the listing");
    await see("The listing is saved.");
    await press("Save the outline");
    await see("The next run takes it in.");
    expect([operations.listing(book).tags, operations.outlineText(book)]).toEqual([
      ["ferries", "newts"],
      expect.stringContaining("sinks"),
    ]);
    expect(operations.verifyBook(book).damage).toEqual([]);
  });

  test("an author releases and copies a chapter, asks the readers, restores a backup and puts the book away", async () => {
    const book = await writtenBook();
    const ending = textOf(book, 4).slice(-20, -2);
    book.db.close();
    const { page, press, follow, see, open } = await visit({ shelf: book.path.replace(/book\.db$/, "") }, undefined, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await open("/backups");
    await press("Back up now");
    await see("is backed up");
    await follow("Release");
    await press("Release");
    await see("Readers have 1 chapter.");
    await follow("Copy and notes");
    await press("Copy the chapter");
    await see("Copied.");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(ending);
    await follow("Readers");
    await press("Ask them…");
    await press("Ask the readers");
    await see("have been asked");
    expect(await page.locator(".columns .card").count()).toBeGreaterThan(1);
    await follow("Backups");
    await page.getByRole("button", { name: "Restore…" }).last().click();
    await press("Restore the backup");
    await see("Restored, with 4 scenes.");
    await follow("Release");
    await see("In hand");
    expect(await page.locator("tbody .badge").count()).toBe(0);
    await follow("Settings");
    await press("Put it away");
    await see("The book is put away.");
    await follow("← Shelf");
    await see("1 book put away");
  });
});
