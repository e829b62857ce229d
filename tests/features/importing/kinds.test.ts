// Other forms of the faults in cases.test.ts.

import { describe, expect, test } from "vitest";
import { splitOf } from "../../../src/features/importing/import.ts";
import { chaptersIn, readManuscript } from "../../../src/features/importing/manuscript.ts";
import { docx, epub, folderOf, run, zipped } from "./files.ts";
import { filled, outline, prose, read, scenesIn } from "./samples.ts";

const P = `<p>${prose()}</p>`;
const p = (inner, look = "") => `<w:p><w:pPr>${look}</w:pPr>${inner}</w:p>`;
const page = (body, css = "") => read(`<html><head><style>${css}</style></head><body>${body}</body></html>`, "b.html");
const sketch = (...lines) => filled(lines.join("\n\n"));
const headed = (...headings) => read(sketch(...headings.flatMap((heading) => [heading, "~", "~"])));
const textOf = async (manuscript) =>
  scenesIn(await manuscript)
    .join("\n\n=\n\n")
    .replaceAll(prose(), "~");

describe("private matter is never story", () => {
  test.each([
    ["She left.\n\n%%\nPlan:\n\nhe dies\n%%\n\nHe stayed.", "She left.\n\nHe stayed."],
    ["She {~~ran~>left~~}{>>why?<<}.\n\n[//]: # (cut)", "She left."],
    ['She <span style="display:none">spy</span>left <del>twice</del>.', "She left."],
    [
      "She saw [it][1].\n\n![][image1]\n\n[1]: https://example.org\n[image1]: <data:image/png;base64,AAAA>",
      "She saw it.",
    ],
    [
      "She cast [Fireball](Rare) at 50% and 60%.\n\n[[Level Up]]",
      "She cast [Fireball](Rare) at 50% and 60%.\n\n[[Level Up]]",
    ],
    ["```\n[a](b.c) ~~x~~\n```", "```\n[a](b.c) ~~x~~\n```"],
  ])("in Markdown: %j", async (given, kept) => expect(await textOf(read(`# One\n\n${given}\n`, "b.md"))).toBe(kept));

  test("in a Google Docs page, and its text file", async () => {
    const marks = '<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup><sup><a href="#ftnt1">[1]</a></sup>';
    const notes = `<hr><div><p><a href="#ftnt_ref1">[1]</a><span> A low dam.</span></p></div>
      <div><p><a href="#cmnt_ref1">[a]</a><span>Cut this.</span></p><p><span>Really.</span></p></div>`;
    const html = await page(
      `${P}<p>The weir${marks} held.<span class="c9"> Just.</span></p>${notes}`,
      ".c9{text-decoration:line-through}",
    );
    const text = await read(`${prose()}\n\nThe weir[a][1] held.\n\n________________\n[1] A low dam.\n[a]Cut this.\n`);
    for (const book of [html, text]) {
      expect(await textOf(book)).toBe("~\n\nThe weir held.");
      expect(book.pieces.at(-1)).toMatchObject({ heading: "Footnotes", text: expect.stringContaining("A low dam.") });
      expect(JSON.stringify(book.pieces)).not.toMatch(/Cut this|Really/);
      expect(book.warnings.join()).toMatch(/Left out: \d words/);
    }
  });

  test("in Word: hidden, struck, deleted and moved text, a field's code and a comment", async () => {
    const styles = '<w:styles><w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>';
    const body = p(
      [
        run("She "),
        run("spied and ", "<w:vanish/>"),
        run("lied and ", '<w:rStyle w:val="Aside"/>'),
        run("ran ", "<w:strike/>"),
        "<w:del><w:r><w:delText>wept</w:delText></w:r></w:del>",
        `<w:moveFrom>${run("home")}</w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>`,
        `<w:ins>${run("left", '<w:strike w:val="0"/>')}</w:ins>${run(".")}`,
      ].join(""),
    );
    const parts = {
      "word/styles.xml": styles,
      "word/comments.xml": `<w:comments><w:comment>${p(run("Dull."))}</w:comment></w:comments>`,
    };
    expect(await textOf(read(docx(body, parts), "b.docx"))).toBe("She left.");
  });

  test("a rule for print alone hides nothing", async () =>
    expect(await textOf(page(`<p class="a">${prose()}</p>`, "@media print { .b{} .a{display:none} }"))).toBe("~"));
});

