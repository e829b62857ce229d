import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Fault } from "../../host/fault.ts";
import type { Remedy } from "../../text/remedy.ts";
import type { Answer, Done, Page } from "../../ui/web/page.ts";
import { heading } from "../../ui/web/parts.ts";
import { obstacle } from "../../ui/web/remedy.ts";
import { plainly } from "../../ui/web/wording.ts";
import { framed, type Setting } from "./frame.ts";
import { Recent } from "./recent.ts";

export const problem = (title: string, message: string, remedies: Remedy[] = [], base?: string): Page => ({
  title,
  body: html`${heading(title)}${obstacle("problem", message, remedies, base)}
    <p>Go back to find what you typed, or start again from <a href="/">the first page</a>.</p>`,
});

export const faultPage = (title: string, { message, remedies }: Fault, base?: string): Page =>
  problem(title, message, remedies, base);

function cameFrom(c: Context, base: string): string {
  const from = URL.parse(c.req.header("Referer") ?? "");
  from?.searchParams.delete("done");
  return from?.pathname.startsWith(base) ? from.pathname + from.search : base;
}

/** Returns the function that turns a page's answer into a response. */
export function responder(isShelf: boolean) {
  // Notices are kept here and named in the address, so that no link can put its own words on a page.
  const notices = new Recent<string>();

  function onTo(c: Context, { at, notice, keepsForm }: Done, base = ""): Response {
    const address = at === undefined ? cameFrom(c, base) : base + at;
    const id = randomUUID().slice(0, 8);
    notices.set(id, plainly(notice));
    return c.redirect(`${address}${address.includes("?") ? "&" : "?"}done=${id}${keepsForm ? "&keep" : ""}`, 303);
  }

  return async (c: Context, answer: Answer, status: ContentfulStatusCode = 200, book?: Setting["book"]) => {
    if (answer instanceof Response) return answer;
    if ("fragment" in answer) return c.html(answer.fragment);
    if ("notice" in answer) return onTo(c, answer, book?.base);
    const notice = notices.get(c.req.query("done") ?? "");
    return c.html(framed(answer, { isShelf, book, notice }), answer.isConflict ? 409 : status);
  };
}
