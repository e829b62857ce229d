import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { html } from "hono/html";
import { whole } from "../../engine/input.ts";
import { Fault } from "../../host/fault.ts";
import { count, figure } from "../../text/figures.ts";
import { button, inlineForm, link, primary } from "../../ui/web/forms.ts";
import type { Done, Page, Visit } from "../../ui/web/page.ts";
import { heading, moment, table, terms } from "../../ui/web/parts.ts";
import { inTwoSteps } from "../../ui/web/preview.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { read } from "../../ui/web/sent.ts";
import * as operations from "./operations.ts";
import type { Contents } from "./restore.ts";

function backupsPage({ book, base }: Visit): Page {
  const rows = operations
    .listBackups(book)
    .map(({ turn, at, bytes }) => [
      moment(at),
      `${(bytes / 1e6).toFixed(1)} MB`,
      link("Download", `${base}/backups/${turn}`),
      inlineForm(`${base}/backups/${turn}/restore`, button("Restore…")),
    ]);
  const about = "One is made on each day that the book is worked. Download one to keep it off this disk.";
  return {
    title: "Backups",
    body: html`${heading("Backups", about, inlineForm(`${base}/backups`, primary("Back up now")))}
      ${table(["Made", "#Size", "", ""], rows, "There is no backup yet.")}`,
  };
}

/** A form names a backup by its turn, and never by a path. */
function chosen({ book, sent }: Visit) {
  const { turn } = read(sent, { turn: whole("the backup") });
  const found = operations.listBackups(book).find((each) => each.turn === turn);
  if (!found) throw new Fault("That backup is no longer there.");
  return found;
}

async function backUp({ book }: Visit): Promise<Done> {
  await operations.backUp(book);
  return { at: "/backups", notice: "The book is backed up." };
}

function download(visit: Visit): Response {
  const { path } = chosen(visit);
  const headers = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": `attachment; filename="${basename(path)}"`,
  };
  return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, { headers });
}

const extentOf = (contents: Contents | null) =>
  contents && `${contents.title}: ${count(contents.scenes, "scene")}, ${figure(contents.words)} words`;

function restore(visit: Visit): Promise<Page | Done> {
  const { path: backup, turn, at } = chosen(visit);
  const restoring = visit.apart(operations.restore);
  return inTwoSteps(visit, {
    what: "Restore the backup",
    act: `/backups/${turn}/restore`,
    back: "/backups",
    hidden: {},
    preview: () => restoring.preview(visit.site, { backup }),
    summary: (seen) => [
      terms([
        ["the book now", extentOf(seen.replaces)],
        [`as of ${moment(at)}`, extentOf(seen.backup)],
      ]),
      html`<p class="about">The book stops running. Its present file is kept beside it.</p>`,
    ],
    async make() {
      const { scenes, kept } = await visit.closed((site) => restoring(site, { backup }, visit.options));
      return { at: "", notice: `Restored, with ${count(scenes, "scene")}. What it replaced is kept as ${kept}` };
    },
  });
}

export const pages = bookRoutes()
  .get("/backups", page(backupsPage))
  .get("/backups/:turn", page(download))
  .post("/backups", ...action(backUp))
  .post("/backups/:turn/restore", ...action(restore));
