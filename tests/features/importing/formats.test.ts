import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readManuscript } from "../../../src/features/importing/manuscript.ts";
import { serialist } from "../../support/cli.ts";
import { docx, epub, folderOf, run, zipped } from "./files.ts";
import { outline, prose, read, scenesIn } from "./samples.ts";

const P = `<p>${prose()}</p>`;

test("a page gives its text, emphasis, breaks and tables, and none of its scripts", async () => {
  const page = `<!doctype html><title>Salt</title><style>.c1{font-style:italic}</style><script>alert(1)</script>
    <nav><a href="#1">Chapter 1</a></nav><h2>Chapter 1<br>The Quay</h2>
    <p>It was <i>not </i>the <span class="c1">same</span>
    boat &amp; she<span class="pagenum">7</span> knew it.<hr><div>One.<br><br>Two,<br>three.</div>
    <table><tr><td><p>Luck</p><td>4</table><h2>Chapter 2</h2>${P}`;
  const book = await read(page, "saved.htm");
  expect(book.title).toBe("Salt");
  expect(outline(book)).toEqual(["Chapter 1: The Quay", "Chapter 2"]);
  expect(scenesIn(book)).toEqual([
    "It was *not* the *same* boat & she knew it.",
    "One.\n\nTwo,\nthree.\n\n| Luck | 4 |",
    prose(),
  ]);
});

test("an EPUB is read in the order of its spine, and a chapter may cross its files", async () => {
  const font = { "META-INF/encryption.xml": '<encryption><enc:CipherReference URI="a.otf"/></encryption>' };
  const pages = [
    `<section epub:type="dedication">${P}</section>`,
    `<h2>I</h2>${P}<h2>II</h2><p>Begun.</p>`,
    "<p>Ended.</p>",
  ];
  const book = await read(epub(pages, { more: font }), "book.epub");
  expect(book).toMatchObject({ title: "Salt & Tar", author: "Ann Other" });
  expect(scenesIn(book)).toEqual([prose(), "Begun.\n\nEnded."]);
});

test("an EPUB whose headings are pictures is divided by its table of contents", async () => {
  const book = await read(epub([P, P, P, P], { listed: ["Copyright", "Prologue", "Salt", "Tar"] }), "book.epub");
  expect(outline(book)).toEqual(["prologue:Prologue", "Salt", "Tar"]);
});

test("a Word file whose headings are only bold keeps its chapters and italics", async () => {
  const paragraphs = [
    run("Chapter One", "<w:b/>"),
    run("It was ") + run("hers", "<w:i/>") + run("."),
    run("Chapter Two", "<w:b/>"),
    run(prose()),
  ];
  const book = await read(docx(paragraphs.map((runs) => `<w:p>${runs}</w:p>`).join("")), "book.docx");
  expect(outline(book)).toEqual(["Chapter One", "Chapter Two"]);
  expect(scenesIn(book)).toEqual(["It was *hers*.", prose()]);
});

test.each([
  [["prologue.md", "1.md", "2.txt", "10.md", "epilogue.md"]],
  [["Chapter One.txt", "Chapter Two.txt", "Chapter Nine.txt", "Chapter Eleven.txt"]],
  [["part-1.txt", "part-2.txt", "part-10.txt"]],
  [["IV.txt", "V.txt", "IX.txt"]],
  [["Book 2/ch9.md", "Book 2/ch10.md", "Book 10/ch1.md"]],
])("a folder, or a zip of it, is read in natural order: %j", async (names) => {
  const files = Object.fromEntries(names.map((name) => [name, `This is the text of ${name}, and no other.`]));
  const litter = { ".DS_Store": "\0", "cover.png": "x", "README.md": "Read these in order, please." };
  for (const book of [
    await readManuscript(folderOf({ ...files, ...litter })),
    await read(zipped({ ...litter, ...files }), "all.zip"),
  ]) {
    expect(scenesIn(book)).toEqual(Object.values(files));
    expect(book.warnings).toContain("Left out, as not text: cover.png.");
  }
});

