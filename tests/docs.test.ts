import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { referencePages } from "../scripts/reference.ts";
import { programFor } from "../src/faces/cli/program.ts";
import { packaged } from "../src/host/package.ts";

const read = (path) => readFileSync(packaged(path), "utf8");
const under = (folder) => readdirSync(packaged(folder), { recursive: true }).map((file) => join(folder, file));
const pages = ["README.md", "CONTRIBUTING.md", ...["docs", "plan", "research"].flatMap(under)].filter((file) =>
  file.endsWith(".md"),
);

test("the command and settings references are what scripts/reference.ts makes of the code, and leave no command out", async () => {
  for (const [path, page] of Object.entries(await referencePages()))
    expect(readFileSync(path, "utf8"), path).toBe(page);
  const names = (await programFor([])).commands.map((command) => command.name()).filter((name) => name !== "help");
  expect(names.filter((name) => !read("docs/commands.md").includes(`### \`${name}`))).toEqual([]);
});

test("every command and option that a page shows exists", async () => {
  const program = await programFor([]);
  const optionsOf = (command) => [...command.options.map(({ long }) => long), ...command.commands.flatMap(optionsOf)];
  const wrong = pages.flatMap((page) =>
    [...read(page).matchAll(/(?:^|`|&& )serialist ([a-z][a-z-]*)([^`\n#|&]*)/gm)].flatMap(([line, name, rest]) => {
      const command = program.commands.find((each) => each.name() === name);
      const known = command && ["--help", ...program.options.map(({ long }) => long), ...optionsOf(command)];
      return known && (rest.match(/(?<= )--[a-z-]+/g) ?? []).every((flag) => known.includes(flag))
        ? []
        : `${page}: ${line}`;
    }),
  );
  expect(wrong).toEqual([]);
});

test("every link between pages leads to a file, and to a heading if it names one", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchors = (file) => [...read(file).matchAll(/^#+ (.+)/gm)].map(([, heading]) => anchorOf(heading));
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, target, anchor]) => {
      const file = target ? join(dirname(page), target) : page;
      return existsSync(packaged(file)) && (!anchor || anchors(file).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the format page names every table and every event", () => {
  const tables = under("migrations").flatMap((file) => [...read(file).matchAll(/CREATE (?:VIRTUAL )?TABLE (\w+)/g)]);
  const events = [...read("src/store/apply.ts").matchAll(/case "([\w.]+)"/g)];
  expect(
    [...tables, ...events].map(([, name]) => name).filter((name) => !read("docs/format.md").includes(`\`${name}\``)),
  ).toEqual([]);
});
