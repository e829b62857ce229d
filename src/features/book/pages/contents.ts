import { html } from "hono/html";
import { CHAPTER_KINDS } from "../../../story/plan.ts";
import { count, figure } from "../../../text/figures.ts";
import { choiceField, form, numberField, primary, row, textArea, textField } from "../../../ui/web/forms.ts";
import type { Page, Visit } from "../../../ui/web/page.ts";
import { badge, folded, heading, pager, section, stretchOf, table } from "../../../ui/web/parts.ts";
import { startSent } from "../../../ui/web/sent.ts";
import * as operations from "../operations.ts";

const CHAPTERS_LISTED = 50;

export function contentsPage({ book, base, sent }: Visit): Page {
  const shown = stretchOf(operations.extent(book).chapter, CHAPTERS_LISTED, startSent(sent));
  const rows = operations
    .contents(book, { from: shown.first, limit: shown.size })
    .map(({ number, title, firstScene, lastScene, released, complete }) => [
      figure(number),
      html`<a class="title" href="${base}/chapters/${number}" dir="auto">${title}</a>`,
      `${figure(firstScene)}–${figure(lastScene)}`,
      released ? badge("released", "accent") : !complete && badge("being written", "warn"),
    ]);
  const jump = html`<form class="row" action="${base}/chapters">
    <input type="number" name="from" min="1" aria-label="List from chapter" placeholder="From"><button>Go</button></form>`;
  const own = form(`${base}/add-chapter`, [
    row(
      textField("Title", "title"),
      choiceField(
        "Kind",
        "kind",
        CHAPTER_KINDS.map((kind) => [kind, kind]),
      ),
      numberField("After chapter", "after", { placeholder: "the last", least: 0 }),
    ),
    textArea("Text", "text", 12, { required: true }),
    row(primary("Preview")),
  ]);
  return {
    title: "Contents",
    body: html`${heading("Contents", count(shown.total, "chapter"), shown.total > shown.size && jump)}
      ${table(["#No.", "Chapter", "#Scenes", ""], rows, "No chapter is written yet.")}${pager("Chapters", shown)}
      ${section("Add to it", folded("A chapter of your own", own), html`<a href="${base}/manuscript">Add chapters from a file, or take back an edited one</a>`)}`,
  };
}
