import { html } from "hono/html";
import type { Html, Page } from "../../ui/web/page.ts";
import { SCRIPTS, STYLESHEETS } from "./assets.ts";

/** Each entry is a label, a path, and any other path that belongs under it. */
const NAVIGATION: Record<string, [label: string, path: string, also?: string][]> = {
  Write: [
    ["Overview", ""],
    ["Read", "/chapters", "/scenes"],
    ["Inbox", "/review"],
    ["Direct", "/direct"],
    ["Your words", "/source"],
    ["Branches", "/branches"],
    ["History", "/history", "/revert"],
  ],
  Story: [
    ["Cast", "/cast"],
    ["World", "/world"],
    ["Promises", "/promises"],
    ["Secrets", "/secrets"],
    ["Timeline", "/timeline"],
    ["Plans", "/plans"],
    ["Habits", "/habits"],
    ["Readers", "/readers"],
  ],
  Book: [
    ["Release", "/release"],
    ["Publish", "/publish"],
    ["Charts", "/charts"],
    ["Model", "/model"],
    ["Settings", "/settings"],
    ["Backups", "/backups"],
  ],
};

export interface Setting {
  isShelf: boolean;
  /** `here` is the path within the book. */
  book?: { title: string; base: string; here: string };
  notice?: string;
}

function navigation({ title, base, here }: NonNullable<Setting["book"]>): Html {
  const isHere = (path?: string) => path !== undefined && (path ? here.startsWith(path) : here === "");
  return html`<a class="book-title" href="${base}" dir="auto">${title}</a>
    <form class="search" action="${base}/search" role="search">
      <input type="search" name="q" placeholder="Search" aria-label="Search the book" aria-keyshortcuts="/">
    </form>
    <button class="menu" type="button" aria-expanded="false" data-menu>Menu</button>
    <nav aria-label="Book">${Object.entries(NAVIGATION).map(
      ([group, links]) =>
        html`<ul aria-label="${group}">${links.map(
          ([label, path, also]) =>
            html`<li><a href="${base}${path}" aria-current="${isHere(path) || isHere(also) ? "page" : "false"}">${label}</a></li>`,
        )}</ul>`,
    )}</nav>`;
}

/** A page within the frame that all share. */
export const framed = ({ title, body }: Page, { isShelf, book, notice }: Setting): Html => html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}${book && book.title !== title && ` · ${book.title}`} · Serialist</title>
    <link rel="icon" href="/assets/icon.svg">
    ${STYLESHEETS.map((name) => html`<link rel="stylesheet" href="/assets/${name}">`)}
    ${SCRIPTS.map((name) => html`<script type="module" src="/assets/${name}"></script>`)}
  </head>
  <body class="${book ? "in-book" : "outside"}">
    <a class="skip" href="#main">Skip to the page</a>
    <header class="rail">
      <a class="brand" href="/">${isShelf && book ? "← Shelf" : "Serialist"}</a>
      ${book && navigation(book)}
    </header>
    <main id="main" tabindex="-1">
      ${notice && html`<p class="notice" role="status">${notice}</p>`}
      ${body}
    </main>
    <p class="offline" role="status" hidden>The console is not answering. What you see may be out of date.</p>
  </body>
</html>`;
