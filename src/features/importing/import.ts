import { readdirSync } from "node:fs";
import { join } from "node:path";
import { act } from "../../engine/act.ts";
import type { Book, Feature } from "../../engine/feature.ts";
import { Fault } from "../../host/fault.ts";
import { packaged } from "../../host/package.ts";
import { append } from "../../store/append.ts";
import type { Db } from "../../store/db.ts";
import { createBookFile } from "../../store/open.ts";
import { viewOf } from "../../store/view.ts";
import { notesWritten } from "../../story/author-note.ts";
import type { Change } from "../../story/events.ts";
import { decision } from "../../story/finding.ts";
import type { SceneId } from "../../story/identity.ts";
import { MATTER } from "../../story/matter.ts";
import { type ArcLayout, arcEntry, chapterEntry, lastChapterOf, lastSceneOf, newChapters } from "../../story/plan.ts";
import { settingsSchema } from "../../story/settings.ts";
import { excerpt } from "../../text/words.ts";
import { beginning, checkSettings, type Start } from "../book/index.ts";
import { stemOf } from "./folder.ts";
import { chaptersIn, type Manuscript, type Told } from "./manuscript.ts";
import { importJob } from "./records.ts";
import type { SceneText } from "./scenes.ts";
import { shapeOf } from "./shape.ts";
import { voiceOf } from "./voice.ts";

/** How a manuscript is divided, as plain data. `words` and `scenes` at the top count the story alone. */
export function splitOf(manuscript: Manuscript) {
  const { title, author, encoding, warnings, pieces } = manuscript;
  const chapters = chaptersIn(manuscript);
  return {
    title,
    author,
    encoding,
    warnings,
    chapters: chapters.length,
    scenes: chapters.reduce((sum, { scenes }) => sum + scenes.length, 0),
    words: chapters.reduce((sum, { words }) => sum + words, 0),
    sections: pieces.map((piece) => ({
      kind: piece.kind === "interlude" ? "chapter" : piece.kind,
      ...(piece.kind === "interlude" && { isInterlude: true }),
      title: piece.heading,
      words: piece.words,
      scenes: "scenes" in piece ? piece.scenes.length : 0,
      opening: excerpt("scenes" in piece ? (piece.scenes[0]?.text ?? "") : piece.text, 80),
    })),
  };
}

/** A scene from a manuscript, with the decision that lets it in. It is not yet read into the ledger. */
export function importedScene(scene: SceneId, { text, origin = "imported" }: Pick<SceneText, "text" | "origin">) {
  const accepted = { take: 1, round: 0, verdict: "accept", by: "operator", reason: "Imported.", contract: "" } as const;
  const made = decision({ ...accepted, scene, job: importJob(scene), text, findings: [] });
  return {
    decided: { type: "decision.made", decision: made } as const,
    change: { scene, version: { text, origin, decision: made.id, extraction: null } },
  };
}

type Counted = Told & { skips?: number };

/** A manuscript may begin at chapter 21, and the book's count must go on from where the author's ends. */
function withSkips(chapters: Told[]): Counted[] {
  let ordinal = 0;
  return chapters.map((chapter) => {
    if (chapter.kind !== "chapter") return chapter;
    const ahead = Number.isInteger(chapter.number) ? Number(chapter.number) - ordinal - 1 : 0;
    // Only the first may be far ahead: later, such a number is a year or a misprint.
    const skips = ahead > 0 && (ahead < 10 || (ordinal === 0 && ahead < 1500)) ? ahead : 0;
    ordinal += 1 + skips;
    return { ...chapter, skips };
  });
}

/** One arc of the source: its plan, a decision for each scene, and the scenes, not yet read into the ledger. */
function arcChanges(layout: ArcLayout, told: Counted[]): Change[] {
  const reason = `Chapters ${layout.firstChapter} to ${lastChapterOf(layout)} were imported.`;
  const chapters = newChapters(layout.sizes, { chapter: layout.firstChapter - 1, scene: layout.firstScene - 1 });
  const plans = chapters.map(({ id, scenes: ids }, i) => {
    const { kind, title, scenes, heading, skips } = told[i] as Counted;
    const runOns = ids.filter((_, at) => scenes[at]?.runsOn);
    return chapterEntry({ id, kind, title, shape: "", hook: null, contracts: [], runOns, heading, skips });
  });
  const texts = told.flatMap(({ scenes }) => scenes);
  const entering = chapters
    .flatMap(({ scenes }) => scenes)
    .map((scene, i) => importedScene(scene, texts[i] as SceneText));
  return [
    { type: "plan.revised", reason, changes: [arcEntry({ number: layout.number, outline: null, chapters }), ...plans] },
    ...entering.map(({ decided }) => decided),
    { type: "manuscript.revised", reason, changes: entering.map(({ change }) => change) },
    ...chapters.flatMap(({ id }, i) => notesWritten(id, told[i]?.notes ?? {})),
  ];
}

/** The chapters as arcs. An event to an arc keeps every event small, however long the book. */
function* arcsOf(chapters: Counted[], arcChapters: number): Generator<Change[]> {
  for (let from = 0, firstScene = 1; from < chapters.length; from += arcChapters) {
    const own = chapters.slice(from, from + arcChapters);
    const sizes = own.map(({ scenes }) => scenes.length);
    const arc = { number: from / arcChapters + 1, firstChapter: from + 1, firstScene, sizes };
    yield arcChanges(arc, own);
    firstScene = lastSceneOf(arc) + 1;
  }
}

/** Creates a book from a manuscript, whole or not at all. It calls no model: `run` reads the scenes into the ledger. */
export function importBook(
  features: readonly Feature[],
  path: string,
  manuscript: Manuscript,
  start: Omit<Start, "title" | "scenes"> = {},
  now?: () => number,
): Book {
  const { title, author, pieces } = manuscript;
  const chapters = chaptersIn(manuscript);
  const texts = chapters.flatMap(({ scenes }) => scenes.map(({ text }) => text));
  const shape = shapeOf(
    chapters.flatMap(({ kind, scenes }) => (kind === "chapter" ? [scenes] : [])),
    start.settings?.sceneWords,
  );
  const given = Object.entries(start.settings ?? {}).filter(([, value]) => value !== undefined);
  const settings = checkSettings({
    ...shape,
    ...Object.fromEntries(given),
    penName: start.settings?.penName ?? author,
  });
  const opening = beginning({
    ...start,
    title,
    settings,
    scenes: texts.length,
    writer: start.writer ?? voiceOf(texts, title),
  });
  const records = pieces.flatMap((piece, at) =>
    "text" in piece
      ? [MATTER.write(String(at), at, { place: piece.kind, title: piece.heading, text: piece.text })]
      : [],
  );
  const fill = (db: Db) => {
    const partial = { path, db, view: viewOf(db), features };
    append(db, [...opening, ...records]);
    for (const changes of arcsOf(withSkips(chapters), settingsSchema.parse(settings).arcChapters))
      act(partial, () => changes);
  };
  return { ...createBookFile(path, fill, now), features };
}

/** The path of one of the small books that come with Serialist. */
export function fixturePath(name: string): string {
  const folder = packaged("fixtures/books");
  const files = readdirSync(folder).filter((file) => file !== "README.md");
  const file = files.find((each) => stemOf(each) === name.toLowerCase());
  if (file) return join(folder, file);
  throw new Fault(`There is no fixture called "${name}". Choose ${files.map(stemOf).join(" or ")}.`);
}
