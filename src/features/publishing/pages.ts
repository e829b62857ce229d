import { html } from "hono/html";
import { button, inlineForm } from "../../ui/web/forms.ts";
import type { Page, Visit } from "../../ui/web/page.ts";
import { heading, nothing, section } from "../../ui/web/parts.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import * as operations from "./operations.ts";
import { coverImage, coversSection, deleteCover, MOST_ART_BYTES, makeCovers, useCover } from "./pages/covers.ts";
import { buildLibrary, download, downloadForm } from "./pages/files.ts";
import { addMatter, matterSection, nameVolume, showing } from "./pages/matter.ts";
import { pastePage, release, releasePage, saveNote } from "./pages/release.ts";

function publishPage(visit: Visit): Page {
  const { book, base, options } = visit;
  const { volumes, hasArtist, subtitles } = operations.publishable(book, {}, options);
  return {
    title: "Publish",
    body: html`${heading("Publish", "Serialist hands over files, and never posts anywhere.")}
      ${section("Export", volumes > 0 ? downloadForm(base, volumes) : nothing("No chapter is written yet."))}
      ${coversSection(visit, volumes, hasArtist)}${matterSection(visit, subtitles)}
      ${section(
        "Library",
        html`<p class="about">The reading site, paste-ready chapters and release pack, in a folder beside the book.</p>`,
        inlineForm(`${base}/library`, button("Rebuild the library")),
      )}`,
  };
}

export const pages = bookRoutes()
  .get("/publish", page(publishPage))
  .get("/export", page(download))
  .get("/covers/:name", page(coverImage))
  .get("/release", page(releasePage))
  .get("/release/:chapter", page(pastePage))
  .post("/release", ...action(release))
  .post("/release/:chapter/note", ...action(saveNote))
  .post("/covers", ...action(makeCovers, MOST_ART_BYTES))
  .post("/cover-in-use", ...action(useCover))
  .post("/delete-cover", ...action(deleteCover))
  .post("/matter", ...action(addMatter))
  .post("/matter/show", ...action(showing(operations.showMatter)))
  .post("/matter/hide", ...action(showing(operations.hideMatter)))
  .post("/subtitle", ...action(nameVolume))
  .post("/library", ...action(buildLibrary));
