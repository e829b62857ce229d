import { text } from "../../../engine/input.ts";
import { command } from "../../../ui/terminal/command.ts";
import { readGiven } from "../../../ui/terminal/files.ts";
import { impactLines, restructuredLines } from "../../../ui/terminal/story.ts";
import {
  deleteChapter,
  deleteScene,
  insertScene,
  mergeChapter,
  moveScene,
  retitleChapter,
  splitChapter,
} from "./operations.ts";

const shown = { group: "Direct", previewLines: impactLines, lines: restructuredLines } as const;

export const structureCommands = [
  command(insertScene, {
    ...shown,
    parentAbout: "insert, delete or move a scene",
    flags: { text: false },
    extra: { file: text("take the scene's text from here", "path").optional() },
    input: ({ file }) => (file === undefined ? {} : { text: readGiven(file, "the scene") }),
  }),
  command(deleteScene, { ...shown, args: ["scene"] }),
  command(moveScene, { ...shown, args: ["scene"] }),
  command(splitChapter, { ...shown, parentAbout: "add, split, merge, retitle or delete a chapter", args: ["chapter"] }),
  command(mergeChapter, { ...shown, args: ["chapter"] }),
  command(retitleChapter, { ...shown, args: ["chapter", "title"] }),
  command(deleteChapter, { ...shown, args: ["chapter"] }),
];
