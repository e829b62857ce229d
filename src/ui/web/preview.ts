import { html } from "hono/html";
import { StalePreview } from "../../engine/confirmation.ts";
import type { Book } from "../../engine/feature.ts";
import { flag } from "../../engine/input.ts";
import type { Operation } from "../../engine/operation.ts";
import { figure } from "../../text/figures.ts";
import { checkField, form, link, primary, row } from "./forms.ts";
import type { Content, Done, Page, Visit } from "./page.ts";
import { heading, money, tiles } from "./parts.ts";
import { read } from "./sent.ts";

/** An act that is sent twice: first to see what it would do, and then, from that page, to be done. */
export interface TwoSteps<Seen> {
  /** What is to be done, as on its button: "Rewrite scene 4". */
  what: string;
  /** The path under the base that does it, and the one to go back to. */
  act: string;
  back: string;
  hidden: Record<string, string | number | boolean | undefined>;
  /** It reads past a release, so that it can warn of one. Only the box that it then shows can force the act. */
  preview(forcing: { force: true }): Promise<Seen & { token: string }>;
  /** What stands above the buttons, and below them. */
  summary(seen: Seen): Content;
  detail?(seen: Seen): Content;
  /** Returns the notice, or where to go with it. */
  make(forcing: { force?: boolean }): Promise<string | Done>;
}

const MOVED = "The book or your text has changed since the preview, so nothing was done. This is how it stands now.";

type Asked = Pick<Visit, "sent"> & { base?: string };

async function previewPage<Seen>({ base = "" }: Asked, steps: TwoSteps<Seen>, isConflict = false): Promise<Page> {
  const { what, act, back, hidden } = steps;
  const seen = await steps.preview({ force: true });
  return {
    title: what,
    isConflict,
    body: html`${heading(`${what}?`, "Nothing has changed yet.")}
      ${isConflict && html`<p class="problem" role="alert">${MOVED}</p>`}
      ${form(base + act, [steps.summary(seen), row(primary(what), link("Cancel", base + back)), steps.detail?.(seen)], {
        ...Object.fromEntries(
          Object.entries(hidden).map(([name, value]) => [
            name,
            value === true ? "yes" : value === false ? "" : (value ?? ""),
          ]),
        ),
        confirmed: "yes",
        confirm: seen.token,
      })}`,
  };
}

export async function inTwoSteps<Seen>(visit: Asked, steps: TwoSteps<Seen>): Promise<Page | Done> {
  const { confirmed, force, again } = read(visit.sent, {
    confirmed: flag("make it"),
    force: flag("even if released"),
    again: flag("preview"),
  });
  if (!confirmed || again) return previewPage(visit, steps);
  try {
    const made = await steps.make({ force });
    return typeof made === "string" ? { at: steps.back, notice: made } : made;
  } catch (error) {
    if (error instanceof StalePreview) return previewPage(visit, steps, true);
    throw error;
  }
}

interface Impact {
  scenes: number[];
  rechecks: Record<"known" | "atMost" | "budget", number>;
  calls: number;
  costUsd: number | null;
}

export const forcingBox = (): Content =>
  checkField("Readers already have this chapter. Change it all the same.", "force");

/** What a change to written text touches. `released` is the last scene that readers have. */
export function impactSummary(
  { scenes, rechecks: { known, atMost, budget }, calls, costUsd }: Impact,
  released: number,
): Content {
  const [first, last] = [scenes[0], scenes.at(-1)];
  const places = first && last && (first === last ? `scene ${figure(first)}` : `${figure(first)} to ${figure(last)}`);
  return [
    tiles([
      ["Scenes changed", figure(scenes.length), places],
      [
        "Later scenes rechecked",
        known === atMost ? figure(known) : `${figure(known)}–${figure(atMost)}`,
        `the budget is ${figure(budget)}`,
      ],
      ["Calls", figure(calls), "at most, before any repair"],
      [
        "Cost",
        costUsd === null ? "unknown" : money(costUsd),
        costUsd === null ? "no priced call to go by" : "estimated",
      ],
    ]),
    released > 0 && (first === undefined || first <= released) && forcingBox(),
  ];
}

/** What some calls should cost, before they are made. */
export const priceSummary = ({ calls, usd }: { calls: number; usd: number | null }): Content =>
  tiles([
    ["Calls", figure(calls), "about"],
    [
      "Cost",
      usd === null ? "unknown" : money(usd),
      usd === null ? "the model has no price" : "estimated, thinking aside",
    ],
  ]);

/** Work for a model: its price first, and then an errand. */
export function atAPrice<Input extends TwoSteps<unknown>["hidden"], Result>(
  visit: Visit,
  operation: Operation<Book, Input, Promise<Result>, { cost: Parameters<typeof priceSummary>[0] }>,
  input: Input,
  {
    errand,
    done,
    ...steps
  }: Pick<TwoSteps<unknown>, "what" | "act" | "back"> & { errand: string; done(result: Result): string },
): Promise<Page | Done> {
  return inTwoSteps(visit, {
    ...steps,
    hidden: input,
    preview: () => operation.preview(visit.book, input, visit.options),
    summary: ({ cost }) => priceSummary(cost),
    async make() {
      visit.begin(errand, async (book, options) => done(await operation(book, input, options)));
      return "Begun.";
    },
  });
}
