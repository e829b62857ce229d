import { html } from "hono/html";
import { count, percent } from "../../text/figures.ts";
import { barChart } from "../../ui/web/chart.ts";
import { errandNote } from "../../ui/web/errand.ts";
import { button, inlineForm, numberField } from "../../ui/web/forms.ts";
import type { Done, Html, Page, Visit } from "../../ui/web/page.ts";
import {
  badge,
  folded,
  heading,
  nothing,
  pager,
  quoted,
  sceneLink,
  section,
  stretchOf,
  type Tone,
} from "../../ui/web/parts.ts";
import { atAPrice } from "../../ui/web/preview.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor, startSent } from "../../ui/web/sent.ts";
import * as operations from "./operations.ts";

const SHOWN = { habits: 12, arcs: 40, quotes: 12 };
const STATES: Record<string, [string, Tone]> = {
  standing: ["the planner is told of it", "warn"],
  forming: ["forming", "plain"],
  rested: ["rested", "good"],
  refrain: ["kept as a refrain", "accent"],
};

function habitCard(
  base: string,
  { id, what, instead, state, isDebt, arcs }: ReturnType<typeof operations.habits>[number],
): Html {
  const points = arcs.map(({ arc, rate, scenes, of }) => ({
    label: `arc ${arc}`,
    value: rate,
    title: `Arc ${arc}: ${scenes} of ${count(of, "scene")}`,
    href: `${base}/plans?from=${arc}`,
  }));
  const quotes = arcs.flatMap((arc) => arc.quotes).slice(-SHOWN.quotes);
  const isKept = state === "refrain";
  return html`<article class="card stack">
    <div><b dir="auto">${what}</b><br>${isDebt && badge("owed to the reader", "bad")} ${badge(STATES[state]?.[0], STATES[state]?.[1])}</div>
    ${instead && html`<p class="about" dir="auto">${instead}</p>`}
    ${!isDebt && barChart("Share of scenes, arc by arc", points, percent)}
    ${
      quotes.length > 0 &&
      folded(
        "Where",
        quotes.map(({ scene, quote }) => html`<div>${sceneLink(base, scene)}${quoted(quote)}</div>`),
      )
    }
    ${inlineForm(`${base}/habits`, button(isKept ? "Treat it as a habit again" : "Keep it: I mean it"), { id, undo: isKept ? "yes" : "" })}
  </article>`;
}

function habitsPage(visit: Visit): Page {
  const { book, base, sent } = visit;
  const all = operations.habits(book, { arcs: SHOWN.arcs });
  const shown = stretchOf(all.length, SHOWN.habits, startSent(sent) ?? 1);
  return {
    title: "Habits",
    body: html`${heading("Habits", "What the book keeps doing, and in what share of each arc's scenes.")}
      ${errandNote(visit, "read-through")}${all.length === 0 && nothing("None has been found yet.")}
      <div class="columns">${all.slice(shown.first - 1, shown.last).map((habit) => habitCard(base, habit))}</div>
      ${all.length > 0 && pager("Habits", shown)}
      ${section(
        "Read an arc through",
        html`<p class="about">A model reads it whole, for contradictions, habits and debts. You will see the price first.</p>`,
        inlineForm(`${base}/read-through`, [
          numberField("Arc", "arc", { placeholder: "the latest" }),
          button("Read it…"),
        ]),
      )}`,
  };
}

async function keepHabit({ book, sent, options }: Visit): Promise<Done> {
  const { refrain } = await operations.keepHabit(book, inputFor(operations.keepHabit, sent, "id", "undo"), options);
  return { notice: refrain ? "Kept. No planner will be told to avoid it." : "It counts as a habit again." };
}

const readThrough = (visit: Visit) =>
  atAPrice(visit, operations.readThrough, inputFor(operations.readThrough, visit.sent, "arc"), {
    what: "Read the arc through",
    act: "/read-through",
    back: "/habits",
    errand: "read-through",
    done: () => "The reading has ended. Any contradiction that it found is in the inbox.",
  });

export const pages = bookRoutes()
  .get("/habits", page(habitsPage))
  .post("/habits", ...action(keepHabit))
  .post("/read-through", ...action(readThrough));
