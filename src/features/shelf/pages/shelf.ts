import { join } from "node:path";
import { html } from "hono/html";
import { Fault } from "../../../host/fault.ts";
import { inboxCounts } from "../../../story/need.ts";
import { count, figure } from "../../../text/figures.ts";
import { baseOf, type Content, type Done, type Html, type OuterVisit, type Page } from "../../../ui/web/page.ts";
import { badge, folded, heading, moment, money, moneySpent, section, table, tiles } from "../../../ui/web/parts.ts";
import { obstacle } from "../../../ui/web/remedy.ts";
import { changedIn, settingField, settingsForm } from "../../../ui/web/settings.ts";
import { progress, standingBadges } from "../../../ui/web/story.ts";
import { plainly } from "../../../ui/web/wording.ts";
import * as operations from "../../operations.ts";

type Shelved = ReturnType<typeof operations.shelfStatus>["books"][number];

const COLUMNS = ["Book", "State", "Scenes", "#Words", "#Today"];

function bookRow({ background }: OuterVisit, folder: string, book: Shelved): Content[] {
  if ("fault" in book)
    return [html`${book.file}<small>${plainly(book.fault)}</small>`, badge("set aside", "bad"), "", "", ""];
  const where = { path: join(folder, book.file) };
  const fault = background.fault(where);
  const wait = book.waiting.find(({ remedy }) => remedy?.operation !== "resume");
  const waiting =
    wait && `${plainly(wait.reason)}${wait.until ? ` It goes on by itself at ${moment(wait.until)}.` : ""}`;
  const { figures, bar } = progress(book);
  return [
    html`<a class="title" href="${baseOf(book.file)}" dir="auto">${book.title}</a>
      <small>${fault ? plainly(fault) : (waiting ?? (inboxCounts(book.inbox) || book.file))}</small>`,
    standingBadges(book, background.isRunning(where), fault),
    html`<span class="count">${figures}${book.unread > 0 && " read"}</span>${bar}`,
    figure(book.words),
    moneySpent(book.usage.today),
  ];
}

export function shelfFragment(visit: OuterVisit, folder: string): Html {
  const { books, settings, today, backoffs } = operations.shelfStatus(visit.site, { shelf: folder });
  const ceilings = { ...settings, ...visit.options.shelfCeilings };
  const under = (limit: number | null, format: (value: number) => string) =>
    limit === null ? "no ceiling" : `of ${format(limit)}`;
  const away = books.filter((book) => "putAway" in book && book.putAway);
  const rows = (some: Shelved[]) => some.map((book) => bookRow(visit, folder, book));
  return html`${tiles([
    ["Books", figure(books.length - away.length)],
    ["Spent today", moneySpent(today), under(ceilings.maxUsdPerDay, money)],
    ["Calls today", figure(today.calls), under(ceilings.maxCallsPerDay, figure)],
    ["Tokens today", figure(today.tokens), under(ceilings.maxTokensPerDay, figure)],
  ])}
    ${backoffs.map(({ service, until, reason }) => obstacle("wait", `Backing off from ${service} until ${moment(until)}. ${reason}`, []))}
    ${table(COLUMNS, rows(books.filter((book) => !away.includes(book))), "The shelf is empty. Start a book to fill it.")}
    ${away.length > 0 && folded(`${count(away.length, "book")} put away`, table(COLUMNS, rows(away)))}`;
}

export function shelfPage(visit: OuterVisit, folder: string): Page {
  const settings = operations
    .listShelfSettings(visit.site, { shelf: folder })
    .filter(({ name }) => name.startsWith("max-"));
  const isOverridden = Object.keys(visit.options.shelfCeilings ?? {}).length > 0;
  return {
    title: "Shelf",
    body: html`${heading("Shelf", folder, html`<a class="button primary" href="/new">Start a book</a>`)}
      <div data-live="/live">${shelfFragment(visit, folder)}</div>
      <div id="ceilings">${section(
        "Ceilings for all the books together",
        isOverridden &&
          html`<p class="wait">This console was started with ceilings of its own, which hold instead while it runs.</p>`,
        settingsForm(
          "/ceilings",
          settings,
          html`<div class="fields">${settings.map((each) => settingField({ ...each, about: "" }))}</div>`,
        ),
      )}</div>`,
  };
}

export async function saveCeilings({ site, shelf, sent }: OuterVisit): Promise<Done> {
  if (!shelf) throw new Fault("This console serves one book, and no shelf.");
  for (const [key, value] of Object.entries(changedIn(sent)))
    await operations.setShelfSetting(site, { shelf, key, value });
  return { at: "/", notice: "The shelf's ceilings are saved." };
}
