import { html } from "hono/html";
import * as z from "zod";
import { text } from "../../engine/input.ts";
import { typedValue } from "../setting.ts";
import { choiceField, form, primary, row, textField } from "./forms.ts";
import type { Content, Html } from "./page.ts";
import { read, type Sent } from "./sent.ts";
import { plainly, settingLabel } from "./wording.ts";

export interface Shown {
  name: string;
  value: unknown;
  about: string;
}

const typed = (value: unknown): string => (typeof value === "boolean" ? (value ? "on" : "off") : typedValue(value));

export function settingField({ name, value, about }: Shown, choices?: string[], note?: Content): Html {
  const [label, hint] = [settingLabel(name), plainly(about)];
  const offered = (typeof value === "boolean" ? ["off", "on"] : choices)?.map((each): [string, string] => [each, each]);
  const field = offered
    ? choiceField(label, name, offered, typed(value), hint)
    : textField(label, name, { value: typed(value), hint });
  return html`<div id="${name}">${field}${note && html`<small class="caution">${note}</small>`}</div>`;
}

/** One form for them all, which remembers what it showed. */
export const settingsForm = (action: string, settings: Shown[], fields: Content): Html =>
  form(action, [fields, html`<div class="save">${row(primary("Save"))}</div>`], {
    shown: JSON.stringify(Object.fromEntries(settings.map(({ name, value }) => [name, typed(value)]))),
  });

/** Only what the author changed, so that what another process has set meanwhile stays. */
export function changedIn(sent: Sent): Record<string, string> {
  const json = z.string().transform((given) => z.record(z.string(), z.string()).catch({}).parse(JSON.parse(given)));
  const shown = json.parse(read(sent, { shown: text("what the form showed").default("{}") }).shown);
  const changed = Object.entries(shown).filter(
    ([name, was]) => typeof sent[name] === "string" && sent[name].trim() !== was,
  );
  return Object.fromEntries(changed.map(([name]) => [name, String(sent[name]).trim()]));
}
