import { readFileSync } from "node:fs";
import { type Edition, range, type Source, volumeAt, volumeOf } from "../../book/index.ts";
import { coverOf } from "../../covers/index.ts";
import { notedChapter } from "../notes.ts";
import { chapterPath, type Entry, entryOf, sumOf } from "../site/entry.ts";
import { FEED_ENTRIES, feed } from "../site/feed.ts";
import { bookPage, chapterPage, type Overview, volumePage } from "../site/pages.ts";
import { shelve, writeAssets } from "../site/shelf.ts";
import { type Folder, folderOf } from "./folder.ts";
import { writePaste } from "./paste.ts";
import type { Lag, State } from "./state.ts";

const recordPath = (volume: number): string => `.state/volume-${volume}.json`;

export const entriesOf = (folder: Folder, volume: number): Entry[] => folder.read<Entry[]>(recordPath(volume)) ?? [];

const siteOf = (edition: Edition, { tier }: Folder) => ({ ...edition, standsAlone: tier !== undefined });

function writeChapter(source: Source, edition: Edition, folder: Folder, number: number, isLatest: boolean): Entry {
  const chapter = notedChapter(source.view, number);
  if (!chapter) throw new Error(`Chapter ${number} is ready and has no text.`);
  const entry = entryOf(source, chapter);
  folder.write(chapterPath(number), chapterPage(siteOf(edition, folder), chapter, entry, isLatest));
  writePaste(folder, chapter);
  return entry;
}

/** Removes what a revert, a lost approval or wider volumes have left beyond the book's end. */
function withdraw(folder: Folder, through: number, lastVolume: number): void {
  for (const name of ["chapters", "paste"]) folder.prune(name, /^(\d+)(?:-note-\w+)?\.(?:html|txt)$/, through);
  for (const name of [".", ".state", "volumes"]) folder.prune(name, /^volume-(\d+)\.(?:html|json|epub)$/, lastVolume);
  if (through === 0) folder.remove("serial.epub");
}

function downloadsOf({ bound }: State): Overview["downloads"] {
  return {
    serialThrough: bound?.stamp ? bound.through : 0,
    volumes: bound?.volumes.flatMap((sources, i) => (sources ? i + 1 : [])) ?? [],
  };
}

export function writeBookPage({ view }: Source, edition: Edition, folder: Folder, state: State): void {
  const { through, volumes } = state;
  const open = volumes.length === 1 ? entriesOf(folder, 1) : [];
  const art = coverOf(view, 0).art.by;
  const overview = { through, open, downloads: downloadsOf(state), authorship: sumOf(volumes), art };
  folder.write("index.html", bookPage(siteOf(edition, folder), overview));
  if (folder.tier) folder.write("cover.jpg", readFileSync(folderOf(folder.bookPath).at("cover.jpg")));
}

/** Writes the chapters that lag, their volumes' pages and the feed. `changed` are those that now read otherwise. */
export function refresh(
  source: Source,
  edition: Edition,
  folder: Folder,
  lag: Lag,
): { state: State; changed: number[] } {
  const { was, layout, front, through } = lag;
  const changed: number[] = [];
  const lastVolume = volumeOf(edition, through);
  const volumes = was?.volumes.slice(0, lastVolume) ?? [];
  const due = new Set(lag.chapters);
  const written = new Map<number, Entry[]>();
  for (const number of new Set(lag.chapters.map((chapter) => volumeOf(edition, chapter)))) {
    const volume = volumeAt(edition, number, through);
    const kept = entriesOf(folder, number);
    const entries = range(volume.first, volume.last).map(
      (chapter, i) =>
        (!due.has(chapter) && kept[i]) || writeChapter(source, edition, folder, chapter, chapter === through),
    );
    changed.push(...entries.flatMap((entry, i) => (entry.hash === kept[i]?.hash ? [] : entry.number)));
    folder.write(recordPath(number), JSON.stringify(entries));
    folder.write(`volume-${number}.html`, volumePage(siteOf(edition, folder), volume, entries));
    volumes[number - 1] = sumOf(entries.map(({ authorship }) => authorship));
    written.set(number, entries);
  }

  const state = { position: source.provenance.position(), layout, front, through, volumes, bound: was?.bound };
  const recent = range(volumeOf(edition, Math.max(1, through - FEED_ENTRIES + 1)), lastVolume).map(
    (number) => written.get(number) ?? entriesOf(folder, number),
  );
  folder.write("feed.xml", feed(edition, recent.flat()));

  if (!was || through < was.through) withdraw(folder, through, lastVolume);
  if (!was && folder.tier) writeAssets(folder, "_assets");
  else if (!was) shelve(folder, edition);
  return { state, changed };
}
