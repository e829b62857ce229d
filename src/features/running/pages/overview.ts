import { html } from "hono/html";
import { Fault } from "../../../host/fault.ts";
import { inboxCounts } from "../../../story/need.ts";
import { count, figure } from "../../../text/figures.ts";
import { button, inlineForm, link, numberField, primary, switchForm } from "../../../ui/web/forms.ts";
import type { Content, Html, Page, Visit } from "../../../ui/web/page.ts";
import { badge, heading, moment, money, moneySpent, section, type Tone, table, tiles } from "../../../ui/web/parts.ts";
import { obstacle } from "../../../ui/web/remedy.ts";
import { progress, standingBadges } from "../../../ui/web/story.ts";
import { stepLabel } from "../../../ui/web/wording.ts";
import type { Status } from "../../book/index.ts";
import * as operations from "../../operations.ts";

const JOB_TONES: Record<string, Tone> = { running: "good", parked: "bad", queued: "warn" };
const JOBS_SHOWN = 8;

const waitNote = (base: string, { reason, until, remedy }: Status["waiting"][number]): Content =>
  obstacle(
    "wait",
    until ? `${reason} It goes on by itself at ${moment(until)}.` : reason,
    remedy && remedy.operation !== "resume" ? [remedy] : [],
    base,
  );

/** What Run would go on to spend, and on what. A broken config must not take the page down with it. */
function costAhead({ book, base, site, options }: Visit, isFirst: boolean): { note: Content; canRun: boolean } {
  const toModel = html`<a href="${base}/model">Test the connection</a>`;
  try {
    const { model, trouble } = operations.modelInUse(site, {}, options);
    if (!model || trouble)
      return {
        note: html`<p class="wait">${model ? "The model is not ready to be called." : "No model is chosen yet, so nothing can be written."}</p>`,
        canRun: false,
      };
    const { usd, basis, calls, unpriced } = operations.forecast(book, {}, options);
    const from = basis === "book" ? "this book's latest calls" : "typical figures";
    const cost = usd
      ? `should cost about ${money(usd)}, by ${from}`
      : unpriced.length > 0 && `takes about ${count(calls, "call")}, whose price is not known`;
    return {
      note:
        cost &&
        html`<p class="${isFirst ? "wait" : "about"}">With ${model}, the rest of the plan ${cost}. ${isFirst && toModel}</p>`,
      canRun: true,
    };
  } catch (error) {
    if (error instanceof Fault)
      return { note: obstacle("problem", error.message, error.remedies, base), canRun: false };
    throw error;
  }
}

export function live(visit: Visit): Html {
  const { book, base, background } = visit;
  const seen = operations.overview(book);
  const { usage, lastDay, blurb, heldUsd: held } = seen;
  const isRunning = background.isRunning(book);
  const fault = background.fault(book);
  const latest = operations.extent(book).chapter;
  const { note, canRun } = costAhead(visit, usage.calls === 0);
  const { label, figures, bar } = progress(seen);
  const controls = [
    latest > 0 && link(`Read chapter ${figure(latest)}`, `${base}/chapters/${latest}`),
    !seen.paused && (isRunning || seen.jobs.running > 0) && switchForm(`${base}/pause`, button("Pause")),
    (seen.paused || !isRunning) &&
      (canRun
        ? switchForm(`${base}/run`, primary("Run"))
        : html`<a class="button primary" href="${base}/model">Set up a model</a>`),
  ];
  const signs = [
    standingBadges(seen, isRunning, fault),
    seen.putAway && badge("put away"),
    seen.concluding && badge(seen.scenes.accepted < seen.scenes.planned ? "drawing to its end" : "concluded", "accent"),
    seen.rehearsal && badge("a rehearsal"),
  ];
  const jobs = operations.jobs(book, { limit: JOBS_SHOWN }).reverse();
  return html`${heading(seen.title, signs, controls)}
    <p class="blurb" dir="auto">${blurb}</p>
    ${fault && obstacle("problem", `Stopped. ${fault}`, [{ operation: "doctor" }, { operation: "config" }], base)}
    ${seen.waiting.map((wait) => waitNote(base, wait))}
    ${seen.inbox.length > 0 && html`<p class="wait"><a href="${base}/review">In the inbox: ${inboxCounts(seen.inbox)}</a></p>`}
    ${tiles([
      [label, figures, bar],
      ["Words", figure(seen.words), `${figure(lastDay.words)} in the last day`],
      [
        "Spent today",
        moneySpent(usage.today),
        [count(usage.today.calls, "call"), held > 0 && `; ${money(held)} is only held, for calls under way`],
      ],
      ["Spent in all", moneySpent(usage), count(usage.inputTokens + usage.outputTokens, "token")],
    ])}
    ${note}
    ${section(
      "Latest work",
      table(
        ["Work", "#Chapter", "State"],
        jobs.map(({ role, chapter, status }) => [stepLabel(role), chapter || "", badge(status, JOB_TONES[status])]),
        "Nothing has run yet.",
      ),
    )}`;
}

export const overviewPage = (visit: Visit): Page => ({
  title: "Overview",
  body: html`<div data-live="${visit.base}/live">${live(visit)}</div>
    ${section(
      "Carry on",
      html`<p class="about">Extend plans more arcs of the same serial. Conclude ends it that many arcs after this one.</p>`,
      inlineForm(
        `${visit.base}/extend`,
        [
          numberField("Arcs", "arcs", { value: 1, required: true }),
          button("Extend"),
          button("Conclude", `${visit.base}/conclude`),
        ],
        { asks: "yes" },
      ),
    )}`,
});
