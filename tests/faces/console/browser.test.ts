import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { verifyBook } from "../../../src/features/book/backup.ts";
import { status } from "../../../src/features/book/status.ts";
import { directives } from "../../../src/features/directing/directives.ts";
import { ProviderError } from "../../../src/models/port.ts";
import { newBook, runBook, scripted, tempFolder, writtenBook } from "../../support/books.ts";
import { until } from "../../support/cli.ts";
import { inChromium } from "./chromium.ts";
import { faultfinding } from "./served.ts";

inChromium((visit) => {
  test("an author starts a book, watches it being written, extends and pauses it, and takes it away", async () => {
    const { page, press, follow, see } = await visit(join(tempFolder(), "book.db"));
    expect(page.url()).not.toContain("token");
    await page.getByLabel("Brief").fill("A lighthouse keeper's last winter.");
    await page.getByLabel("Scenes").fill("2");
    await page.getByLabel("Words a scene").fill("5");
    await press("Start the book");
    await page.getByRole("alert").waitFor();
    expect(await page.getByLabel("Brief").inputValue()).toContain("lighthouse");
    await page.getByLabel("Words a scene").fill("150");
    await press("Start the book");
    await press("Run");
    await see("2 of 2");
    await press("Pause");
    await see("The book is paused.");
    await press("Extend");
    await see("2 of 26");

    await follow("Publish");
    await press("Make covers");
    await see("Made 1 cover.");
    await page.waitForFunction(() => document.images[1].naturalWidth === 400);
    await page.getByLabel("Format").selectOption("md");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
    expect(readFileSync(await download.path(), "utf8")).toContain("Chapter 1");
  });

  test("a manuscript uploaded to a shelf can be read and searched at once", async () => {
    const { page, press, follow, see } = await visit({ shelf: tempFolder() });
    await follow("Start a book");
    const text = "# Salt\n\n## Chapter 1\n\nThe café shut at dusk.\n\n## Chapter 2\n\nA heron stood in the weir.\n";
    const buffer = Buffer.from(`\ufeff${text}`, "utf16le");
    await page.getByLabel("Manuscript").setInputFiles({ name: "salt.md", mimeType: "text/markdown", buffer });
    await press("See how it divides");
    await press("Keep this split");
    await see("as 2 scenes");
    await page.keyboard.press("/");
    await page.keyboard.type("café\n");
    await follow("Chapter 1, scene 1");
    await page.locator(".reader").getByText("The café shut at dusk.").waitFor();
  });

  test("by keyboard, a passage shows its repair, its facts and its findings; an edit shows its impact first", async () => {
    const book = await writtenBook({}, faultfinding());
    const { page, press, follow, see } = await visit(book.path, {});
    await follow("Read chapter 1");
    await page.waitForLoadState();
    const margin = page.getByRole("complementary");
    const stepTo = (text) =>
      until(() => page.keyboard.press("j").then(() => margin.getByText(text, { exact: true }).count()));
    await stepTo("Repaired");
    expect(await margin.locator("del").count()).toBeGreaterThan(0);
    await stepTo("Facts established");
    expect(await page.locator(".passage.selected").innerText()).toContain(
      await margin.locator("q").first().innerText(),
    );
    await stepTo("Findings");
    await page.keyboard.press("m");
    await page.keyboard.type("She has her reasons.\n");
    await see("Dismissed.");
    expect(book.view.judgements.findings(2, 2)[0].dismissed).toBe("She has her reasons.");

    const { text } = book.view.manuscript.scene(3);
    await follow("Scene 3");
    await page.getByText("Edit the text yourself").click();
    await page.getByRole("textbox", { name: "Text" }).fill(`${text}\n\nThe bell rang twice.`);
    await press("Preview the edit");
    await see("Later scenes rechecked");
    expect(book.view.manuscript.scene(3).text).toBe(text);
    await press("Save scene 3");
    await see("Your text is in the book.");
    expect(book.view.manuscript.scene(3).text).toContain("The bell rang twice.");
    await press("Revert to this text…");
    await press("Save scene 3");
    await until(() => book.view.manuscript.scene(3).text === text);
  });

  test("an author revives a job, gives a directive, rejects one scene, approves the next and orders a rewrite", async () => {
    const book = newBook({ scenes: 1 });
    const refusing = () => Promise.reject(new ProviderError("request", "Refused."));
    await runBook(book, scripted({ drafter: refusing }));
    const model = scripted();
    const { page, press, follow, see } = await visit(book.path, {});
    await follow("Inbox");
    await press("Try again");
    await see("will be tried again");
    await follow("Direct");
    await page.getByLabel("Directive").fill("Nobody drowns.");
    await page.getByLabel("Kind").selectOption("constraint");
    await press("Give the directive");
    await see("Locked word for word.");
    expect(directives(book)).toMatchObject([{ kind: "constraint", text: "Nobody drowns." }]);

    await runBook(book, { ...model, only: ({ role }) => role !== "scene" });
    await follow("Settings");
    await page.getByLabel(/^Approval/).selectOption("scene");
    await press("Save");
    await see("“Approval” is now scene.");
    await runBook(book, model);
    await follow("Inbox");
    await page.getByLabel("A note").fill("Start on the quay.");
    await press("Reject");
    await see("Rejected.");
    await runBook(book, model);
    expect(model.prompts("drafter").at(-1)).toContain("Start on the quay.");
    await page.reload();
    expect(status(book).scenes.accepted).toBe(0);
    await press("Approve");
    await see("Approved.");
    expect(status(book).scenes.accepted).toBe(1);

    await follow("Direct");
    await follow("Count");
    await see("1 scene");

    await page.goto(page.url().replace(/direct.*/, "scenes/1"));
    await page.getByText("Have it rewritten").click();
    await page.getByLabel("What should be different").fill("More rain.");
    await press("Preview the rewrite");
    await press("Rewrite scene 1");
    await see("Ordered.");
    await runBook(book, model);
    expect(model.prompts("drafter").at(-1)).toContain("More rain.");
    expect(verifyBook(book).damage).toEqual([]);
  });

  test("on a phone no page is wider than the screen, and the slider moves the cast through the book", async () => {
    const book = await writtenBook({}, faultfinding());
    const { page, press, follow } = await visit(book.path, {}, { viewport: { width: 360, height: 740 } });
    const links = await page.locator(".rail nav a").evaluateAll((all) => all.map((each) => each.href));
    expect(links.length).toBeGreaterThan(10);
    for (const link of [...links, `${links[0]}/chapters/1`, `${links[0]}/scenes/1`]) {
      await page.goto(link);
      expect([link, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([link, 360]);
    }
    await press("Menu");
    await follow("Cast");
    await page.waitForLoadState();
    const sources = page.locator("[data-slid] .source");
    expect(await sources.count()).toBeGreaterThan(0);
    await page.getByRole("slider").press("Home");
    await page.waitForURL(/scene=1&/);
    expect(await sources.count()).toBe(0);
  });
});
