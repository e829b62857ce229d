import { html } from "hono/html";
import { text } from "../../engine/input.ts";
import type { Content, Fragment, Visit } from "./page.ts";
import { obstacle } from "./remedy.ts";
import { read } from "./sent.ts";
import { plainly } from "./wording.ts";

const WORKING = html`<div class="wait" role="status">Under way. You can leave this page meanwhile.<progress></progress></div>`;

/** How some work that was begun from a page stands. The page is drawn again when it ends. */
export function errandNote({ base, errand }: Visit, name: string): Content {
  const seen = errand(name);
  if (seen?.state === "working") return html`<div data-live="${base}/errands/${name}">${WORKING}</div>`;
  if (seen?.state === "failed") return obstacle("problem", seen.message, [], base);
  return seen && html`<p class="outcome" role="status">${plainly(seen.message)}</p>`;
}

export function errandFragment({ sent, errand }: Visit): Fragment {
  const isWorking = errand(read(sent, { name: text("the work") }).name)?.state === "working";
  return { fragment: isWorking ? WORKING : html`<span data-ended></span>` };
}
