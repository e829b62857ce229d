// Writes the two reference pages from the code: npx tsx scripts/reference.ts. A test fails when they are out of date.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Command, Option } from "commander";
import { programFor } from "../src/faces/cli/program.ts";
import { packaged } from "../src/host/package.ts";
import { settingName, settingsSchema } from "../src/story/settings.ts";
import { GROUPS } from "../src/ui/terminal/command.ts";

const cell = (text: string) => text.replace(/[|<]/g, "\\$&");
const isConfirm = ({ long }: Option) => long === "--confirm";
const isCeiling = ({ long = "" }: Option) => /^--max-(?:calls|tokens|usd)/.test(long);

function optionRows(options: readonly Option[]): string {
  const rows = options.map(({ flags, description, argChoices, defaultValue, envVar, mandatory }) => {
    const notes = [
      mandatory && "required",
      argChoices?.join(", "),
      ["string", "number"].includes(typeof defaultValue) && `default: ${defaultValue}`,
      envVar && `or \`${envVar}\``,
    ].filter(Boolean);
    return `| \`${flags.replaceAll("|", "\\|")}\` | ${cell(description)}${notes.length > 0 ? ` (${notes.join("; ")})` : ""} |`;
  });
  return rows.length > 0 ? ["| Option | Meaning |", "|---|---|", ...rows].join("\n") : "";
}

function commandSections(command: Command, parent = ""): string[] {
  const name = `${parent}${command.name()}`;
  const args = command.registeredArguments.map((each) => {
    const label = `${each.argChoices?.join("|") ?? each.name().toUpperCase()}${each.variadic ? "..." : ""}`;
    return each.required ? label : `[${label}]`;
  });
  const about = command.description().replace(/^./, (letter) => letter.toUpperCase());
  return [
    `### \`${[name, ...args].join(" ")}\``,
    `${about}.${command.options.some(isCeiling) ? " Takes the ceiling options." : ""}`,
    optionRows(command.options.filter((option) => !isCeiling(option) && !isConfirm(option))),
    ...command.commands.flatMap((each) => commandSections(each, `${name} `)),
  ];
}

const CONVENTIONS = `# Commands

\`npm run build\` writes the \`serialist\` command to \`dist/cli.js\`. This page is made from the code by \`scripts/reference.ts\`.

| Exit code | Meaning |
|---|---|
| 0 | Work was done, or there was none to do. Waiting is not failing. |
| 1 | A job parked, or a check found faults. |
| 2 | A usage or operational fault. One line names the cause and the fix, and nothing was lost. |

Results go to stdout; progress and logs go to stderr. \`SERIALIST_LOG=info\` or \`debug\` logs more. Only \`write\`, \`listing\`,
\`new\` and \`import\` create a book, and none of them overwrites a file.

A command that takes \`--dry-run\` prints a token with its preview. Given as \`--confirm TOKEN\`, it has the command refused if
[the preview no longer holds](api.md#the-api). The commands under More print their results as plain outlines.

The ceiling options are \`--max-calls-per-day\`, \`--max-tokens-per-day\`, \`--max-usd-per-day\` and \`--max-usd\`. Each overrides
[the setting](settings.md) of its name for one run. These options work before or after any command:`;

async function commandsPage(): Promise<string> {
  const program = await programFor([]);
  const groups = GROUPS.flatMap((group) => [
    `## ${group}`,
    ...program.commands.filter((each) => each.helpGroup() === `${group}:`).flatMap((each) => commandSections(each)),
  ]);
  return `${[CONVENTIONS, optionRows(program.options), ...groups].filter(Boolean).join("\n\n")}\n`;
}

function settingsPage(): string {
  const defaults: Record<string, unknown> = settingsSchema.parse({});
  const rows = Object.entries(settingsSchema.shape).map(([key, schema]) => {
    const inner = schema.unwrap();
    const choices = "options" in inner ? ` One of ${inner.options.join(", ")}.` : "";
    return `| \`${settingName(key)}\` | ${String(defaults[key] ?? "none")} | ${schema.description}${choices} |`;
  });
  return `# Settings

These live in the book, so a cron line needs none of them. Models, addresses and prices belong to the machine, and are
set in [\`serialist.toml\`](models.md). This page is made from the code by \`scripts/reference.ts\`.

\`\`\`sh
serialist config                                   # every setting
serialist config set max-usd-per-day 3
serialist config set backlog none                  # lift a limit
serialist config set refrains "So it goes|Row on"  # a list
\`\`\`

A change applies to work that has not begun.

| Setting | Default | Meaning |
|---|---|---|
${rows.join("\n")}
`;
}

export const referencePages = async (): Promise<Record<string, string>> => ({
  [packaged("docs", "commands.md")]: await commandsPage(),
  [packaged("docs", "settings.md")]: settingsPage(),
});

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, page] of Object.entries(await referencePages())) writeFileSync(path, page);
}
