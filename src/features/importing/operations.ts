import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Book, openBookWith, type Site } from "../../engine/feature.ts";
import { afterChanges } from "../../engine/follow.ts";
import { flag, oneOf, text, whole } from "../../engine/input.ts";
import { type Context, siteOperation } from "../../engine/operation.ts";
import { Fault } from "../../host/fault.ts";
import { closeBook } from "../../store/open.ts";
import { CHAPTER_KINDS } from "../../story/plan.ts";
import { priceOfReading, startInput, startOf } from "../book/index.ts";
import { addChapter as adding, structural } from "../revising/acts.ts";
import { appendChapters, newIn } from "./append.ts";
import { readChapterText } from "./chapter.ts";
import * as importing from "./import.ts";
import { manuscriptFor, manuscriptInput } from "./reading.ts";
import { editsIn, takeEdits } from "./returned.ts";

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
  audit: flag("look for contradictions in it too, at about five times the cost"),
};

/** A fixture is there for its defects to be found. */
const isAudited = ({ audit, fixture }: { audit?: boolean; fixture?: string }) =>
  Boolean(audit) || fixture !== undefined;

export const importBook = siteOperation({
  name: "import",
  about: "create a book from a manuscript: text, Markdown, HTML, EPUB, DOCX or a folder",
  actor: "author",
  effect: "book",
  input,
  async preview({ path }, given, context) {
    const split = importing.splitOf(await manuscriptFor({ ...given, sceneWords: given.words }, context));
    return { ...split, reading: priceOfReading(dirname(path), context.worker, split, isAudited(given)) };
  },
  basis: (_site, _input, { reading: _, ...split }) => split,
  async run({ features, path, pathFor }, given, context) {
    // A large manuscript is slow to read, so this is not left for the store to find.
    if (!pathFor && existsSync(path))
      throw new Fault(`${path} already exists, and was left as it is. Name another --database.`);
    const manuscript = await manuscriptFor({ ...given, sceneWords: given.words }, context);
    const start = startOf(given);
    const settings = { ...start.settings, auditImports: isAudited(given) || undefined };
    const book = importing.importBook(features, pathFor?.(manuscript.title) ?? path, manuscript, {
      ...start,
      settings,
    });
    closeBook(book);
    return { ...importing.splitOf(manuscript), path: book.path };
  },
});

/** An operation on an open book must act at once, and a manuscript is slow to read. So these open the book themselves. */
async function withBook<T>({ features, path }: Site, use: (book: Book) => Promise<T>): Promise<T> {
  const book = openBookWith(features, path);
  return use(book).finally(() => closeBook(book));
}

const appending = (site: Site, given: Parameters<typeof manuscriptFor>[0], context: Context, acts: boolean) =>
  withBook(site, async (book) => {
    const { sceneWords, auditImports } = book.view.book.settings();
    const manuscript = await manuscriptFor({ ...given, sceneWords, title: "the book's" }, context);
    const { fresh, known, warnings } = newIn(book.view, manuscript);
    for (const text of warnings) context.tell({ kind: "remark", text });
    const { title: _, author: __, ...split } = importing.splitOf({ ...manuscript, pieces: fresh });
    const { undo = null } = acts && fresh.length > 0 ? appendChapters(book, fresh) : {};
    if (acts) await afterChanges(book, []);
    const reading = priceOfReading(dirname(site.path), context.worker, split, auditImports);
    return { ...split, warnings: [...split.warnings, ...warnings], known, undo, reading };
  });

export const appendManuscript = siteOperation({
  name: "import-append",
  about: "take in the chapters of a manuscript that the book does not have yet",
  actor: "author",
  effect: "library",
  input: manuscriptInput,
  preview: (site, given, context) => appending(site, given, context, false),
  basis: (_site, _input, { reading: _, ...split }) => split,
  run: (site, given, context) => appending(site, given, context, true),
});

const returning = (
  site: Site,
  given: Parameters<typeof manuscriptFor>[0] & { force?: boolean },
  context: Context,
  acts: boolean,
) =>
  withBook(site, async (book) => {
    const manuscript = await manuscriptFor(given, { ...context, tell() {} });
    const { edits, ...rest } = acts ? takeEdits(book, manuscript, given) : editsIn(book, manuscript);
    if (acts) await afterChanges(book, []);
    return { edited: edits.map(({ scene }) => scene), ...rest };
  });

export const importEdits = siteOperation({
  name: "import-edits",
  about: "take in a Word export that an editor has worked on, with their tracked changes accepted",
  actor: "author",
  effect: "library",
  input: { path: manuscriptInput.path, upload: manuscriptInput.upload, force: flag("change released chapters too") },
  preview: (site, given, context) => returning(site, given, context, false),
  basis: (_site, _input, shown) => shown,
  run: (site, given, context) => returning(site, given, context, true),
});

export const addChapter = structural(
  "chapter add",
  "put in a chapter, interlude, prologue or epilogue of your own",
  {
    text: text("the chapter's text"),
    after: whole("the chapter that it is to follow (default: the last; for a prologue, 0)", 0).optional(),
    title: text("its title (default: the heading on its first line)").optional(),
    kind: oneOf("only a chapter uses up a number", CHAPTER_KINDS, "kind").default("chapter"),
  },
  ({ text, title, kind, after }, { view }) => {
    const read = readChapterText(text, view.book.settings().sceneWords);
    return adding({ kind, after, scenes: read.scenes, title: title ?? read.title });
  },
);
