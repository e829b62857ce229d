// Every page is whole as the server sends it. This adds live updates, and the slider over the book.

import { all, one, parsed, reach } from "./page.js";

const LIVE_MS = 1500;
const SLIDE_MS = 80;

const FOCUSABLE = "a, button, input, select, summary";

/** Replaces a region's content, and keeps the keyboard's place in it. */
function refill(region, nodes) {
  const place = all(FOCUSABLE, region).indexOf(document.activeElement);
  const opened = all("details", region).map(({ open }) => open);
  region.replaceChildren(...nodes);
  for (const [i, fold] of all("details", region).entries()) fold.open = opened[i];
  all(FOCUSABLE, region)[place]?.focus({ preventScroll: true });
}

async function keepLive(region, last) {
  const began = performance.now();
  const response = document.hidden ? undefined : await reach(region.dataset.live);
  const fresh = response?.ok ? (await parsed(response)).body : undefined;
  // A button that is replaced between press and release loses its click.
  const now = fresh && !one(":active, [aria-busy]", region) ? fresh.innerHTML : last;
  if (now !== last) refill(region, fresh.childNodes);
  // Work that has ended may have changed the rest of the page.
  if (one("[data-ended]", region)) return location.reload();
  // A large shelf is slow to read, and must leave the process time to write.
  setTimeout(keepLive, Math.max(LIVE_MS, 20 * (performance.now() - began)), region, now);
}
for (const region of all("[data-live]")) setTimeout(keepLive, LIVE_MS / 3, region);

/** The pages about the story keep to one scene. */
function carryScene() {
  const scene = new URL(location.href).searchParams.get("scene");
  for (const link of scene ? all('ul[aria-label="Story"] a') : []) link.search = new URLSearchParams({ scene });
}
carryScene();

let sliding;
document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-slider]");
  if (!form) return;
  if (target.type === "range") form.elements.scene.value = target.value;
  else one("[type=range]", form).value = form.elements.scene.value;
  clearTimeout(sliding);
  const turn = setTimeout(async () => {
    const wanted = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
    const response = await reach(wanted);
    const page = response && (await parsed(response));
    if (!page || turn !== sliding) return;
    one("[data-slid]").replaceChildren(...all("[data-slid] > *, [role=alert]", page));
    if (response.ok) history.replaceState(null, "", wanted);
    carryScene();
  }, SLIDE_MS);
  sliding = turn;
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-menu]")) target.ariaExpanded = String(target.ariaExpanded !== "true");
  const source = target.matches("[data-copy]") && one("template", target.parentElement);
  if (!source) return;
  const { text } = source.dataset;
  const flavours = { "text/plain": text, ...(source.innerHTML && { "text/html": source.innerHTML }) };
  const blobs = Object.entries(flavours).map(([type, content]) => [type, new Blob([content], { type })]);
  const isCopied = await navigator.clipboard?.write([new ClipboardItem(Object.fromEntries(blobs))]).then(
    () => true,
    () => false,
  );
  one("output", target.parentElement).value = isCopied ? "Copied." : "The browser would not copy it.";
});
