import { html } from "hono/html";
import { errandNote } from "../../ui/web/errand.ts";
import { button, inlineForm, numberField } from "../../ui/web/forms.ts";
import type { Page, Visit } from "../../ui/web/page.ts";
import {
  badge,
  heading,
  nothing,
  pager,
  quoted,
  sceneLink,
  section,
  spaced,
  stretchOf,
  terms,
} from "../../ui/web/parts.ts";
import { atAPrice } from "../../ui/web/preview.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor, startSent } from "../../ui/web/sent.ts";
import * as operations from "./operations.ts";

const SHOWN = 12;

function readersPage(visit: Visit): Page {
  const { book, base, sent } = visit;
  const { observations, interventions } = operations.readerHistory(book);
  const shown = stretchOf(observations.length, SHOWN, startSent(sent));
  const cards = observations
    .slice(shown.first - 1, shown.last)
    .reverse()
    .map(
      ({ persona, scene, stale, reply, quitAt }) => html`<article class="card">
        <small class="source">${scene > 0 ? sceneLink(base, scene) : "the listing"}</small>
        <h2>${spaced(persona)} ${badge(spaced(reply.next))} ${stale && badge("the text has changed since", "warn")}</h2>
        ${terms([
          ["because", reply.because],
          ["expects", reply.expects],
          ["hopes", reply.hopes],
          ["would quit at", reply.quit && [quoted(reply.quit), quitAt && sceneLink(base, quitAt.scene)]],
        ])}</article>`,
    );
  const choices = interventions
    .slice(-SHOWN)
    .map(
      ({ chapter, expectation, reason }) =>
        html`<div class="note" dir="auto">After chapter ${chapter}: ${expectation}<small>${reason}</small></div>`,
    );
  const steering = operations.mechanismStatus(book).inertBecause ? "They steer nothing." : "They may steer the plan.";
  return {
    title: "Readers",
    body: html`${heading("Readers", `A model plays them, so their word is no evidence of what people think. ${steering}`)}
      ${errandNote(visit, "readers")}
      ${inlineForm(`${base}/readers`, [
        numberField("After scene", "scene", { placeholder: "the latest" }),
        button("Ask them…"),
        button("Ask about the listing…", `${base}/readers?listing=1`),
      ])}
      <section>${cards.length === 0 ? nothing("Nothing has been read.") : [html`<div class="columns">${cards}</div>`, pager("Readings", shown)]}</section>
      ${choices.length > 0 && section("What the editor made of it", choices)}`,
  };
}

const ask = (visit: Visit) =>
  atAPrice(visit, operations.askReaders, inputFor(operations.askReaders, visit.sent, "scene", "listing"), {
    what: "Ask the readers",
    act: "/readers",
    back: "/readers",
    errand: "readers",
    done: () => "The readers have been asked.",
  });

export const pages = bookRoutes()
  .get("/readers", page(readersPage))
  .post("/readers", ...action(ask));
