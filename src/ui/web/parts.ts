import { html } from "hono/html";
import { dollars, figure, type Spent, spend } from "../../text/figures.ts";
import type { DiffPart } from "../../text/word-diff.ts";
import type { Content, Html } from "./page.ts";

export const money = (usd: number): string => dollars(usd, 3);
export const moneySpent = (spent: Spent): string => spend(spent, 3);

export const moment = (at: string | number): string =>
  `${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** "mustNotChange" and "max-usd" as words. */
export const spaced = (name: string): string => name.replace(/[A-Z]/g, " $&").replace(/[-_]/g, " ").toLowerCase();

export const heading = (title: Content, about?: Content, tools?: Content): Html =>
  html`<header class="heading"><div><h1 dir="auto">${title}</h1>${about && html`<p>${about}</p>`}</div>
    ${tools && html`<div class="row">${tools}</div>`}</header>`;

export const section = (title: Content, ...body: Content[]): Html => html`<section><h2>${title}</h2>${body}</section>`;

export const nothing = (text: Content): Html => html`<p class="nothing">${text}</p>`;

export type Tone = "plain" | "good" | "warn" | "bad" | "accent";

export const badge = (text: Content, tone: Tone = "plain"): Html => html`<span class="badge ${tone}">${text}</span>`;

export const quoted = (text?: string | null): Content => text && html`<q dir="auto">${text}</q>`;

export const folded = (summary: Content, body: Content, open = false): Html =>
  html`<details ${open && "open"}><summary>${summary}</summary><div>${body}</div></details>`;

export const sceneLink = (base: string, scene: number): Html =>
  scene < 1 ? html`the start` : html`<a class="place" href="${base}/scenes/${scene}">scene ${figure(scene)}</a>`;

/** A column named "#…" holds figures, and one with no name a button or badge. On a phone `data-label` stands for the head. */
export function table(columns: string[], rows: Content[][], empty = "None."): Html {
  if (rows.length === 0) return nothing(empty);
  const label = (i: number) => columns[i]?.replace("#", "");
  const kind = (i: number) => (columns[i]?.startsWith("#") ? "figure" : columns[i] ? "" : "aside");
  return html`<table class="rows">
    <thead><tr>${columns.map((_, i) => html`<th scope="col" class="${kind(i)}">${label(i)}</th>`)}</tr></thead>
    <tbody>${rows.map(
      (row) =>
        html`<tr>${row.map((cell, i) => html`<td class="${kind(i)}" data-label="${label(i)}"><div>${cell}</div></td>`)}</tr>`,
    )}</tbody>
  </table>`;
}

/** Names and values. Those with no value are left out. */
export const terms = (pairs: [name: string, value: Content][]): Html =>
  html`<dl class="terms">${pairs
    .filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value || value === 0))
    .map(([name, value]) => html`<dt>${name}</dt><dd dir="auto">${value}</dd>`)}</dl>`;

export const bullets = (items: Content[]): Content =>
  items.length > 1 ? html`<ul class="bullets">${items.map((item) => html`<li>${item}</li>`)}</ul>` : items[0];

export const tiles = (items: [name: string, value: Content, aside?: Content][]): Html =>
  html`<dl class="tiles">${items.map(
    ([name, value, aside]) =>
      html`<div><dt>${name}</dt><dd>${value}</dd>${aside && html`<dd class="aside">${aside}</dd>`}</div>`,
  )}</dl>`;

/** Characters of unchanged text that are shown on each side of a change. */
const CONTEXT = 160;

function trimmed(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length < 3 * CONTEXT) return text;
  const before = isFirst ? "" : text.slice(0, CONTEXT).replace(/\s\S*$/, " …");
  const after = isLast ? "" : text.slice(-CONTEXT).replace(/^\S*\s/, "… ");
  return [before, after].filter(Boolean).join("\n\n").toWellFormed();
}

export const diff = (parts: DiffPart[]): Html =>
  html`<p class="diff" dir="auto">${parts.map(({ text, change }, i) =>
    change === "kept"
      ? html`${trimmed(text, i === 0, i === parts.length - 1)}`
      : change === "added"
        ? html`<ins>${text}</ins>`
        : html`<del>${text}</del>`,
  )}</p>`;

/** A stretch of a long list, so that no page grows with the book. */
export interface Stretch {
  first: number;
  last: number;
  size: number;
  total: number;
}

/** The stretch that starts at `from`, or else the latest. */
export function stretchOf(total: number, size: number, from = total - size + 1): Stretch {
  const first = Math.max(1, Math.min(from, total));
  return { first, last: Math.min(total, first + size - 1), size, total };
}

export function pager(noun: string, { first, last, size, total }: Stretch, query = ""): Content {
  if (first === 1 && last === total) return undefined;
  const link = (label: string, from: number, rel: string, shown: boolean) =>
    shown && html`<a class="button" rel="${rel}" href="?${query && `${query}&`}from=${from}">${label}</a>`;
  return html`<nav class="pager" aria-label="More ${noun}">
    <span>${noun} ${figure(first)}${last > first && `–${figure(last)}`} of ${figure(total)}</span>
    ${link("First", 1, "first", first > size + 1)}${link("Earlier", Math.max(1, first - size), "prev", first > 1)}
    ${link("Later", last + 1, "next", last < total)}${link("Last", total - size + 1, "last", last + size < total)}
  </nav>`;
}
