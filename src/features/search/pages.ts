import { html } from "hono/html";
import { text } from "../../engine/input.ts";
import { figure } from "../../text/figures.ts";
import { link } from "../../ui/web/forms.ts";
import type { Html, Page, Visit } from "../../ui/web/page.ts";
import { heading, nothing } from "../../ui/web/parts.ts";
import { bookRoutes, page } from "../../ui/web/routes.ts";
import { read, startSent } from "../../ui/web/sent.ts";
import * as operations from "../operations.ts";
import type { Found } from "./search.ts";

const HITS = 12;

function hitNote({ book, base, prose }: Visit, { scene, chapter, text }: Found): Html {
  const start = operations.scenes(book, { scene })[0]?.text.indexOf(text) ?? -1;
  const place = start < 0 ? `#scene-${scene}` : `?found=${scene}-${start}-${start + text.length}`;
  return html`<div class="note"><a href="${base}/chapters/${chapter}${place}">Chapter ${figure(chapter)}, scene ${figure(scene)}</a>
    <div class="prose" dir="auto">${prose(text)}</div></div>`;
}

function searchPage(visit: Visit): Page {
  const { q: query } = read(visit.sent, { q: text("the words to find").default("") });
  const first = startSent(visit.sent) ?? 1;
  const hits = query ? operations.search(visit.book, { query, limit: first + HITS }).slice(first - 1) : [];
  const turn = (label: string, from: number) =>
    link(label, `?${new URLSearchParams({ q: query, from: String(from) })}`);
  return {
    title: "Search",
    body: html`${heading("Search", "The best passage of each scene that matches, the closest first.")}
      <form class="row" role="search"><input type="search" name="q" value="${query}" aria-label="Words to find">
        <button class="primary">Search</button></form>
      <section>${query && hits.length === 0 && nothing("No scene has those words.")}${hits.slice(0, HITS).map((hit) => hitNote(visit, hit))}</section>
      <nav class="pager" aria-label="More passages">
        ${first > 1 && turn("Closer matches", Math.max(1, first - HITS))}${hits.length > HITS && turn("More matches", first + HITS)}</nav>`,
  };
}

export const pages = bookRoutes().get("/search", page(searchPage));
