// A Word export that has come back from an editor.

import type { Book } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import { blocks } from "../../text/blocks.ts";
import { straightened, typeset } from "../../text/typography.ts";
import { editionOf, type Forcing } from "../book/index.ts";
import { edit } from "../revising/acts.ts";
import { chaptersIn, type Manuscript } from "./manuscript.ts";

/** What is left of a block once it has been through Word. */
const keyOf = (text: string): string =>
  straightened(text)
    .replace(/^\s*```.*$/gm, "")
    .replace(/\\(?=\p{P})/gu, "")
    .replace(/[*_]+/g, "*")
    .replace(/\s+/g, "");

/** The editor's text, with each paragraph that they left alone exactly as the book had it. */
function merged(exported: string, returned: string, language: string): string {
  const own = new Map(
    blocks(exported).map(({ kind, text }) => [
      kind === "break" ? "#" : keyOf(kind === "box" ? text : typeset(text, language)),
      text,
    ]),
  );
  const typed = (text: string) => (straightened(exported) === exported ? straightened(text) : text);
  return blocks(returned)
    .map(
      ({ kind, text }) => own.get(kind === "break" ? "#" : keyOf(text)) ?? (kind === "break" ? "* * *" : typed(text)),
    )
    .join("\n\n");
}

export interface Returned {
  edits: { scene: number; base: string; text: string }[];
  unchanged: number;
  /** Scenes that the editor changed, and that are left as they are. */
  skipped: { scene: number | null; why: string }[];
}

export function editsIn({ view, db }: Book, manuscript: Manuscript): Returned {
  const marked = chaptersIn(manuscript).flatMap(({ scenes }) =>
    scenes.flatMap(({ was, text }) => (was ? { ...was, text } : [])),
  );
  const known = marked.filter(({ hash }) => db.blobs.has(hash));
  if (known.length === 0 || known.length < marked.length)
    throw new Fault(
      "This is not a Word export of this book, or it has lost its bookmarks. Give the file that `export` wrote, as edited in Word or LibreOffice.",
    );
  const { language } = editionOf(view);
  const present = new Set(marked.map(({ id }) => view.places.ofScene(id)));
  const result: Returned = { edits: [], unchanged: 0, skipped: [] };
  for (const { id, hash, text: returned } of marked) {
    const exported = db.blobs.get(hash);
    const [now, text] = [view.manuscript.byId(id), merged(exported, returned, language)];
    const isSame = (other = "") =>
      text ===
      blocks(other)
        .map((block) => block.text)
        .join("\n\n");
    const chapter = now && view.plan.chapterAt(now.number);
    // A scene whose bookmark is gone has run into its neighbour.
    const lost =
      chapter &&
      [now.number - 1, now.number + 1].find(
        (place) => view.plan.chapterAt(place)?.id === chapter.id && view.manuscript.hash(place) && !present.has(place),
      );
    if (isSame(exported) || isSame(now?.text)) result.unchanged++;
    else if (!now) result.skipped.push({ scene: null, why: "A scene that the editor changed has since been deleted." });
    else if (now.hash !== hash)
      result.skipped.push({ scene: now.number, why: `Scene ${now.number} has changed since it was exported.` });
    else if (lost)
      result.skipped.push({
        scene: now.number,
        why: `Scene ${lost} is not marked in the file, so scene ${now.number} may hold its text.`,
      });
    else result.edits.push({ scene: now.number, base: hash, text });
  }
  const places = [...present].filter((place) => place !== undefined).sort((a, b) => a - b);
  for (let place = places[0] ?? 0; place < (places.at(-1) ?? 0); place++)
    if (!present.has(place))
      result.skipped.push({
        scene: place,
        why: `Scene ${place} is not in the file. To take it out, use \`scene delete\`.`,
      });
  return result;
}

/** All of them or none. */
export function takeEdits(book: Book, manuscript: Manuscript, options: Forcing): Returned {
  return book.db.write(() => {
    const returned = editsIn(book, manuscript);
    for (const each of returned.edits) edit(book, { ...each, force: options.force });
    return returned;
  });
}
