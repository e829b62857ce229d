import { html } from "hono/html";
import { count } from "../../text/figures.ts";
import { errandFragment } from "../../ui/web/errand.ts";
import { form, link, primary, row } from "../../ui/web/forms.ts";
import type { Done, Page, Visit } from "../../ui/web/page.ts";
import { heading } from "../../ui/web/parts.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor } from "../../ui/web/sent.ts";
import * as operations from "../operations.ts";
import { live, overviewPage } from "./pages/overview.ts";

export { overviewPage };

function run({ book, background }: Visit): Done {
  background.run(book);
  return { at: "", notice: "Running, for as long as the console does." };
}

async function pause({ book, options }: Visit): Promise<Done> {
  await operations.pause(book, {}, options);
  return { at: "", notice: "Paused. No further call starts, in any process." };
}

async function conclude({ book, sent, options }: Visit): Promise<Done> {
  const { planned } = await operations.conclude(book, inputFor(operations.conclude, sent, "arcs"), options);
  return { at: "", notice: `The book is to end after ${count(planned, "scene")}.` };
}

async function extend({ book, base, sent, options }: Visit): Promise<Done | Page> {
  const input = inputFor(operations.extend, sent, "arcs");
  const { concluding } = operations.status(book);
  if (concluding && sent.asks)
    return {
      title: "Extend",
      body: html`${heading("Call off the ending?", "This book has been told to conclude. Extending it takes that back.")}
        ${form(`${base}/extend`, row(primary("Extend, and call off the ending"), link("Cancel", base)), { arcs: input.arcs ?? 1 })}`,
    };
  const { planned } = await operations.extend(book, input, options);
  return {
    at: "",
    notice: `The book is to have ${count(planned, "scene")}.${concluding ? " Its ending is called off." : ""}`,
  };
}

async function abandon({ book, sent, options }: Visit): Promise<Done> {
  await operations.abandonBatches(book, inputFor(operations.abandonBatches, sent, "batch"), options);
  return { notice: "The batch is given up. Its calls will be made again." };
}

export const pages = bookRoutes()
  .get("/", page(overviewPage))
  .get(
    "/live",
    page((visit) => ({ fragment: live(visit) })),
  )
  .get("/errands/:name", page(errandFragment))
  .post("/run", ...action(run))
  .post("/pause", ...action(pause))
  .post("/extend", ...action(extend))
  .post("/conclude", ...action(conclude))
  .post("/abandon", ...action(abandon));