describe("division", () => {
  test.each([
    [["Erstes Kapitel", "Zweites Kapitel", "Drittes Kapitel: Der Fluss"]],
    [["Capítulo diecinueve", "Capítulo veinte", "Capítulo veintiuno"]],
    [["Capitolo ventesimo", "Capitolo ventunesimo", "Capitolo ventiduesimo"]],
    [["Rozdział dwudziesty", "Rozdział dwudziesty pierwszy", "Rozdział dwudziesty drugi"]],
    [["Глава двадцать вторая", "Глава двадцать третья. Река", "Глава двадцать четвёртая"]],
    [["Un", "Deux", "Trois"]],
    [["제일장 둑", "제이장 비", "제삼장 다리"]],
    [["1화", "2화", "3화"]],
  ])("%j count on", async (headings) => {
    const book = await headed(...headings);
    expect(outline(book)).toEqual(headings);
    const [first, ...rest] = chaptersIn(book).map(({ number }) => number);
    expect(rest).toEqual([first + 1, first + 2]);
  });

  test("decorated headings, extras and matter in other languages", async () => {
    const book = await headed(
      "Vorwort",
      "Prolog",
      "❦ Kapitel 1 ❦",
      "◆ Kapitel 2",
      "Extra 1: Winter",
      "<<< Kapitel 3 >>>",
      "Danksagung",
    );
    expect(book.pieces.map(({ kind, heading }) => `${kind} ${heading}`)).toEqual([
      "front Vorwort",
      "prologue Prolog",
      "chapter Kapitel 1",
      "chapter Kapitel 2",
      "interlude Extra 1: Winter",
      "chapter Kapitel 3",
      "back Danksagung",
    ]);
  });

  test("a heading that is printed twice is one", async () => {
    const book = await page(
      `<h2>Chapter 1: Eels</h2><p><b>Chapter 1 - Eels</b></p>${P}<h2>Chapter 2: Rain</h2><p>Rain</p>${P}`,
    );
    expect([outline(book), await textOf(book)]).toEqual([["Chapter 1: Eels", "Chapter 2: Rain"], "~\n\n=\n\n~"]);
  });

  test("a dropped capital in a page joins its word, unless it is one", async () => {
    const body =
      '<h2>Chapter 1</h2><div class="cap">T</div><p>he ferry left.</p><h2>Chapter 2</h2><p>A</p><p>dog barked.</p>';
    expect(await textOf(page(body + P))).toBe("The ferry left.\n\n=\n\nA dog barked.\n\n~");
  });

  test("a prologue is story, though a publisher files it under front matter, or its name is unknown", async () => {
    const filed = epub([`<section epub:type="frontmatter"><h1>Prologue</h1>${P}</section>`, `<h1>Chapter 1</h1>${P}`]);
    expect(outline(await read(filed, "b.epub"))).toEqual(["prologue:Prologue", "Chapter 1"]);
    expect(outline(await headed("Alkusanat", "Chapter 1", "Chapter 2"))[0]).toMatch(/^prologue:/);
  });

  test("Word's numbers come from a style too, in words, before a title", async () => {
    const parts = {
      "word/styles.xml":
        '<w:styles><w:style w:styleId="K"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr></w:style><w:style w:styleId="T"><w:rPr><w:i/></w:rPr></w:style></w:styles>',
      "word/numbering.xml":
        '<w:numbering><w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0"><w:start w:val="9"/><w:numFmt w:val="cardinalText"/><w:lvlText w:val="Chapter %1"/></w:lvl></w:abstractNum><w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num></w:numbering>',
    };
    const chapter = (title) => p(run(title), '<w:pStyle w:val="K"/>') + p(run(prose()), '<w:pStyle w:val="T"/>');
    const book = await read(docx(chapter("Eels") + chapter("Rain"), parts), "b.docx");
    expect([outline(book), scenesIn(book)[0]]).toEqual([["Chapter Nine: Eels", "Chapter Ten: Rain"], `*${prose()}*`]);
  });

  test("an empty paragraph after every paragraph is no break, and two are", async () =>
    expect(await textOf(page([P, P, P, `<p></p>${P}`].join("<p><br></p>")))).toBe("~\n\n~\n\n~\n\n=\n\n~"));

  test.each([
    ["❦", 2],
    ["oOo", 2],
    ["……", 1],
    ["👍", 1],
  ])("%s alone on a line makes %i scenes", async (line, scenes) =>
    expect(scenesIn(await read(`${prose()}\n\n${line}\n\n${prose()}`))).toHaveLength(scenes),
  );
});

