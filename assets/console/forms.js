// Sends forms without leaving the page, so that a refusal loses nothing.

import { forget, keep, restore } from "./drafts.js";
import { all, arrival, one, parsed, reach } from "./page.js";

const PLACE = "place";

function refuse(form, problem) {
  const line = Object.assign(document.createElement("div"), { className: "problem", role: "alert" });
  line.append(...(typeof problem === "string" ? [problem] : problem.childNodes));
  line.dataset.refusal = "";
  // A live region is drawn again, and would take the line with it.
  const region = form.closest("[data-live]");
  if (region) region.before(line);
  else form.after(line);
  line.scrollIntoView({ block: "nearest" });
}

/** A preview takes the page's place, with a step in the history so that Back leads to the form. */
function show(page, sent) {
  if (!history.state) history.pushState({ isPreview: true }, "");
  one("main").replaceChildren(...one("main", page).childNodes);
  // A file cannot be written into a page, so the one that was chosen goes on to the next form.
  for (const input of all("[type=file][hidden]")) input.files = sent.elements[input.name]?.files;
  one("main").focus();
  scrollTo(0, 0);
}
addEventListener("popstate", () => one("[name=confirm]") && location.reload());

/** Returns whether the page is being left. */
async function send(form, submitter) {
  for (const old of all("[data-refusal]")) old.remove();
  const large = all("[data-limit]", form).find((input) => input.files[0]?.size > Number(input.dataset.limit));
  if (large) return refuse(form, `That file is over the limit of ${Math.floor(large.dataset.limit / 1e6)} MB.`);
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const response = await reach(action, { method: "POST", body: new FormData(form, submitter) });
  if (!response) return refuse(form, "The console did not answer. Check that it is running, and send this again.");
  if (response.redirected) {
    const next = new URL(response.url);
    if (!next.searchParams.has("keep")) forget(form);
    if (next.pathname === location.pathname && !history.state) sessionStorage.setItem(PLACE, scrollY);
    location.assign(next);
    return true;
  }
  const page = await parsed(response);
  // A 409 brings a fresh preview, in place of one that no longer holds.
  if (response.ok || response.status === 409) return show(page, form);
  return refuse(form, one("[role=alert]", page) ?? page.body.textContent);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  if (!(await send(form, event.submitter).catch(() => false))) form.removeAttribute("aria-busy");
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("input", ({ target }) => keep(target));
restore();

const place = sessionStorage.getItem(PLACE);
sessionStorage.removeItem(PLACE);
if (place && arrival.has("done")) scrollTo(0, Number(place));
