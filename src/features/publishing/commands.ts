import { relative } from "node:path";
import { flag, text } from "../../engine/input.ts";
import { Fault } from "../../host/fault.ts";
import { readText } from "../../host/read-text.ts";
import { count } from "../../text/figures.ts";
import { excerpt } from "../../text/words.ts";
import { command } from "../../ui/terminal/command.ts";
import { readGiven } from "../../ui/terminal/files.ts";
import { indent, table } from "../../ui/terminal/lines.ts";
import * as operations from "./operations.ts";
import type { Unsound } from "./unsound.ts";

const near = (path: string): string => relative(".", path);

const coverWarning = ({ problem }: { problem?: string }) => [problem ? `The cover is incomplete. ${problem}` : null];

const SHOWN_FINDINGS = 5;

function blockingWarning({ blocking }: { blocking: Unsound[] }, advice = "`serialist inbox` shows what to do.") {
  if (blocking.length === 0) return [];
  return [
    `Warning: this text has ${count(blocking.length, "open blocking finding")}.`,
    ...blocking
      .slice(0, SHOWN_FINDINGS)
      .map(({ scene, rule, message }) => indent(`scene ${scene}, ${rule}: ${excerpt(message, 200)}`)),
    `${advice} With --strict, this would have been refused.`,
  ];
}

function readDescription({ descriptionFile }: { descriptionFile?: string }) {
  if (descriptionFile === undefined) return {};
  const description = readText(descriptionFile, "the description");
  if (description.trim()) return { description };
  throw new Fault(`${descriptionFile} is empty. Describe the book in it.`);
}

function readNote({
  before,
  after,
  file,
  remove,
}: {
  before?: boolean;
  after?: boolean;
  file?: string;
  remove?: boolean;
}) {
  if (Boolean(before) === Boolean(after)) throw new Fault("Say where the note stands: give --before or --after.");
  if ((file !== undefined) === Boolean(remove))
    throw new Fault("Give the note with --file, or take it away with --remove.");
  const text = file === undefined ? "" : readGiven(file, "the note");
  if (file !== undefined && !text.trim()) throw new Fault(`${file} is empty. To take a note away, give --remove.`);
  return { side: before ? "before" : "after", text } as const;
}

const matterLines = (pages: ReturnType<typeof operations.listMatter>) =>
  pages.length > 0
    ? table(pages.map(({ number, place, isShown, title }) => [number, place, isShown ? "exported" : "left out", title]))
    : "The book has no front or back matter. `serialist matter add TITLE --file F` adds a page.";

const MAKING = ["variants", "art", "reference", "artDirection", "descriptionFile"];

type Saved = Awaited<ReturnType<typeof operations.useCover>>;

const savedCovers = {
  asides: ({ covers }: Saved) => covers.flatMap(coverWarning),
  failed: ({ covers }: Saved) => covers.some(({ problem }) => problem),
  lines: ({ covers, unmade }: Saved, { volume }: { volume?: number }) => [
    ...table(covers.map((each) => [each.variant, near(each.thumbnail), near(each.full), each.inUse ? "in use" : ""])),
    (covers.length > 1 || covers.some(({ inUse }) => !inUse)) &&
      `${covers.length > 1 ? "They are not ranked." : "The cover that you chose is still in use."} To choose: serialist cover --use N${volume ? ` --volume ${volume}` : ""}`,
    unmade > 0 && `Still to be painted: ${count(unmade, "cover")}. The same command goes on from here.`,
  ],
};

export const commands = [
  command(operations.exportBook, {
    group: "Publish",
    args: ["file"],
    asides: (exported) => [...coverWarning(exported), ...blockingWarning(exported)],
    lines: ({ chapters, path }) => `Wrote ${count(chapters, "chapter")} to ${path}.`,
  }),
  command(operations.download, {
    group: "Publish",
    about: "write an export to standard output",
    json: false,
    asides: blockingWarning,
    lines: ({ bytes }) => bytes,
  }),
  command(operations.buildLibrary, {
    group: "Publish",
    asides: coverWarning,
    lines: ({ chapters, volumes, withheld, page }) => [
      `The library holds ${count(chapters, "chapter")} in ${count(volumes.length, "volume")}.`,
      withheld > 0 && `Withheld until complete and approved: ${count(withheld, "chapter")}.`,
      `Read it: ${near(page)}`,
    ],
  }),
  command(operations.release, {
    group: "Publish",
    asides: (done) => blockingWarning(done, "To mend it all the same: `serialist rewrite --repair --force`."),
    lines: ({ released }) => (released > 0 ? `Released through chapter ${released}.` : "No chapter is released."),
  }),
  command(operations.makeCovers, {
    ...savedCovers,
    group: "Publish",
    extra: { descriptionFile: text("what the book is about, in place of its blurb", "file").optional() },
    flags: { direction: "--art-direction <text>", description: false },
    input: readDescription,
  }),
  command(operations.useCover, {
    ...savedCovers,
    name: "cover",
    flags: { variant: "--use <n>" },
    when: "variant",
    refuses: MAKING,
  }),
  command(operations.removeCover, {
    name: "cover",
    flags: { remove: "--delete <n>" },
    when: "remove",
    refuses: [...MAKING, "use"],
    lines: ({ deleted }) => `Deleted ${deleted}.`,
  }),
  command(operations.authorNote, {
    group: "Publish",
    extra: {
      before: flag("before the chapter"),
      after: flag("after the chapter"),
      file: text("the note, in Markdown; - for standard input", "file").optional(),
      remove: flag("take the note away"),
    },
    flags: { side: false, text: false },
    input: readNote,
    lines: ({ chapter }, { before, remove }) =>
      `The note ${before ? "before" : "after"} chapter ${chapter} is ${remove ? "removed" : "in place"}.`,
  }),
  command(operations.authorNotes, {
    group: "Publish",
    lines: ({ before, after }) => [`Before: ${before || "(none)"}`, "", `After: ${after || "(none)"}`],
  }),
  command(operations.listMatter, { group: "Publish", lines: matterLines }),
  command(operations.addMatter, {
    args: ["title"],
    extra: { file: text("its text, in Markdown; - for standard input", "file") },
    flags: { text: false },
    input: ({ file }) => ({ text: readGiven(file, "the page") }),
    lines: matterLines,
  }),
  command(operations.showMatter, { args: ["page"], lines: matterLines }),
  command(operations.hideMatter, { args: ["page"], lines: matterLines }),
  command(operations.nameVolume, {
    group: "Publish",
    args: ["subtitle"],
    lines: ({ volume, subtitle }) => `Volume ${volume} has ${subtitle ? `the subtitle "${subtitle}"` : "no subtitle"}.`,
  }),
];