test("no-break spaces that stand for every space are spaces, and the author's few stay", async () =>
  expect(await textOf(read(`${prose().replaceAll(" ", "\u00a0")}\n\nMr\u00a0Holt left.`))).toBe(
    "~\n\nMr\u00a0Holt left.",
  ));

describe("when in doubt, it says so", () => {
  const text = sketch(
    "Chapter 1",
    "~",
    "Chapter 2",
    "~",
    "The mill was shut.",
    "~",
    "~",
    "~",
    "Chapter 4",
    "~",
    "Recipes",
    "~",
  );
  const kinds = async (options) =>
    splitOf(await read(text, "b.txt", options)).sections.map(({ kind, title }) => `${kind} ${title}`);

  test("of a long section, a gap in the numbers and a guessed title", async () =>
    expect((await read(text.replace("shut.", `shut.\n\n${prose(30)}`))).warnings).toEqual([
      expect.stringMatching(/^Section 2, "Chapter 2", has \d+ words, where \d+ is usual/),
      expect.stringMatching(/^Section 3, "Chapter 4", follows number 2/),
      expect.stringMatching(/is a guess from the file's name/),
    ]));

  test("and the author corrects the split", async () => {
    expect(await kinds({ startAt: ["the mill was", "Recipes"], as: ["5=back"] })).toEqual([
      ...["Chapter 1", "Chapter 2", "", "Chapter 4"].map((each) => `chapter ${each}`),
      "back Recipes",
    ]);
    expect(await kinds({ move: ["3=0"], join: ["2"] })).toEqual(["chapter Chapter 4", "chapter Chapter 1"]);
    await expect(kinds({ startAt: ["Nowhere"] })).rejects.toThrow(/none begin with "Nowhere"/);
    await expect(kinds({ join: ["9"] })).rejects.toThrow(/there are 3 sections/);
  });

  test("an author's name over the title is not the title", async () =>
    expect(await headed("Анна Речная\n\nСтарая плотина\n\nРоман\n\nГлава 1", "Глава 2")).toMatchObject({
      title: "Старая плотина",
      author: "Анна Речная",
      warnings: [expect.stringMatching(/guess from the first page/)],
    }));

  test.each([
    [{ "Book.scrivx": "<x/>", "Files/Data/synopsis.txt": "Notes." }, /Scrivener project.*Compile/],
    [{ "nwProject.nwx": "<x/>", "content/a.md": "Notes." }, /novelWriter project/],
  ])("a project is refused by name, as a folder or a zip: %j", async (files, message) => {
    await expect(readManuscript(folderOf(files))).rejects.toThrow(message);
    await expect(read(zipped(files), "b.zip")).rejects.toThrow(message);
  });
});
