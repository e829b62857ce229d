import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { debris } from "../../research/debris/study.ts";
import { detection } from "../../research/detection/study.ts";
import { exampleDrift } from "../../research/example/replay.ts";
import { driftOf, isStale, verdictOn } from "../../research/recordings/drift.ts";
import { replayed } from "../../research/recordings/study.ts";
import { unpackExample } from "../../scripts/example-book.ts";
import { packaged } from "../../src/host/package.ts";
import { closeBook } from "../../src/index.ts";
import { tempFolder } from "../support/books.ts";

/** Every study that rests on recorded answers, with the numbers by which a page might quote it without a link. */
const STUDIES = {
  example: { drift: exampleDrift, headline: /\$0\.27\b|\b4\.(?:29|3) calls|43,400/ },
  detection: { drift: async (book) => (await replayed(detection, book)).drift, headline: /44 of 48/ },
  debris: { drift: async (book) => (await replayed(debris, book)).drift, headline: /Debris found: \d/ },
};

const under = (folder) => readdirSync(packaged(folder), { recursive: true }).map((file) => join(folder, file));
const pages = ["README.md", "CONTRIBUTING.md", "fixtures/README.md", ...["docs", "plan", "research"].flatMap(under)]
  .filter((file) => file.endsWith(".md"))
  .map((file) => [file, readFileSync(packaged(file), "utf8")]);

/** The paragraphs, list items and table rows that give a figure of a study. Its own page counts as one. */
function passagesGiving(study) {
  const own = join("research", study, "README.md");
  return pages.flatMap(([file, text]) => {
    if (file === own) return `${file}: ${text.match(/^## Result\n\n.*/m)?.[0]}`;
    const links = (passage) =>
      [...passage.matchAll(/\]\(([^)#]+)/g)].some(([, target]) => join(dirname(file), target) === own);
    const hasNumber = (passage) => /\d/.test(passage.replace(/\]\([^)]*\)/g, ""));
    return text
      .split(/\n(?=\n|- |\|)/)
      .filter((passage) => STUDIES[study].headline.test(passage) || (links(passage) && hasNumber(passage)))
      .map((passage) => `${file}: ${passage}`);
  });
}

test.each(Object.keys(STUDIES))(
  "every page calls the figures of %s stale if they are, and only then",
  async (study) => {
    const book = unpackExample(tempFolder());
    onTestFinished(() => closeBook(book));
    const drift = await STUDIES[study].drift(book);
    const untrue = passagesGiving(study).filter((passage) => /\bstale\b/i.test(passage) !== isStale(drift));
    expect(untrue, verdictOn(drift)).toEqual([]);
  },
);

test("a request that is only renamed is current, and one that is reworded, added or left out is stale", () => {
  const asked = (name, digest, role = "auditor") => ({ name, role, digest });
  const recorded = [asked("a", "1"), asked("b", "2", "planner")];
  const verdict = (...today) => verdictOn(driftOf(recorded, today));
  expect(verdict(asked("x", "1"), asked("y", "2"))).toMatch(/^Current/);
  expect(verdict(asked("a", "3"), recorded[1])).toMatch(/^Stale.* 1 differ \(1 auditor\)\.$/);
  expect(verdict(...recorded, asked("c", "3", "scout"))).toMatch(/^Stale.* 1 differ \(1 scout\)\.$/);
  expect(verdict(recorded[0])).toMatch(/^Stale.*answered\. 1 were not reached \(1 planner\)\.$/);
});

/** A copy of the project with one piece of its source replaced. Returns a way to run its scripts. */
function projectWith(file, from, to) {
  const root = tempFolder();
  for (const name of ["src", "scripts", "research", "package.json"])
    cpSync(packaged(name), join(root, name), { recursive: true });
  for (const name of ["node_modules", "dist", "assets", "migrations", "fixtures"])
    symlinkSync(packaged(name), join(root, name));
  const source = readFileSync(join(root, file), "utf8");
  expect(source).toMatch(from);
  writeFileSync(join(root, file), source.replace(from, to));
  return (...script) => execFileSync(process.execPath, ["--import", "tsx", ...script], { cwd: root, encoding: "utf8" });
}

test("with every role's instructions replaced, the example builds and both studies say that they are stale", () => {
  const run = projectWith("src/prompt/wrapped.ts", /=> .*/s, '=> "Say banana.";');
  expect(run("scripts/example.ts", "book")).toContain("7 chapters, 26346 words");
  expect(run("research/example/run.ts")).toMatch(/^Stale: .* differ \(1 listing, 1 architect, /);
  const scored = run("research/detection/run.ts");
  expect(scored).toMatch(/^Stale: .* 1 differ \(1 auditor\)\. \d+ were not reached/);
  expect(scored).not.toMatch(/blocked/);
});

test("with a new defaulted field in the contract, the example keeps its seven chapters", () => {
  const run = projectWith("src/story/plan.ts", /contractSchema = z\.object\(\{/, '$& weather: z.string().default(""),');
  expect(run("scripts/example.ts", "book")).toContain("7 chapters, 26346 words");
});
