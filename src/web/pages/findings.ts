import { html } from "hono/html";
import type { Finding, Severity } from "../../story/finding.ts";
import { bareField, button, inlineForm } from "../forms.ts";
import type { Html } from "../page.ts";
import { badge, quoted, spaced, type Tone } from "../parts.ts";

const TONES: Record<Severity, Tone> = { blocking: "bad", warning: "warn", note: "plain" };

/** With `base`, one that is still open can be dismissed. */
export function findingNote(finding: Finding & { dismissed?: string | null }, base?: string): Html {
  const { id, severity, rule, message, quote, dismissed } = finding;
  const isOpen = typeof dismissed !== "string";
  return html`<div class="note">
    ${isOpen ? badge(severity, TONES[severity]) : badge("dismissed")} <b>${spaced(rule)}</b>
    <div dir="auto">${message}</div>${quoted(quote)}
    ${dismissed && html`<small>${dismissed}</small>`}
    ${isOpen && base && inlineForm(`${base}/dismiss`, [bareField("Why it does not count", "reason", true), button("Dismiss")], { id })}
  </div>`;
}
