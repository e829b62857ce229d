import { html, raw } from "hono/html";
import { SIDES } from "../../../story/author-note.ts";
import { count, figure } from "../../../text/figures.ts";
import {
  button,
  checkField,
  form,
  inlineForm,
  link,
  numberField,
  primary,
  row,
  textArea,
} from "../../../ui/web/forms.ts";
import type { Done, Html, Page, Visit } from "../../../ui/web/page.ts";
import { badge, heading, moment, pager, section, stretchOf, table, tiles } from "../../../ui/web/parts.ts";
import { obstacle } from "../../../ui/web/remedy.ts";
import { inputFor, startSent } from "../../../ui/web/sent.ts";
import { settingField, settingsForm } from "../../../ui/web/settings.ts";
import * as operations from "../../operations.ts";

const CHAPTERS_LISTED = 20;
const SETTINGS = ["release-schedule", "advance-chapters", "backlog"];

export function releasePage({ book, base, sent }: Visit): Page {
  const { chapters, releases } = operations.status(book);
  const { complete, released } = chapters;
  const settings = operations.listSettings(book).filter(({ name }) => SETTINGS.includes(name));
  const advance = Number(operations.getSetting(book, { key: "advance-chapters" }));
  const shown = stretchOf(
    complete,
    CHAPTERS_LISTED,
    startSent(sent) ?? Math.min(released - 2, complete - CHAPTERS_LISTED + 1),
  );
  const rows = operations
    .contents(book, { from: shown.first, limit: shown.size })
    .filter((each) => each.complete)
    .map(({ number, title }) => [
      figure(number),
      html`<a class="title" href="${base}/chapters/${number}" dir="auto">${title}</a>`,
      number <= released ? badge("released", "good") : number <= released + advance && badge("advance tier", "accent"),
      link("Copy and notes", `${base}/release/${number}`),
    ]);
  const through = inlineForm(`${base}/release`, [
    numberField("Through chapter", "through", { value: Math.min(released + 1, complete), least: 0, required: true }),
    primary("Release"),
    released > 0 && checkField("Take back any later ones", "force"),
  ]);
  return {
    title: "Release",
    body: html`${heading("Release", "A released chapter is one that readers have. It is changed only if you insist.")}
      ${releases?.heldBack && obstacle("wait", releases.heldBack, [{ operation: "inbox" }], base)}
      ${tiles([
        ["Released", figure(released)],
        ["In hand", figure(complete - released), releases && `enough for ${count(releases.days, "day")}`],
        [
          "Next release",
          releases ? html`<small>${moment(releases.next)}</small>` : "by hand",
          releases && "while the book is run",
        ],
      ])}
      ${complete > 0 && through}
      ${section("Chapters", table(["#No.", "Chapter", "", ""], rows, "No chapter is finished yet."), complete > 0 && pager("Chapters", shown))}
      ${section("Schedule and tiers", settingsForm(`${base}/settings`, settings, html`<div class="fields">${settings.map((each) => settingField(each))}</div>`))}`,
  };
}

// The operation escapes the text itself.
const copying = (label: string, { html: markup, text }: { html: string; text: string }): Html =>
  html`<span class="row"><button type="button" data-copy>${label}</button><template data-text="${text}">${raw(markup)}</template><output></output></span>`;

export function pastePage({ book, base, sent }: Visit): Page {
  const { chapter } = inputFor(operations.paste, sent, "chapter");
  const { heading: title, story, notes } = operations.paste(book, { chapter });
  const noteForms = SIDES.map((side) =>
    section(
      `Your note ${side} it`,
      form(
        `${base}/release/${chapter}/note`,
        [
          textArea(`Note ${side}`, "text", 4, { value: notes[side].source }),
          row(button("Save the note"), notes[side].source && copying("Copy the note", notes[side])),
        ],
        { side },
      ),
    ),
  );
  return {
    title,
    body: html`${heading(title, "Paste each into its own field of the site's editor.", link("Read it", `${base}/chapters/${chapter}`))}
      ${row(
        copying("Copy the title", { html: "", text: title }),
        copying("Copy the chapter", story),
        copying("Copy it as HTML source", { html: "", text: story.html }),
      )}${noteForms}`,
  };
}

export async function release({ book, sent, options }: Visit): Promise<Done> {
  const { released, blocking } = await operations.release(
    book,
    inputFor(operations.release, sent, "through", "force"),
    options,
  );
  const warning =
    blocking.length > 0 ? ` They have ${count(blocking.length, "open blocking finding")}: see the inbox.` : "";
  return { at: "/release", notice: `Readers have ${count(released, "chapter")}.${warning}` };
}

export async function saveNote({ book, sent, options }: Visit): Promise<Done> {
  const text = String(sent.text ?? "");
  await operations.authorNote(book, { ...inputFor(operations.authorNote, sent, "chapter", "side"), text }, options);
  return { notice: text.trim() ? "The note is saved." : "The note is removed." };
}
