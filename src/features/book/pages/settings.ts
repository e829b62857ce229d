import { html } from "hono/html";
import * as z from "zod";
import { text } from "../../../engine/input.ts";
import { settingName, settingsSchema } from "../../../story/settings.ts";
import { typedValue } from "../../../ui/setting.ts";
import { button, inlineForm } from "../../../ui/web/forms.ts";
import type { Done, Page, Visit } from "../../../ui/web/page.ts";
import { heading, section } from "../../../ui/web/parts.ts";
import { read } from "../../../ui/web/sent.ts";
import { changedIn, settingField, settingsForm } from "../../../ui/web/settings.ts";
import { settingLabel } from "../../../ui/web/wording.ts";
import * as operations from "../../operations.ts";

/** Each group, by the setting that opens it in the schema. */
const GROUPS: Record<string, string> = {
  audience: "The story",
  "scene-words": "Sizes",
  "scenes-per-call": "How it is written",
  approval: "Your part",
  "advance-chapters": "Publishing",
  "max-calls-per-day": "Spending",
};

const byName = <T>(values: Record<string, T> = {}) =>
  new Map(Object.entries(values).map(([key, value]) => [settingName(key), value]));

const CHOICES = byName(z.toJSONSchema(settingsSchema).properties as Record<string, { enum?: string[] }>);

/** What holds in a setting's place, or beside it. */
function caveat(visit: Visit, name: string, value: unknown): string {
  const { options } = visit;
  const flagged = byName(options.ceilings).get(name);
  const shelved =
    name.startsWith("max-") &&
    operations.listShelfSettings(visit.site, { shelf: visit.folder }).find((each) => each.name === name)?.value;
  const shared = byName(options.shelfCeilings).get(name) ?? shelved;
  return [
    flagged !== undefined && `This console was started with ${typedValue(flagged)}, which holds instead while it runs.`,
    flagged === undefined &&
      name === "max-usd-per-day" &&
      value === null &&
      `With none, the default of $${operations.defaultCeiling(visit.site).maxUsdPerDay} holds. To spend more, give a higher figure.`,
    typeof shared === "number" && `The shelf also has a ceiling of ${shared}, for all its books together.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function settingsPage(visit: Visit): Page {
  const { book, base } = visit;
  const settings = operations.listSettings(book);
  const starts = settings.flatMap(({ name }, i) => (name in GROUPS ? i : []));
  const groups = starts.map((start, i) => {
    const fields = settings
      .slice(start, starts[i + 1])
      .map((each) => settingField(each, CHOICES.get(each.name)?.enum, caveat(visit, each.name, each.value)));
    return section(GROUPS[settings[start]?.name ?? ""], html`<div class="fields">${fields}</div>`);
  });
  return {
    title: "Settings",
    body: html`${heading("Settings", "They live in the book, so every process follows them. “none” lifts a limit.")}
      ${settingsForm(`${base}/settings`, settings, [groups.at(-1), groups.slice(0, -1)])}
      ${section(
        "Put the book away",
        html`<p class="about">It is paused, and set apart on the shelf. Nothing is deleted, and Run brings it back.</p>`,
        inlineForm(`${base}/put-away`, button("Put it away")),
      )}`,
  };
}

export async function saveSettings(visit: Visit): Promise<Done> {
  const { book, sent, options } = visit;
  const { name, value } = read(sent, { name: text("one setting").optional(), value: text("its value").default("") });
  const values = name ? { [name]: value } : changedIn(sent);
  if (Object.keys(values).length === 0) return { notice: "Nothing was changed." };
  await operations.setSettings(book, { values }, options);
  const told = Object.keys(values).map((key) => {
    const saved = operations.getSetting(book, { key });
    return `“${settingLabel(key)}” is now ${typedValue(saved) || "empty"}. ${caveat(visit, settingName(key), saved)}`.trim();
  });
  return { at: name ? "/settings" : undefined, notice: told.join(" ") };
}

export async function putAway({ book, options, background }: Visit): Promise<Done> {
  await operations.putAway(book, {}, options);
  await background.stop(book);
  return { at: "", notice: "The book is put away." };
}
