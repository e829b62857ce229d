import { expect, test } from "vitest";
import { splitOf } from "../../../src/features/importing/import.ts";
import { chaptersIn, readManuscript } from "../../../src/features/importing/manuscript.ts";
import { packaged } from "../../../src/host/package.ts";
import { outline, scenesIn } from "./samples.ts";

const open = (name) => readManuscript(packaged("fixtures", "manuscripts", name));
const numbered = (count, word = "Chapter") => Array.from({ length: count }, (_, i) => `${word} ${i + 1}`);
const FILLER = /Oda carried .*?the marker\./g;
const textOf = async (name) => scenesIn(await open(name)).map((text) => text.replace(FILLER, "~"));

test.each(
  Object.entries({
    "epub-page-list.epub": numbered(3),
    "md-first-line-in-heading.md": numbered(4),
    "epub-archive-notes.epub": ["Chapter 1", "High Water", "Chapter 3", "The Marker"],
    "folder-of-scenes": numbered(2),
    "docx-auto-numbered.docx": numbered(3),
    "docx-drop-cap.docx": numbered(3),
    "en-x-interludes.txt":
      "Silt 1.1|Silt 1.2|Silt 1.x (Interlude; Bram)|Flood 2.1|Flood 2.2|Flood 2.x (Donation Interlude)|Ebb 3.1".split(
        "|",
      ),
    "ru-two-word-numbers.txt": [
      "prologue:Пролог",
      ...["первая", "вторая", "двадцатая", "двадцать первая", "двадцать вторая"].map((each) => `Глава ${each}`),
      "epilogue:Эпилог",
    ],
    "fr-numbers-and-matter.txt": [
      ...["premier", "deux", "vingt", "vingt et un", "vingt-deux"].map((each) => `Chapitre ${each}`),
      "epilogue:Épilogue",
    ],
    "ko-prologue.txt": ["prologue:프롤로그", "제1화 둑", "제2화 방앗간", "제3화 말뚝", "epilogue:에필로그"],
    "ja-parts-and-episodes.txt": [
      "第一章 春, 第1話 堰",
      "第2話 水車",
      "第3話 目印",
      "第二章 夏, 第4話 籠",
      "第5話 雨",
      "第6話 橋",
    ],
    "ja-aozora.txt": ["一", "二", "三"],
    "zh-chapter-dot.txt": ["chapter.001 河堰", "chapter.002 磨坊", "chapter.003 木桩"],
    "ru-parts.txt": ["первая", "вторая"].flatMap((part) => numbered(2, `Часть ${part}, Глава`)),
  }),
)("%s has its chapters", async (name, expected) => expect(outline(await open(name))).toEqual(expected));

test.each([
  ["folder-of-scenes", [3, 3]],
  ["ja-scene-breaks.txt", [6, 1]],
  ["docx-blank-line-break.docx", [2, 2]],
  ["html-ornament-italic.html", [1, 3]],
])("%s has its scenes", async (name, expected) =>
  expect(chaptersIn(await open(name)).map(({ scenes }) => scenes.length)).toEqual(expected),
);

test.each([
  ["fr-numbers-and-matter.txt", ["front Préface", "back Remerciements"]],
  ["ru-parts.txt", ["back Послесловие"]],
])("%s has its matter, none of which is the title", async (name, expected) => {
  const { sections, title, warnings } = splitOf(await open(name));
  expect(sections.filter(({ scenes }) => !scenes).map(({ kind, title }) => `${kind} ${title}`)).toEqual(expected);
  expect(title).toBe(name.replace(".txt", ""));
  expect(warnings.at(-1)).toMatch(/guess from the file's name/);
});

test.each([
  ["docx-submission-title.docx", "THE WEIR"],
  ["md-header-trailing-space.md", "The Weir"],
])("%s has its title and author", async (name, title) =>
  expect(await open(name)).toMatchObject({ title, author: "A. Writer", warnings: [] }),
);

test.each(
  Object.entries({
    "md-comments-links.md": [
      "~ She looked for Bram by the Old Weir.\n\n~ She walked & waited there. See the map.",
      "~ She smiled.",
    ],
    "html-hidden.html": ["~\n\n~", "~\n\nShe laughed and went home."],
    "html-ornament-italic.html": ["~\n\n*Not the marker again, she thought.*\n\n*Come home, the letter said.*"],
    "docx-drop-cap.docx": ["The river rose. ~\n\n~", "Morning came late. ~\n\n~"],
    "md-first-line-in-heading.md": ["**[Level Up]**", "**Level: 3**\n**Strength: 9**", "Splash"].map(
      (each) => `${each}\n\n~\n\n~`,
    ),
    "epub-archive-notes.epub": ["~\n\n~"],
    "epub-status-table.epub": [
      "~\n\n| **Status** |\n| Level | 3 |\n| Skills | Wading 2 |\n|  | Net Mending 1 |\n|  | Haggling 4 |\n| HP \\| MP | 10 \\| 4 |\n\n| Name: Oda |\n| Level: 3 |\n| Strength: 9 |\n\n~",
      "~\n\n~",
    ],
  }),
)("%s has its text, and no more", async (name, expected) =>
  expect((await textOf(name)).slice(0, expected.length)).toEqual(expected),
);

test("speech keeps the dash that Word set as a bullet", async () =>
  expect((await textOf("docx-dialogue-dash-list.docx"))[0]).toMatch(
    /\n\n— Qui a touché au repère.\?\n\n— Personne\.$/,
  ));

test("Aozora's readings and layout marks are gone", async () => {
  const text = (await textOf("ja-aozora.txt")).join("");
  expect(text).toContain("小田は竹籠を提げた。");
  expect(text).not.toMatch(/[《》｜［＃］]/);
});

test("an archive's notes are kept as notes", async () =>
  expect(chaptersIn(await open("epub-archive-notes.epub"))[0].notes).toEqual({
    before: "Oda learns who moved the marker.\n\nLate again, sorry! Exams are over now.",
    after: "Thanks for reading. Next week Bram drowns.",
  }));

test("an interlude with no place among the files draws a warning", async () =>
  expect((await open("folder-interlude")).warnings[0]).toMatch(/place of Interlude 1\.md is unknown.*--move/));

test("another program's project is refused by name", () =>
  expect(open("manuskript-project.msk")).rejects.toThrow(/Manuskript project\. Export .* Compile/));
