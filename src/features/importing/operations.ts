import { existsSync } from "node:fs";
import { text } from "../../engine/input.ts";
import { siteOperation } from "../../engine/operation.ts";
import { Fault } from "../../host/fault.ts";
import { closeBook } from "../../store/open.ts";
import { startInput, startOf } from "../book/index.ts";
import * as importing from "./import.ts";
import { manuscriptFor, manuscriptInput } from "./reading.ts";

const { words, seed, bible } = startInput();

const input = {
  ...manuscriptInput,
  fixture: text("a small book with planted defects: litrpg or mystery", "name").optional(),
  title: text("the title (default: the manuscript's own)").optional(),
  words,
  brief: text("where the story should go from here").optional(),
  bible,
  writer: text("a voice from the roster (default: sampled from the manuscript)", "name").optional(),
  penName: text("the author's name (default: the manuscript's own)").optional(),
  seed,
};

export const importBook = siteOperation({
  name: "import",
  about: "create a book from a manuscript: text, Markdown, HTML, EPUB, DOCX or a folder",
  actor: "author",
  effect: "book",
  input,
  preview: async (_, given, context) =>
    importing.splitOf(await manuscriptFor({ ...given, sceneWords: given.words }, context)),
  async run({ features, path, pathFor }, given, context) {
    // A large manuscript is slow to read, so this is not left for the store to find.
    if (!pathFor && existsSync(path))
      throw new Fault(`${path} already exists, and was left as it is. Name another --database.`);
    const manuscript = await manuscriptFor({ ...given, sceneWords: given.words }, context);
    const book = importing.importBook(features, pathFor?.(manuscript.title) ?? path, manuscript, startOf(given));
    closeBook(book);
    return { ...importing.splitOf(manuscript), path: book.path };
  },
});
