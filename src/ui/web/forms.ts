import { randomUUID } from "node:crypto";
import { html } from "hono/html";
import type { Content, Html } from "./page.ts";

type Hidden = Record<string, string | number>;

/** A form that acts once, however often it is sent. `hidden` binds it to what the page showed, such as a hash. */
export const form = (action: string, body: Content, hidden: Hidden = {}, layout = "stack"): Html =>
  html`<form class="${layout}" method="post" action="${action}" enctype="multipart/form-data">
    ${Object.entries({ requestKey: randomUUID(), ...hidden }).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}${body}
  </form>`;

export const inlineForm = (action: string, body: Content, hidden: Hidden = {}): Html =>
  form(action, body, hidden, "row");

/** For an act that is harmless to repeat. It has no request key, so a live region that holds it is not redrawn. */
export const switchForm = (action: string, body: Content, hidden: Hidden = {}): Html =>
  inlineForm(action, body, { ...hidden, requestKey: "" });

export const primary = (label: string): Html => html`<button class="primary">${label}</button>`;

/** With `action`, the button sends its form there instead. */
export const button = (label: string, action?: string): Html =>
  html`<button ${action && html`formaction="${action}"`}>${label}</button>`;

export const row = (...items: Content[]): Html => html`<div class="row">${items}</div>`;

const labelled = (label: string, control: Html, hint?: string): Html =>
  html`<label class="field"><span>${label}</span>${control}${hint && html`<small>${hint}</small>`}</label>`;

interface Options {
  value?: string | number;
  hint?: string;
  placeholder?: string;
  required?: boolean;
  /** Of a text: what the browser holds it to. */
  pattern?: string;
  /** Of a number. */
  least?: number;
}

export const textField = (
  label: string,
  name: string,
  { value, hint, placeholder, required, pattern }: Options = {},
): Html =>
  labelled(
    label,
    html`<input name="${name}" value="${value}" placeholder="${placeholder}" dir="auto" ${required && "required"} ${pattern && html`pattern="${pattern}"`}>`,
    hint,
  );

export const secretField = (label: string, name: string, hint: string): Html =>
  labelled(label, html`<input type="password" name="${name}" autocomplete="off">`, hint);

/** A field whose label shows only while it is empty, for a form of one line. */
export const bareField = (label: string, name: string, required = false): Html =>
  html`<input name="${name}" aria-label="${label}" placeholder="${label}" ${required && "required"}>`;

export const numberField = (
  label: string,
  name: string,
  { value, placeholder, required, least = 1 }: Options = {},
): Html =>
  labelled(
    label,
    html`<input type="number" min="${least}" name="${name}" value="${value}" placeholder="${placeholder}" ${required && "required"}>`,
  );

// A browser drops the first line end in a textarea, so it is given one to drop.
export const textArea = (label: string, name: string, rows: number, options: Options = {}): Html =>
  labelled(
    label,
    html`<textarea name="${name}" rows="${rows}" placeholder="${options.placeholder}" dir="auto" ${options.required && "required"}>\n${options.value}</textarea>`,
    options.hint,
  );

export const choiceField = (
  label: string,
  name: string,
  choices: [value: string, label: string][],
  chosen = "",
  hint?: string,
): Html =>
  labelled(
    label,
    html`<select name="${name}">${choices.map(
      ([value, text]) => html`<option value="${value}" ${value === chosen && "selected"}>${text}</option>`,
    )}</select>`,
    hint,
  );

export const link = (label: Content, href: string): Html => html`<a class="button" href="${href}">${label}</a>`;

export const checkField = (label: string, name: string, checked = false): Html =>
  html`<label class="check"><input type="checkbox" name="${name}" ${checked && "checked"}> ${label}</label>`;

/** The script refuses a file over `limit` bytes before it is sent. The server refuses it in any case. */
export const fileField = (label: string, name: string, limit: number, { hint, required }: Options = {}): Html =>
  labelled(label, html`<input type="file" name="${name}" data-limit="${limit}" ${required && "required"}>`, hint);

export const manuscriptField = (label: string, limit: number): Html =>
  fileField(label, "manuscript", limit, {
    required: true,
    hint: `Text, Markdown, HTML, EPUB, Word or a zip of chapters, up to ${Math.floor(limit / 1e6)} MB. Your text is never rewritten.`,
  });
