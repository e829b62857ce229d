import { html } from "hono/html";
import { count, figure } from "../../../text/figures.ts";
import type { Span } from "../../../text/words.ts";
import { bareField, button, choiceField, inlineForm } from "../../../ui/web/forms.ts";
import type { Content, Html, Page, Visit } from "../../../ui/web/page.ts";
import { diff, folded, heading, quoted } from "../../../ui/web/parts.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import { factWords, findingNote } from "../../../ui/web/story.ts";
import * as operations from "../../operations.ts";
import type { Provenance } from "../passages.ts";

function notes(base: string, { facts, findings, repair }: Provenance): Content[] {
  const group = (title: string, items: Content[]) => items.length > 0 && html`<h3>${title}</h3>${items}`;
  return [
    group(
      "Facts established",
      facts.map(
        (fact) => html`<div class="note"><b dir="auto">${fact.about}</b> ${factWords(fact)}${quoted(fact.quote)}</div>`,
      ),
    ),
    group(
      "Findings",
      findings.map((finding) => findingNote(finding, base)),
    ),
    repair && group("Repaired", [repair.mended.map((finding) => findingNote(finding)), diff(repair.diff)]),
  ].filter(Boolean);
}

function sceneText({ book, base, sent, prose }: Visit, scene: number): Html {
  const { passages, whole } = operations.passages(book, { scene });
  const [hitIn, from = 0, to = 0] = String(sent.found).split("-").map(Number);
  const passage = (body: Content, of: Provenance & Partial<Span>) => {
    const kinds = [
      hitIn === scene && (of.start ?? to) < to && from < (of.end ?? 0) && "found",
      of.facts.length > 0 && "fact",
      of.findings.some((f) => !f.dismissed) && "finding",
      of.repair && "repair",
    ];
    const found = notes(base, of);
    return html`<div class="passage ${kinds.filter(Boolean).join(" ")}" ${found.length > 0 && html`tabindex="0"`} dir="auto">
      ${body}${found.length > 0 && html`<template>${found}<p><a href="${base}/scenes/${scene}">All about scene ${figure(scene)}</a></p></template>`}</div>`;
  };
  const label = html`<h2 class="scene-label"><a href="${base}/scenes/${scene}">Scene ${figure(scene)}</a></h2>`;
  return html`<section id="scene-${scene}">
    ${passage(label, whole)}${passages.map((each) => passage(prose(each.text), each))}
  </section>`;
}

function chapterTools(base: string, number: number, scenes: number[]): Content {
  const at = `${base}/chapters/${number}`;
  const openers = scenes.slice(1).map((scene): [string, string] => [String(scene), `Scene ${figure(scene)}`]);
  return [
    html`<p><a href="${base}/release/${number}">Copy it for a serial site, or add your notes</a></p>`,
    folded("Change the chapter", [
      inlineForm(`${at}/retitle`, [bareField("A new title", "title", true), button("Retitle…")]),
      openers.length > 0 &&
        inlineForm(`${at}/split`, [choiceField("Begin a new chapter at", "at", openers), button("Split…")]),
      inlineForm(`${at}/merge`, [button("Join to the next…"), button("Take it out…", `${at}/delete`)]),
    ]),
  ];
}

export function chapterPage(visit: Visit): Page {
  const { book, base, sent } = visit;
  const chapter = operations.readChapter(book, inputFor(operations.readChapter, sent, "chapter"));
  const { number, scenes, complete } = chapter;
  const words = scenes.reduce((sum, scene) => sum + scene.words, 0);
  const turn = (label: string, to: number, rel: string) =>
    to >= 1 &&
    to <= operations.extent(book).chapter &&
    html`<a class="button" rel="${rel}" href="${base}/chapters/${to}">${label}</a>`;
  const turns = [turn("← Previous", number - 1, "prev"), turn("Next →", number + 1, "next")];
  return {
    title: chapter.heading,
    body: html`<div class="reader">
      <div>
        ${heading(chapter.heading, [count(words, "word"), !complete && " so far"])}
        <article class="prose">${scenes.map((scene) => sceneText(visit, scene.number))}</article>
        <nav class="pager" aria-label="Chapters"><span><a href="${base}/chapters?from=${number}">Contents</a></span>${turns}</nav>
        ${chapterTools(
          base,
          number,
          scenes.map((scene) => scene.number),
        )}
      </div>
      <aside class="margin" aria-label="Provenance">
        <header><h2>Provenance</h2><button type="button" data-close>Close</button></header>
        <div data-notes aria-live="polite"></div>
        <div class="key">
          <p>Select a passage to see what it brought into the book.</p>
          <p class="fact">It established a fact</p><p class="finding">It has a finding</p><p class="repair">It was repaired</p>
          <p><kbd>j</kbd> <kbd>k</kbd> move between marked passages, <kbd>[</kbd> <kbd>]</kbd> between chapters.</p>
        </div>
      </aside>
    </div>`,
  };
}
