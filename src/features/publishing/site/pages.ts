import type { Authorship } from "../../../store/provenance.ts";
import { count } from "../../../text/figures.ts";
import { type Markup, markup } from "../../../text/html.ts";
import { type Volume, volumeOf, volumesThrough } from "../../book/index.ts";
import type { Art } from "../../covers/index.ts";
import { chapterSection, prose, statementSection } from "../copy/sections.ts";
import type { Noted } from "../notes.ts";
import { statement } from "../statement.ts";
import { chapterFile, chapterPath, type Entry, volumeEpubPath, wordsIn } from "./entry.ts";
import { type Site, sitePage } from "./frame.ts";

const bar = (...links: [href: string, text: string][]): Markup =>
  markup`<nav class="bar" aria-label="Site">${links.map(([href, text]) => markup`<a class="label" href="${href}">${text}</a>`)}</nav>`;

const toShelf = ({ standsAlone }: Site): [string, string][] => (standsAlone ? [] : [["../index.html", "Library"]]);

const row = (href: string, text: string, detail: string): Markup =>
  markup`<li><a href="${href}"><span>${text}</span> <small>${detail}</small></a></li>\n`;

const chapterRows = (entries: Entry[]): Markup[] =>
  entries.map(({ number, heading, authorship }) =>
    row(chapterPath(number), heading, count(wordsIn(authorship), "word")),
  );

const extentOf = ({ first, last, inProgress }: Volume): string =>
  `${first === last ? `Chapter ${first}` : `Chapters ${first}–${last}`}${inProgress ? " · in progress" : ""}`;

export function chapterPage(edition: Site, chapter: Noted, entry: Entry, isLatest: boolean): string {
  const { number, heading } = chapter;
  const previous = markup`<a class="button" rel="prev" href="${chapterFile(number - 1)}.html">Previous chapter</a>`;
  const next = markup`<a class="button first" rel="next" href="${chapterFile(number + 1)}.html">Next chapter</a>`;
  const last = markup`<p>${number === edition.finale ? "The end" : "To be continued"}</p>`;
  const body = markup`${bar(["../index.html", edition.title], [`../volume-${volumeOf(edition, number)}.html`, "Contents"])}
<main class="text">
${chapterSection(chapter, "h1")}
<nav class="turn" aria-label="Chapters">${number > 1 ? previous : markup`<a class="button" href="../index.html">About the book</a>`}${isLatest ? last : next}</nav>
<p class="colophon">${statement(edition, entry.authorship).at(-1)}</p>
</main>`;
  return sitePage(`${heading} · ${edition.title}`, edition, 2, body);
}

export function volumePage(edition: Site, volume: Volume, entries: Entry[]): string {
  const body = markup`${bar(["index.html", edition.title], ...toShelf(edition))}
<main class="text">
<header class="heading"><h1>Volume ${volume.number}</h1><p class="label">${extentOf(volume)}</p></header>
<ol class="contents">\n${chapterRows(entries)}</ol>
</main>`;
  return sitePage(`Volume ${volume.number} · ${edition.title}`, edition, 1, body);
}

export interface Overview {
  through: number;
  authorship: Authorship;
  art: Art["by"];
  /** The chapters of a book that has only one volume. */
  open: Entry[];
  /** The EPUBs, which are written less often than the site: the serial's last chapter, or 0, and the volumes that have one. */
  downloads: { serialThrough: number; volumes: number[] };
}

function downloads({ through, downloads: { serialThrough, volumes } }: Overview): Markup {
  const behind = serialThrough < through ? ` (to chapter ${serialThrough})` : "";
  const serial = serialThrough > 0 && markup`<a href="serial.epub">Download EPUB${behind}</a> `;
  const each = volumes.map((number) => markup`<a href="${volumeEpubPath(number)}">Volume ${number}</a> `);
  return markup`<p class="aside">${serial}${(volumes.length > 1 || !serial) && each}<a href="feed.xml">Follow by feed</a></p>`;
}

export function bookPage(edition: Site, overview: Overview): string {
  const { title, author, blurb, tags, warnings, finale } = edition;
  const { through, authorship, art, open } = overview;
  const volumes = volumesThrough(edition, through);
  const facts = [
    count(through, "chapter"),
    count(wordsIn(authorship), "word"),
    through === finale ? "complete" : "ongoing",
  ];
  const contents =
    volumes.length > 1
      ? volumes.map((volume) => row(`volume-${volume.number}.html`, `Volume ${volume.number}`, extentOf(volume)))
      : chapterRows(open);
  const actions = markup`<p class="actions"><a class="button first" href="${chapterPath(1)}">Start reading</a>${through > 1 && markup` <a class="button" href="${chapterPath(through)}">Latest chapter</a>`}</p>`;
  const reading = markup`<nav aria-label="Contents"><h2 class="label">Contents</h2><ol class="contents">\n${contents}</ol></nav>
${downloads(overview)}`;
  const body = markup`${bar(...toShelf(edition))}
<main class="wide book">
<img class="cover" src="cover.jpg" width="400" height="600" alt="Cover">
<div>
<header><p class="label">${through > 0 ? facts.join(" · ") : "No chapter is ready yet"}</p>
<h1>${title}</h1>${author && markup`<p class="author">by ${author}</p>`}</header>
${through > 0 && actions}
<div class="blurb">${prose(blurb)}</div>
${tags.length > 0 && markup`<ul class="tags">${tags.map((tag) => markup`<li>${tag}</li>`)}</ul>`}
${warnings.length > 0 && markup`<p class="aside"><strong>Content warnings:</strong> ${warnings.join(", ")}</p>`}
${through > 0 && reading}
${statementSection(statement(edition, authorship, art))}</div>
</main>`;
  return sitePage(title, edition, 1, body);
}
