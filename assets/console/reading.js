// The reader's margin, and the keys that move about a book.

import { all, one } from "./page.js";

function select(passages) {
  const margin = one(".margin");
  if (!margin) return;
  for (const each of all(".passage.selected")) each.classList.remove("selected");
  for (const each of passages) each.classList.add("selected");
  const notes = passages.flatMap((each) => one("template", each)?.content.cloneNode(true) ?? []);
  const none = passages.length > 0 && notes.length === 0 ? ["Nothing was recorded from this passage."] : [];
  one("[data-notes]", margin).replaceChildren(...notes, ...none);
  margin.classList.toggle("open", passages.length > 0);
}

document.addEventListener("focusin", ({ target }) => target.matches(".passage") && select([target]));
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) return select([]);
  if (!target.closest(".reader .prose") || target.closest("a")) return;
  const selection = getSelection();
  const touched = (each) => each.contains(target) || (!selection.isCollapsed && selection.containsNode(each, true));
  select(all(".passage").filter(touched));
});

function stepThroughPassages(by) {
  const marked = all(".passage[tabindex]");
  marked[Math.max(0, marked.indexOf(one(".passage.selected")) + by)]?.focus();
}

const KEYS = {
  "/": () => one(".search input")?.focus(),
  "[": () => one("a[rel=prev]")?.click(),
  "]": () => one("a[rel=next]")?.click(),
  j: () => stepThroughPassages(1),
  k: () => stepThroughPassages(-1),
  m: () => one(".margin.open input:not([type=hidden])")?.focus(),
  Escape: () => select([]),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});

const found = one(".passage.found");
found?.scrollIntoView({ block: "center" });
