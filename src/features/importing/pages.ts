import { basename } from "node:path";
import { html } from "hono/html";
import { count } from "../../text/figures.ts";
import { form, manuscriptField, primary, row } from "../../ui/web/forms.ts";
import { baseOf, type Done, type OuterVisit, type Page, type Visit } from "../../ui/web/page.ts";
import { heading, sceneLink, terms } from "../../ui/web/parts.ts";
import { forcingBox, inTwoSteps } from "../../ui/web/preview.ts";
import { action, bookRoutes, outerRoutes, page } from "../../ui/web/routes.ts";
import { inputFor } from "../../ui/web/sent.ts";
import * as operations from "../operations.ts";
import { carriedFile, corrected, MOST_MANUSCRIPT_BYTES, splitDetail, splitSummary, uploadIn } from "./pages/split.ts";

type Splits = Awaited<ReturnType<typeof corrected>> & { split: { token: string } };

const showing = ({ sent }: Pick<Visit, "sent">, splitting: () => Promise<Splits>) => ({
  preview: () => splitting().then((seen) => ({ ...seen, token: seen.split.token })),
  summary: ({ split }: Splits) => splitSummary(split),
  detail: ({ split, found }: Splits) => splitDetail(sent, split, found),
});

async function startFromUpload(visit: OuterVisit): Promise<Page | Done> {
  const { site, sent, options } = visit;
  const importing = visit.apart(operations.importBook);
  const named = inputFor(operations.importBook, sent, "title");
  const splitting = () => corrected((input) => importing.preview(site, { ...input, ...named }, options), sent);
  async function make(): Promise<Done> {
    const { path, words, scenes } = await importing(site, { ...(await splitting()).input, ...named }, options);
    return {
      at: baseOf(basename(path)),
      notice: `Imported ${count(words, "word")} as ${count(scenes, "scene")}. Press Run to have them read.`,
    };
  }
  if (!sent.asks) return make();
  return inTwoSteps(visit, {
    what: "Keep this split",
    act: "/import",
    back: "/new",
    hidden: { ...named, asks: true },
    ...showing(visit, splitting),
    make,
  });
}

const manuscriptPage = ({ base }: Visit): Page => ({
  title: "From a file",
  body: html`${heading("From a file", "You will see what would change before it does.")}
    <div class="columns">
      <section class="card"><h2>Add chapters</h2><p class="about">Those that the book has already are passed over.</p>
        ${form(`${base}/append`, [manuscriptField("New chapters", MOST_MANUSCRIPT_BYTES), row(primary("Preview the chapters"))])}</section>
      <section class="card"><h2>Take back an edited export</h2><p class="about">Each scene that differs comes in as your edit.</p>
        ${form(`${base}/edits`, [manuscriptField("The edited file", MOST_MANUSCRIPT_BYTES), row(primary("Preview the edits"))])}</section>
    </div>`,
});

function append(visit: Visit): Promise<Page | Done> {
  const { site, sent, options } = visit;
  const appending = visit.apart(operations.appendManuscript);
  const splitting = () => corrected((input) => appending.preview(site, input, options), sent);
  return inTwoSteps(visit, {
    what: "Add these chapters",
    act: "/append",
    back: "/manuscript",
    hidden: {},
    ...showing(visit, splitting),
    async make() {
      const { chapters } = await appending(site, (await splitting()).input, options);
      return { at: "/chapters", notice: `Added ${count(chapters, "chapter")}. The next run reads them.` };
    },
  });
}

function takeEdits(visit: Visit): Promise<Page | Done> {
  const { book, base, site, sent, options } = visit;
  const returning = visit.apart(operations.importEdits);
  const upload = uploadIn(sent);
  return inTwoSteps(visit, {
    what: "Take these edits",
    act: "/edits",
    back: "/manuscript",
    hidden: {},
    preview: () => returning.preview(site, { upload }, options),
    summary: ({ edited }) => [
      terms([
        ["edited", edited.length > 0 ? edited.map((scene) => [sceneLink(base, scene), " "]) : "No scene differs."],
      ]),
      edited.some((scene) => scene <= operations.extent(book).releasedScene) && forcingBox(),
      carriedFile,
    ],
    async make(forcing) {
      const { edited } = await returning(site, { upload, ...forcing }, options);
      return {
        at: "/history",
        notice: `Took your edits to ${count(edited.length, "scene")}. The next run reads them.`,
      };
    },
  });
}

export const pages = bookRoutes()
  .get("/manuscript", page(manuscriptPage))
  .post("/append", ...action(append, MOST_MANUSCRIPT_BYTES))
  .post("/edits", ...action(takeEdits, MOST_MANUSCRIPT_BYTES));

export const outerPages = outerRoutes().post("/import", ...action(startFromUpload, MOST_MANUSCRIPT_BYTES));
