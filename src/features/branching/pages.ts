import { html } from "hono/html";
import { text } from "../../engine/input.ts";
import { count, figure } from "../../text/figures.ts";
import { errandNote } from "../../ui/web/errand.ts";
import { button, form, inlineForm, numberField, primary, row, textField } from "../../ui/web/forms.ts";
import type { Content, Done, Page, Visit } from "../../ui/web/page.ts";
import { badge, heading, moneySpent, nothing, pager, section, stretchOf, table } from "../../ui/web/parts.ts";
import { atAPrice, impactSummary, inTwoSteps } from "../../ui/web/preview.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor, read, startSent } from "../../ui/web/sent.ts";
import * as operations from "../operations.ts";

const pathOf = (name: string) => `/branches/${encodeURIComponent(name)}`;
const nameIn = ({ sent }: Visit) => read(sent, { name: text("the branch") }).name;

function branchesPage({ book, base }: Visit): Page {
  const rows = operations
    .branches(book)
    .map(({ name, state, chapter, chapters, spent }) => [
      state === "open" ? html`<a class="title" href="${base}${pathOf(name)}">${name}</a>` : name,
      figure(chapter),
      chapters === null ? "" : figure(chapters),
      moneySpent(spent),
      badge(state, state === "open" ? "good" : "plain"),
    ]);
  const create = form(`${base}/branches`, [
    row(
      textField("Name", "name", { required: true }),
      numberField("From chapter", "atChapter", { placeholder: "the next" }),
    ),
    textField("What it should do differently", "note"),
    row(primary("Start the branch")),
  ]);
  return {
    title: "Branches",
    body: html`${heading("Branches", "Try some chapters another way. The book stays as it is unless you adopt them.")}
      ${table(["Branch", "#From chapter", "#Written", "#Spent", ""], rows, "There is no branch.")}${section("A new branch", create)}`,
  };
}

type Side = ReturnType<typeof operations.compareBranch>["chapters"][number]["main"];

const side = ({ prose }: Visit, whose: string, chapter: Side): Content =>
  html`<article class="card"><h3>${whose}</h3>${
    chapter
      ? html`<h2 dir="auto">${chapter.heading}</h2>
        <p class="about">${count(chapter.words, "word")}, ${count(chapter.findings, "open finding")}. ${chapter.summary}</p>
        <div class="prose" dir="auto">${prose(chapter.text)}</div>`
      : nothing("Not written.")
  }</article>`;

function branchPage(visit: Visit): Page {
  const { book, base, sent } = visit;
  const { name, chapters } = operations.compareBranch(book, { name: nameIn(visit) });
  const at = base + pathOf(name);
  const shown = stretchOf(chapters.length, 1, startSent(sent) ?? 1);
  const pair = chapters[shown.first - 1];
  const waiting = operations.awaiting(visit.onBranch(name).book).waiting.length;
  const tools = [
    inlineForm(`${at}/write`, primary("Write a chapter…")),
    pair && inlineForm(`${at}/adopt`, button("Adopt…")),
    inlineForm(`${at}/drop`, button("Drop…")),
  ];
  return {
    title: name,
    body: html`${heading(name, "The branch beside the book.", tools)}${errandNote(visit, "branch")}
      ${waiting > 0 && html`<p class="wait"><a href="${base}/review/${encodeURIComponent(name)}">${count(waiting, "proposal")} to answer</a></p>`}
      ${pair ? [pager("Chapter", shown), html`<div class="columns">${side(visit, "The book", pair.main)}${side(visit, "The branch", pair.branch)}</div>`] : nothing("It has no chapter yet.")}`,
  };
}

async function create({ book, sent, options }: Visit): Promise<Done> {
  const input = inputFor(operations.createBranch, sent, "name", "atChapter", "note");
  await operations.createBranch(book, input, options);
  return { at: pathOf(input.name), notice: "The branch is started." };
}

function write(visit: Visit): Promise<Page | Done> {
  const name = nameIn(visit);
  return atAPrice(
    visit,
    operations.writeOnBranch,
    { name },
    {
      what: "Write its next chapter",
      act: `${pathOf(name)}/write`,
      back: pathOf(name),
      errand: "branch",
      done: ({ chapter, heldUp }) =>
        heldUp ? `Chapter ${chapter} is not finished. ${heldUp}` : `Chapter ${chapter} of “${name}” is written.`,
    },
  );
}

function adopt(visit: Visit): Promise<Page | Done> {
  const { book, options } = visit;
  const name = nameIn(visit);
  const adopting = visit.apart(operations.adoptBranch);
  return inTwoSteps(visit, {
    what: `Adopt “${name}”`,
    act: `${pathOf(name)}/adopt`,
    back: pathOf(name),
    hidden: {},
    preview: (forcing) => adopting.preview(book, { name, ...forcing }, options),
    summary: (impact) => impactSummary(impact, operations.extent(book).releasedScene),
    async make(forcing) {
      await adopting(book, { name, ...forcing }, options);
      return { at: "/history", notice: "Its chapters are now the book's. What they replace stays in the history." };
    },
  });
}

function drop(visit: Visit): Promise<Page | Done> {
  const name = nameIn(visit);
  return inTwoSteps(visit, {
    what: `Drop “${name}”`,
    act: `${pathOf(name)}/drop`,
    back: pathOf(name),
    hidden: {},
    preview: async () => ({ ...operations.compareBranch(visit.book, { name }), token: "" }),
    summary: ({ chapters }) => html`<p>Its ${count(chapters.length, "chapter")} can no longer be read or adopted.</p>`,
    async make() {
      await operations.dropBranch(visit.book, { name }, visit.options);
      return { at: "/branches", notice: "Dropped." };
    },
  });
}

export const pages = bookRoutes()
  .get("/branches", page(branchesPage))
  .get("/branches/:name", page(branchPage))
  .post("/branches", ...action(create))
  .post("/branches/:name/write", ...action(write))
  .post("/branches/:name/adopt", ...action(adopt))
  .post("/branches/:name/drop", ...action(drop));
