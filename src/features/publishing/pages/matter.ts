import { html } from "hono/html";
import { excerpt } from "../../../text/words.ts";
import { button, checkField, form, inlineForm, primary, row, textArea, textField } from "../../../ui/web/forms.ts";
import type { Content, Done, Visit } from "../../../ui/web/page.ts";
import { badge, folded, section, table } from "../../../ui/web/parts.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import * as operations from "../operations.ts";

export function matterSection({ book, base }: Visit, subtitles: string[]): Content {
  const rows = operations.listMatter(book).map(({ number, place, title, text, isShown }) => [
    html`<span dir="auto">${title}</span><small dir="auto">${excerpt(text, 100)}</small>`,
    badge(isShown ? place : "left out"),
    inlineForm(`${base}/matter/${isShown ? "hide" : "show"}`, button(isShown ? "Leave out" : "Put in"), {
      page: number,
    }),
  ]);
  const page = [
    textField("Title of the page", "title", { placeholder: "Dedication", required: true }),
    textArea("Text", "text", 5, { required: true }),
    row(checkField("After the story", "back"), primary("Add the page")),
  ];
  const named = subtitles.map((value, i) =>
    inlineForm(`${base}/subtitle`, [textField(`Volume ${i + 1}`, "subtitle", { value }), button("Save")], {
      volume: i + 1,
    }),
  );
  return section(
    "Pages round the story",
    rows.length > 0 && table(["Page", "Where", ""], rows),
    folded("Add a page", form(`${base}/matter`, page)),
    named.length > 0 && folded("Subtitles", named),
  );
}

export async function addMatter({ book, sent, options }: Visit): Promise<Done> {
  await operations.addMatter(book, inputFor(operations.addMatter, sent, "title", "text", "back"), options);
  return { notice: "The page is in the exports." };
}

export const showing =
  (operation: typeof operations.showMatter) =>
  async ({ book, sent, options }: Visit): Promise<Done> => {
    await operation(book, inputFor(operation, sent, "page"), options);
    return { notice: "Saved." };
  };

export async function nameVolume({ book, sent, options }: Visit): Promise<Done> {
  const subtitle = String(sent.subtitle ?? "");
  await operations.nameVolume(book, { ...inputFor(operations.nameVolume, sent, "volume"), subtitle }, options);
  return { notice: "Saved." };
}
