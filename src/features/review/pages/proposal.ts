import { html } from "hono/html";
import type { Claim } from "../../../story/ledger.ts";
import { count } from "../../../text/figures.ts";
import { bareField, button, checkField, form, primary, row } from "../../../ui/web/forms.ts";
import type { Content, Html, Visit } from "../../../ui/web/page.ts";
import { badge, bullets, folded, quoted, sceneLink, spaced, table, terms } from "../../../ui/web/parts.ts";
import { factWords, findingNote } from "../../../ui/web/story.ts";
import * as operations from "../../operations.ts";
import type { Awaiting } from "../proposals.ts";

export const REFUSAL = "refuse-";

const TITLES: Record<Awaiting["kind"], string> = {
  scene: "A scene",
  facts: "A scene's facts",
  chapter: "A chapter",
  plan: "A plan",
  world: "The world",
  suggestion: "An agent's suggestion",
  "parked-take": "A parked take",
};

/** Any plan or definition, whole, so that nothing is approved unseen. */
function outlined(value: unknown, named: (id: string) => string): Content {
  if (Array.isArray(value))
    return value.every(Number.isFinite) ? value.join(", ") : bullets(value.map((each) => outlined(each, named)));
  if (typeof value === "string") return /^[a-z][a-z\d-]*$/.test(value) ? named(value) : value;
  if (typeof value !== "object" || value === null) return value === true ? "yes" : (value as Content);
  return terms(
    Object.entries(value).flatMap(([name, each]) => (name === "id" ? [] : [[spaced(name), outlined(each, named)]])),
  );
}

export async function proposalCard({ book, base, sent, prose, nameOf }: Visit, hash: string): Promise<Html> {
  const { token, ...item } = await operations.approve.preview(book, { hash });
  const { kind, subject, deferred, facts, definitions, plan, directives } = item;
  function named(id: string): string {
    const body = definitions.find((each) => each.body.id === id)?.body;
    if (!body) return nameOf(id);
    return "name" in body ? body.name : "truth" in body ? body.truth : "text" in body ? body.text : nameOf(id);
  }
  const said = (claim: Claim) =>
    html`<b>${named(claim.entity)}</b> ${factWords({ ...claim, object: named(claim.object), speaker: claim.speaker && named(claim.speaker) })}`;
  const factRows = facts.map((fact) => [
    [
      fact.scene > 0 && html`<small class="source">${sceneLink(base, fact.scene)}</small>`,
      said(fact),
      quoted(fact.quote),
    ],
    checkField("Refuse", REFUSAL + fact.id),
  ]);
  const { reasons, retracted } = operations.proposalGrounds(book, { hash });
  const body = [
    item.prose.map(({ scene, text }) =>
      folded(`Scene ${scene}`, html`<div class="prose" dir="auto">${prose(text)}</div>`, item.prose.length === 1),
    ),
    item.findings.map((finding) => findingNote(finding)),
    directives.map(({ text, outcome }) => html`<p class="blurb" dir="auto">${text}<small>${outcome}</small></p>`),
    plan.map((entry) =>
      folded(`Plan: ${entry.slot} ${entry.id || ""}`, outlined(entry.plan, named) || "Removed.", true),
    ),
    definitions.length > 0 &&
      folded(
        count(definitions.length, "definition"),
        outlined(
          definitions.map((each) => each.body),
          named,
        ),
      ),
    facts.length > 0 && folded(count(facts.length, "fact"), table(["Fact", ""], factRows), kind !== "chapter"),
    retracted.map((claim) => html`<div>${badge("retracts", "bad")} ${said(claim)}</div>`),
    reasons.map(quoted),
    deferred !== null && html`<p class="quiet">Put off. ${deferred}</p>`,
    kind === "scene" && checkField("Approve the prose alone, and decide on its facts afterwards", "proseOnly"),
    kind === "chapter" &&
      html`<small>Reject takes all ${count(item.prose.length, "scene")} of it out of the book, yours too. History keeps them.</small>`,
    // Enter presses a form's first button. Here that must not be Approve, since a note mostly goes with a rejection.
    html`<button disabled hidden></button>`,
    row(
      bareField("A note, which a retake will read", "note"),
      primary("Approve"),
      button("Reject", `${base}/reject`),
      button("Put off", `${base}/defer`),
    ),
  ];
  return html`<article class="card"><h2>${TITLES[kind]} ${/\d/.test(subject) && kind !== "suggestion" && badge(spaced(subject).replace(/^.* (?=\w+ \d+$)/, ""))}</h2>
    ${form(`${base}/approve`, body, { hash, shown: token, branch: String(sent.branch ?? "") })}</article>`;
}
