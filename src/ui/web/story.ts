import { html } from "hono/html";
import type { Finding, Severity } from "../../story/finding.ts";
import type { Contract } from "../../story/plan.ts";
import { figure } from "../../text/figures.ts";
import { bareField, button, inlineForm } from "./forms.ts";
import type { Content, Html, Visit } from "./page.ts";
import { badge, bullets, quoted, spaced, type Tone, terms } from "./parts.ts";
import { factLead, plainly } from "./wording.ts";

const TONES: Record<Severity, Tone> = { blocking: "bad", warning: "warn", note: "plain" };

/** With `base`, one that is still open can be dismissed. `place` says where it is, for a page about many scenes. */
export function findingNote(finding: Finding & { dismissed?: string | null }, base?: string, place?: Content): Html {
  const { id, severity, rule, message, quote, dismissed } = finding;
  const isOpen = typeof dismissed !== "string";
  return html`<div class="note">
    ${place && html`<small class="source">${place}</small>`}
    ${isOpen ? badge(severity, TONES[severity]) : badge("dismissed")} <b>${spaced(rule)}</b>
    <div dir="auto">${plainly(message)}</div>${quoted(quote)}
    ${dismissed && html`<small>${dismissed}</small>`}
    ${isOpen && base && inlineForm(`${base}/dismiss`, [bareField("Why it does not count", "reason"), button("Dismiss")], { id })}
  </div>`;
}

/** The terms that hold ids, which an author knows by name. */
const BY_ID = new Set(["viewpoint", "cast", "involves", "reveals", "shows", "pays"]);

export const contractTerms = ({ nameOf }: Visit, contract: Contract): Html =>
  terms(
    Object.entries(contract).map(([term, value]) => [
      spaced(term),
      value === true
        ? "yes"
        : bullets([value].flat().map((each) => (BY_ID.has(term) ? nameOf(String(each)) : (each as string)))),
    ]),
  );

const STANDING_TONES: Record<string, Tone> = {
  writing: "good",
  complete: "accent",
  paused: "warn",
  waiting: "warn",
  "needs you": "bad",
};

interface Standing {
  standing: string;
  inbox: unknown[];
}

/** A book that this console is running would otherwise flicker to "ready" between two jobs. */
export function standingBadges({ standing, inbox }: Standing, isRunning: boolean, fault?: string): Html[] {
  const word = isRunning && standing === "ready" ? "writing" : standing;
  const needsYou = inbox.length > 0 || fault !== undefined;
  const isIdle = word !== "paused" && word !== "writing";
  return [...(needsYou && isIdle ? [] : [word]), ...(needsYou ? ["needs you"] : [])].map((each) =>
    badge(each, STANDING_TONES[each]),
  );
}

/** While imported scenes are being read, that is the work in hand. */
export function progress({
  scenes: { accepted, planned },
  unread,
}: {
  scenes: Record<"accepted" | "planned", number>;
  unread: number;
}) {
  const [label, done, total] =
    unread > 0 ? ["Scenes read", accepted - unread, accepted] : ["Scenes", accepted, planned];
  return {
    label,
    figures: html`${figure(done)} <small>of ${figure(total)}</small>`,
    bar: html`<progress max="${Math.max(1, total)}" value="${done}" aria-label="${label}"></progress>`,
  };
}

interface Fact {
  predicate: string;
  /** Both as an author would call them. */
  object: string;
  speaker?: string | null;
  value: string;
  ended: boolean;
}

export const factWords = (fact: Fact): Html =>
  html`<span class="quiet">${factLead(fact)}</span> <span dir="auto">${fact.value}</span> ${fact.ended && badge("ended")}`;
