import { html } from "hono/html";
import { count, figure } from "../../../text/figures.ts";
import { bareField, button, inlineForm } from "../../../ui/web/forms.ts";
import type { Page, Visit } from "../../../ui/web/page.ts";
import { badge, heading, moment, section, table } from "../../../ui/web/parts.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import * as operations from "../operations.ts";
import { withImpact } from "./impact.ts";

const LISTED = 30;

export function historyPage({ book, base }: Visit): Page {
  const rows = operations
    .history(book, { limit: LISTED })
    .reverse()
    .map(({ number, hash, at, reason, changed, isEdit }, i) => [
      figure(number),
      html`${reason}<small>${moment(at)}</small>`,
      changed.length > 3 ? count(changed.length, "scene") : changed.join(", "),
      isEdit && inlineForm(`${base}/undo`, button("Undo this edit…"), { revision: hash }),
      i === 0
        ? badge("the book now", "good")
        : inlineForm(`${base}/revert`, button("Go back to here…"), { revision: hash }),
    ]);
  const older = inlineForm(`${base}/revert`, [
    bareField("A revision's number", "revision", true),
    button("Go back to it…"),
  ]);
  return {
    title: "History",
    body: html`${heading("History", "Undo takes back one edit. Going back takes the whole book to how it stood after that revision.")}
      ${table(["#No.", "Revision", "Changed", "", ""], rows, "Nothing is written yet.")}
      ${rows.length === LISTED && section("Further back", older)}`,
  };
}

export const revertBook = (visit: Visit) =>
  withImpact(visit, {
    what: "Revert the book",
    act: "/revert",
    back: "/history",
    operation: operations.revert,
    input: inputFor(operations.revert, visit.sent, "revision"),
    detail: html`<p class="about">Scenes written since then leave the book and stay in its history. A revert can be reverted.</p>`,
    done: ({ revision, accepted }) => `The book stands as at revision ${revision}, with ${count(accepted, "scene")}.`,
  });
