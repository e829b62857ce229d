import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { exportBook } from "../../../src/features/publishing/export.ts";
import { addMatter, hideMatter, nameVolume } from "../../../src/features/publishing/operations.ts";
import { append } from "../../../src/store/append.ts";
import { markChapter } from "../../../src/story/approval.ts";
import { typeset } from "../../../src/text/typography.ts";
import { newBook } from "../../support/books.ts";
import { addChapter } from "./direct.ts";

const EPUBCHECK = "/usr/share/java/epubcheck.jar";
const HOSTILE = '<script>alert(1)</script> & "../x" [a](javascript:b)';

function awkwardBook(now?) {
  const book = newBook({ title: HOSTILE, scenes: 9, now, settings: { penName: "Zoë <i>", language: "French" } });
  const listing = { title: HOSTILE, blurb: HOSTILE, tags: [HOSTILE, " "], warnings: [] };
  append(book.db, [{ type: "listing.written", listing }]);
  addChapter(book, [`It was *not* ${HOSTILE}\u0008.`, "On it ran.", "```\nLevel: 3\nHP: 9\n```"], {
    title: HOSTILE,
    runOns: [1],
  });
  addChapter(book, ["| a | b | c |\n|---|---|---|\n| 1 | 2 | 3 |\n\n> Quoted\n\n```\n```"], { origin: "imported" });
  addChapter(book, ["Half done.", "Unwritten."], { written: 1 });
  return book;
}

async function exported(book, name, options?) {
  const path = join(dirname(book.path), name);
  await exportBook(book, path, options);
  return readFileSync(path);
}

test("EPUBCheck finds nothing to say of an awkward book", { timeout: 120_000 }, async ({ skip }) => {
  skip(!existsSync(EPUBCHECK) && !process.env.CI, `${EPUBCHECK} is not installed`);
  const book = awkwardBook();
  await exported(book, "book.epub");
  const quickStart = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
  const args = [...quickStart, "-jar", EPUBCHECK, "--failonwarnings", join(dirname(book.path), "book.epub")];
  const { status, stdout, stderr } = spawnSync("java", args, { encoding: "utf8" });
  expect(stdout + stderr).toContain("No errors or warnings detected");
  expect(status).toBe(0);
});

test("an EPUB holds the text, and the same head gives the same bytes at another time", async () => {
  const epub = await exported(awkwardBook(), "a.epub");
  expect(
    epub.equals(
      await exported(
        awkwardBook(() => Date.UTC(new Date().getUTCFullYear(), 0)),
        "b.epub",
      ),
    ),
  ).toBe(true);
  const files = unzipSync(epub);
  const read = (name) => parseDocument(strFromU8(files[`EPUB/${name}`]), { xmlMode: true });
  const textOf = (name, tag) => DomUtils.getElementsByTagName(tag, read(name)).map(DomUtils.textContent);
  expect(textOf("chapter-1.xhtml", "p")).toEqual([
    `It was not ${HOSTILE.replace(/"(.*)"/, "«\u00a0$1\u00a0»")}.`,
    "On it ran.",
  ]);
  expect(textOf("chapter-1.xhtml", "h1")).toEqual([`Chapter 1: ${typeset(HOSTILE, "fr")}`]);
  expect(textOf("chapter-1.xhtml", "em")).toEqual(["not"]);
  expect(textOf("chapter-1.xhtml", "hr")).toHaveLength(1);
  expect(["dc:title", "dc:creator", "dc:language"].flatMap((tag) => textOf("package.opf", tag))).toEqual([
    HOSTILE,
    "Zoë <i>",
    "fr",
  ]);
  expect(textOf("statement.xhtml", "p").join()).toMatch(/written by AI.*imported/);
});

test("a reading copy marks what is unfinished, unapproved and unwritten, and --ready leaves it out", async () => {
  const book = awkwardBook();
  append(book.db, [markChapter(2, false)]);
  for (const name of ["a.md", "a.html", "a.TXT"]) {
    const text = String(await exported(book, name));
    expect(text).toMatch(
      /Chapter 3 is unfinished, with 1 scene.*approved by the author: chapter 2\..*3 further scenes/,
    );
    expect(text).toContain("Half done.");
    expect(String(await exported(book, name, { ready: true }))).not.toMatch(/Half done|Quoted/);
  }
});

test("a volume keeps the serial's chapter numbers, and says when it is in progress", async () => {
  const text = String(await exported(awkwardBook(), "a.md", { volume: 2, volumeChapters: 2 }));
  expect(text.match(/^## .*/gm)).toEqual(["## Chapter 3"]);
  expect(text).toContain("This volume is in progress.");
});

test("an export that cannot be made says why, and writes nothing", async () => {
  const book = awkwardBook();
  await expect(exported(book, "a.pdf")).rejects.toThrow(".md, .html, .epub, .docx or .txt");
  await expect(exported(book, "a.md", { volume: 2 })).rejects.toThrow("There is no volume 2");
  await expect(exported(newBook(), "a.md")).rejects.toThrow("No chapter is written yet");
  expect(existsSync(join(dirname(book.path), "a.md"))).toBe(false);
});

test("a volume has set quotes, its subtitle, a copyright page, the author's matter, and the statement where they put it", async () => {
  const book = newBook({
    title: "The Ferry",
    now: () => Date.UTC(2031, 5),
    settings: { penName: "A. Writer", aiStatement: "back" },
  });
  addChapter(book, [`"It's late--go."`]);
  await nameVolume(book, { subtitle: "Low Water" });
  await addMatter(book, { title: "Also by", text: "[More](https://example.org/more)", back: true });
  await addMatter(book, { title: "Dedication", text: "For the night shift." });
  await addMatter(book, { title: "Plans", text: "He drowns." });
  await hideMatter(book, { page: 3 });
  const files = unzipSync(await exported(book, "a.epub", { volume: 1 }));
  const read = (name) => strFromU8(files[`EPUB/${name}`]);
  expect(
    read("package.opf")
      .match(/(?<=idref=")[\w-]+/g)
      .join(" "),
  ).toBe("cover title copyright front-1 nav chapter-1 back-0 statement remarks");
  expect(read("chapter-1.xhtml")).toContain(">“It’s late—go.”<");
  expect(read("title.xhtml")).toContain("Low Water");
  expect(read("copyright.xhtml")).toContain("Copyright © 2031 A. Writer.");
  expect(read("back-0.xhtml")).toContain('<a href="https://example.org/more">More</a>');
});

test("a range of chapters is exported alone", async () => {
  const book = newBook();
  for (const n of [1, 2, 3, 4]) addChapter(book, [`Heron ${n}.`]);
  expect(String(await exported(book, "a.md", { chapters: "2-3" })).match(/Heron \d/g)).toEqual(["Heron 2", "Heron 3"]);
  await expect(exported(book, "a.md", { chapters: "3-9" })).rejects.toThrow(/no chapter 9/);
  await expect(exported(book, "a.md", { chapters: "3-2" })).rejects.toThrow(/rising range/);
});