test("a file in a folder is one chapter under its own heading, unless it holds several", async () => {
  const folder = folderOf({
    "a.md": `# Salt\n\n${prose()}\n\n## Later\n\n${prose()}`,
    "b.txt": `Chapter 2\n\n${prose()}\n\nChapter 3\n\n${prose()}`,
    "c_the_bar.txt": prose(),
  });
  expect(outline(await readManuscript(folder))).toEqual(["Salt", "Chapter 2", "Chapter 3", "C the bar"]);
});

test("files as long as volumes are divided by their own headings", async () => {
  const volume = ["I", "II"].map((number) => `${number}\n\n${`${prose(50)}\n\n`.repeat(12)}`).join("");
  const book = await readManuscript(
    folderOf({ "Book 1.txt": `Book 1\n\n${volume}`, "Book 2.txt": `Book 2\n\n${volume}` }),
  );
  expect(outline(book)).toEqual(["Book 1, I", "Book 1, II", "Book 2, I", "Book 2, II"]);
});

test("an encoding in doubt is reported with the flag that settles it", async () => {
  const bytes = iconv.encode("Да, он ушёл.", "koi8-r");
  expect((await read(bytes)).warnings[0]).toMatch(/in doubt.*--encoding/);
  expect(scenesIn(await read(bytes, "book.txt", { encoding: "KOI8-R" }))).toEqual(["Да, он ушёл."]);
});

test.each(["PK’s last case", "OTTO woke", "<Body tempered>", "<html> was all it said", "%PDF-1.7 was all it said"])(
  "a story that begins %s is read as it stands",
  async (start) => {
    const text = `${start}. <Head wound closed> The boat came in.`;
    expect(scenesIn(await read(Buffer.from(text), "book.txt"))).toEqual([text]);
  },
);

test("prose between two rules at the top of a file is story, and not metadata", async () => {
  const book = await read(
    Buffer.from("---\nPlace: the docks\n\nThe boat came in.\n---\n\nNobody met it.\n"),
    "book.txt",
  );
  expect(scenesIn(book).join()).toContain("The boat came in.");
});

function claimingToHold(size) {
  const bytes = Buffer.from(zipSync({ "a.txt": randomBytes(300_000) }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

test.each([
  ["an empty file", " \n", /it is empty/],
  ["a PDF", "%PDF-1.4\n%%EOF\n", /it is a PDF/],
  ["a file past the limit", Buffer.allocUnsafe(100_000_001), /limit of 100 MB/],
  ["an archive that unpacks past the limit", claimingToHold(200_000_000), /unpacks to more than the limit of 100 MB/],
  ["half an archive", epub([P]).subarray(0, 200), /damaged or incomplete/],
  ["a locked EPUB", epub([P], { more: { "META-INF/encryption.xml": '<CipherReference URI="a.xhtml"/>' } }), /DRM/],
  ["absurd nesting in a page", `<html>${"<div>".repeat(100_000)}`, /nested more than 1000 deep/],
  ["absurd nesting in a Word file", docx("<w:sdt>".repeat(100_000)), /nested more than 1000 deep/],
])("%s is refused with the cause", async (_, content, cause) => {
  const bytes = Buffer.isBuffer(content) ? content : Buffer.from(content);
  await expect(readManuscript({ name: "book", bytes })).rejects.toThrow(cause);
});

test("neither a dry run nor a refusal leaves a database behind", async () => {
  const folder = folderOf({ "salt.txt": "Chapter 1\n\nThe boat came in.\n", "empty.txt": "" });
  const [dry, refused] = await Promise.all([
    serialist(folder, "import", "salt.txt", "--dry-run", "--json"),
    serialist(folder, "import", "empty.txt"),
  ]);
  expect(dry.json()).toMatchObject({
    title: "salt",
    encoding: "utf-8",
    sections: [{ kind: "chapter", title: "Chapter 1", words: 4 }],
  });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/^serialist: .*empty.*\n$/) });
  expect(readdirSync(folder).sort()).toEqual(["empty.txt", "salt.txt"]);
});
