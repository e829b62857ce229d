import fc from "fast-check";
import { Parser } from "htmlparser2";
import { marked } from "marked";
import { expect, test } from "vitest";
import { languageTag } from "../../../src/features/book/language-tag.ts";
import { plainText } from "../../../src/features/publishing/copy/text.ts";
import { folderName } from "../../../src/features/publishing/library/folder.ts";
import { sceneHtml } from "../../../src/features/publishing/markup/scene-html.ts";
import { statement } from "../../../src/features/publishing/statement.ts";
import { fromMarkdown, fromMarkdownLine, toMarkdown, toMarkdownLine } from "../../../src/text/markdown.ts";

const PIECES = [
  "<script>",
  "</p>",
  "<img src=x onerror=y>",
  "[a](javascript:b)",
  "![a](b)",
  "[a]: javascript:b",
  "[a]",
  "<javascript:b>",
  "<!-- scene -->",
  "&lt;",
  "```",
  "\n```\n",
  "~~~",
  "`",
  "\\",
  "*",
  "**",
  "_",
  "|",
  "# ",
  "> ",
  "- ",
  "\n",
  "\n\n",
  "    ",
  "word",
  ": ",
  '"',
  "(",
  "]",
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" }).map((pieces) => pieces.join(""));
const always = (check) => fc.assert(fc.property(texts, check), { seed: 1, numRuns: 1500 });

function namesIn(html) {
  const names = [];
  const parser = new Parser({
    onopentag: (tag, attributes) => names.push(tag, ...Object.keys(attributes)),
    oncomment: () => names.push("comment"),
  });
  parser.end(html);
  return names;
}

test("no text brings a tag, an attribute or a link of its own into HTML", () => {
  const ours = "p em strong code br hr blockquote div table tbody tr td th class colspan border data-source".split(" ");
  always((text) => {
    const html = ["web", "paste", "epub"].map((medium) => sceneHtml(text, { medium, reversible: true })).join("");
    expect(namesIn(html).filter((name) => !ours.includes(name))).toEqual([]);
  });
});

test("a Markdown viewer finds no tag, link or comment in exported text, and the escaping can be undone", () => {
  always((text) => {
    const html = marked.parse(`${toMarkdown(text)}\n\n## ${toMarkdownLine(text)}`);
    expect(namesIn(html).filter((name) => ["a", "img", "script", "comment"].includes(name))).toEqual([]);
    expect(fromMarkdown(toMarkdown(text))).toBe(text);
    expect(fromMarkdownLine(toMarkdownLine(text))).toBe(text.replace(/\s+/g, " "));
  });
});

test("emphasis and breaks are real, and a link is shown as it was typed", () => {
  const text = "It was *not* **so** & [a](javascript:b)\n\n* * *\n\n5 * 3";
  expect(sceneHtml(text)).toBe(
    "<p>It was <em>not</em> <strong>so</strong> &amp; [a](javascript:b)</p>\n<hr/>\n<p>5 * 3</p>",
  );
  expect(plainText(text)).toBe("It was not so & [a](javascript:b)\n\n* * *\n\n5 * 3\n");
});

test("a status box is a box on the web, a bare table when pasted, and never wider than two columns in an EPUB", () => {
  const sheet = "```\nSTATUS\nLevel: 3\n```";
  const rows = '<tbody><tr><td colspan="2">STATUS</td></tr>\n<tr><td>Level:</td><td>3</td></tr></tbody></table>';
  expect(sceneHtml(sheet)).toBe(`<div class="box"><table>${rows}</div>`);
  expect(sceneHtml(sheet, { medium: "paste" })).toBe(`<table border="1">${rows}`);
  const wide = "| Skill | Rank | Cost |\n|---|---|---|\n| Appraise | 2 | 5 |";
  expect(sceneHtml(wide)).toContain("<th>Cost</th>");
  expect(sceneHtml(wide, { medium: "epub" })).toBe(
    '<div class="box"><p><strong>Skill:</strong> Appraise · <strong>Rank:</strong> 2 · <strong>Cost:</strong> 5</p></div>',
  );
  expect(sceneHtml("[Skill gained: Appraise]")).toBe('<div class="box"><p>Skill gained: Appraise</p></div>');
});

test("the statement tells written, imported and edited text apart, and claims no AI text where there is none", () => {
  expect(statement({}, { model: 1200, imported: 300, edited: 50 }, "model").join(" ")).toMatch(
    /1,200 words of 1,550 words were written by AI.*300 words .* imported.*50 words .* edited by hand.*AI image model/,
  );
  expect(statement({}, { model: 0, imported: 300, edited: 0 }).join(" ")).not.toContain("AI");
});

test("a language is found by its name or its tag", () => {
  const names = ["", "British English", "French", "Deutsch", "Brazilian Portuguese", "pt-br", "Hebrew", "Elvish"];
  expect(names.map(languageTag)).toEqual(["en", "en", "fr", "de", "pt", "pt-BR", "he", "und"]);
});

test("no two files share a folder, even where case is ignored", () => {
  const folders = ["a-b.db", "A-b.db", "a b.db", "a-b.sqlite", "书.db", "..db", "_assets.db"].map(folderName);
  expect(new Set(folders).size).toBe(folders.length);
  expect(folders.filter((name) => !/^[a-z0-9][a-z0-9_-]*$/.test(name))).toEqual([]);
});

test("a system's message stays one line, and plain text has no Markdown", () => {
  const line = "[400 XP. Source: the Sump]";
  expect(sceneHtml(line, { medium: "paste" })).toBe(`<p>${line}</p>`);
  expect(sceneHtml(`${line}\n[Level: 2]`)).toContain('<td colspan="2">400 XP. Source: the Sump</td>');
  expect(plainText("> *Dear* Oda\n\n| **Level** | 3 |\n|---|---|\n| HP \\| MP | 9 |\n\n**[Level up]**")).toBe(
    "Dear Oda\n\nLevel: 3\nHP | MP: 9\n\n[Level up]\n",
  );
});
