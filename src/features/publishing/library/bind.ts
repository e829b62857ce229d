import { readFileSync } from "node:fs";
import { jsonFile } from "../../../host/write-file.ts";
import { digestOf } from "../../../text/digest.ts";
import {
  type Edition,
  identifier,
  lastWritten,
  listingMarkdown,
  type Source,
  volumesThrough,
} from "../../book/index.ts";
import { coverName, coverOf } from "../../covers/index.ts";
import { copyOf } from "../copy/copy.ts";
import { epubCopy } from "../copy/epub.ts";
import { markdownCopy } from "../copy/markdown.ts";
import { htmlCopy } from "../copy/page.ts";
import { chapterFile, sumOf, volumeEpubPath, wordsIn } from "../site/entry.ts";
import { STATEMENT_HEADING, statement } from "../statement.ts";
import { type Bound, jacketOf, tailOf } from "./bound.ts";
import { type Folder, folderOf } from "./folder.ts";
import { entriesOf } from "./refresh.ts";
import type { State } from "./state.ts";

const coverFile = ({ view }: Source, folder: Folder, volume: number, extension: string): Buffer =>
  readFileSync(folderOf(folder.bookPath).at(`covers/${coverName(coverOf(view, volume))}.${extension}`));

function writeReleasePack(source: Source, edition: Edition, folder: Folder, state: State): void {
  const { title, author, blurb, tags, warnings, language, rehearsal } = edition;
  const authorship = sumOf(state.volumes);
  const cover = coverOf(source.view, 0);
  const volumes = volumesThrough(edition, state.through);
  const chapters = volumes.flatMap(({ number }) => entriesOf(folder, number));
  folder.write("release/listing.json", jsonFile({ title, author, blurb, tags, warnings, language, rehearsal }));
  folder.write("release/listing.md", listingMarkdown(edition));
  folder.write(
    "release/ai-statement.txt",
    `${[STATEMENT_HEADING, ...statement(edition, authorship, cover.art.by)].join("\n\n")}\n`,
  );
  folder.write("release/cover-400x600.png", coverFile(source, folder, 0, "png"));
  folder.write("release/cover-1600x2560.jpg", coverFile(source, folder, 0, "jpg"));
  const manifest = {
    title,
    identifier: identifier(edition, ""),
    rehearsal,
    head: source.view.manuscript.head(),
    planHead: source.view.plan.head(),
    authorship,
    cover: { name: coverName(cover), art: cover.art.by },
    volumes: volumes.map((volume) => ({ ...volume, epub: `../${volumeEpubPath(volume.number)}` })),
    chapters: chapters.map(({ number, heading, hash, authorship }) => {
      const paste = `../paste/${chapterFile(number)}`;
      return {
        number,
        heading,
        hash,
        words: wordsIn(authorship),
        authorship,
        html: `${paste}.html`,
        text: `${paste}.txt`,
      };
    }),
  };
  folder.write("release/manifest.json", jsonFile(manifest));
}

/** The reading copy runs on into an unfinished chapter, but never into text that waits for the author's word. */
function readableThrough({ view }: Source, through: number): number {
  const awaitsApproval = view.book.settings().approval === "chapter" || through < view.manuscript.completeChapters();
  return awaitsApproval ? through : lastWritten(view);
}

function stampOf(source: Source, folder: Folder, { front, through }: State): string {
  // What is written beyond a tier is nothing to it.
  if (folder.tier) return digestOf([front, through]);
  const { manuscript, plan, book } = source.view;
  return digestOf([
    front,
    through,
    readableThrough(source, through),
    manuscript.head(),
    plan.head(),
    book.field("planned"),
  ]);
}

export const isBound = (source: Source, edition: Edition, folder: Folder, state: State): boolean =>
  state.bound?.jacket === jacketOf(source.view, edition) && state.bound.stamp === stampOf(source, folder, state);

/** Writes the files that hold the whole serial, and the EPUB of each volume that has changed. */
export function bind(source: Source, edition: Edition, folder: Folder, state: State): Bound {
  const { view } = source;
  const { through, front, bound } = state;
  const readable = readableThrough(source, through);
  const epub = (extent: Parameters<typeof copyOf>[2], volume: number) =>
    epubCopy(copyOf(source, edition, extent, coverOf(view, volume).art.by), coverFile(source, folder, volume, "jpg"));

  const made = { stamp: stampOf(source, folder, state), jacket: jacketOf(view, edition), through };
  if (through > 0) folder.write("serial.epub", epub(through, 0));
  if (folder.tier) return { ...made, volumes: [] };

  const reading = copyOf(source, edition, readable);
  folder.write("serial.md", markdownCopy(reading));
  folder.write("serial.html", htmlCopy(reading));
  const volumes = volumesThrough(edition, through).map((volume, i) => {
    const sources = digestOf([front, volume, entriesOf(folder, volume.number)]);
    if (bound?.volumes[i] !== sources) folder.write(volumeEpubPath(volume.number), epub(volume, volume.number));
    return sources;
  });
  writeReleasePack(source, edition, folder, state);
  const tail = readable > through ? tailOf(view, readable) : undefined;
  return { ...made, volumes, tail };
}
