import { html } from "hono/html";
import { count } from "../../text/figures.ts";
import {
  button,
  checkField,
  choiceField,
  fileField,
  form,
  inlineForm,
  numberField,
  primary,
  row,
  textField,
} from "../../ui/web/forms.ts";
import type { Done, Html, Page, Visit } from "../../ui/web/page.ts";
import { badge, heading, nothing, section } from "../../ui/web/parts.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor, uploadLimit } from "../../ui/web/sent.ts";
import * as operations from "../operations.ts";

const MOST_ART_BYTES = uploadLimit(operations.makeCovers);

const FORMATS = {
  epub: ["EPUB", "application/epub+zip"],
  docx: ["Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  html: ["HTML", "text/html; charset=utf-8"],
  md: ["Markdown", "text/markdown; charset=utf-8"],
  txt: ["Plain text", "text/plain; charset=utf-8"],
} as const;
const ENDINGS = Object.keys(FORMATS) as (keyof typeof FORMATS)[];

const volumes = (count: number): [string, string][] => [
  ["", "The whole serial"],
  ...Array.from({ length: count }, (_, i): [string, string] => [String(i + 1), `Volume ${i + 1}`]),
];

const coverCard = (
  base: string,
  { name, stamp, variant, volume, inUse }: ReturnType<typeof operations.covers>[number],
): Html =>
  html`<figure>
    <a href="${base}/covers/${name}?full=1&v=${stamp}" download="${name}.jpg">
      <img src="${base}/covers/${name}?v=${stamp}" width="400" height="600" loading="lazy" alt="Download ${name}"></a>
    <figcaption class="row">
      ${inUse ? badge("in use", "good") : inlineForm(`${base}/cover-in-use`, button("Use this"), { variant, volume })}
      ${volume > 0 && html`<small>Volume ${volume}</small>`}
    </figcaption>
  </figure>`;

function publishPage({ book, base, options }: Visit): Page {
  const { volumes: count, hasArtist: artist } = operations.publishable(book, {}, options);
  const download = html`<form class="row" action="${base}/export">
    ${choiceField(
      "Format",
      "format",
      ENDINGS.map((ending) => [ending, FORMATS[ending][0]]),
    )}
    ${choiceField("Extent", "volume", volumes(count))}${checkField("Only finished, approved chapters", "ready")}
    ${primary("Download")}</form>`;
  return {
    title: "Publish",
    body: html`${heading("Publish", "Serialist hands over files, and never posts anywhere.")}
      ${section("Export", count > 0 ? download : nothing("No chapter is written yet."))}
      ${section(
        "Covers",
        html`<div class="covers">${operations.covers(book).map((cover) => coverCard(base, cover))}</div>`,
        form(`${base}/covers`, [
          row(
            numberField("How many", "variants", { value: 1 }),
            choiceField("For", "volume", volumes(count)),
            fileField("Your own art, if any", "art", MOST_ART_BYTES),
          ),
          artist && textField("Art direction", "direction", { placeholder: "What the picture should show" }),
          row(button("Make covers"), !artist && html`<small>With no image model set up, they are abstract.</small>`),
        ]),
      )}
      ${section(
        "Library",
        html`<p class="about">The reading site, paste-ready chapters and release pack, in a folder beside the book.</p>`,
        inlineForm(`${base}/library`, button("Rebuild the library")),
      )}`,
  };
}

const sending = (bytes: Buffer, headers: Record<string, string>) =>
  new Response(bytes as Uint8Array<ArrayBuffer>, { headers });

async function download({ book, sent }: Visit): Promise<Response> {
  const input = inputFor(operations.download, sent, "format", "volume", "ready");
  const { name, bytes } = await operations.download(book, input);
  const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(name)}`;
  return sending(bytes, { "Content-Type": FORMATS[input.format][1], "Content-Disposition": disposition });
}

async function coverImage({ book, sent }: Visit): Promise<Response> {
  const input = inputFor(operations.coverImage, sent, "name", "full");
  return sending(await operations.coverImage(book, input), {
    "Content-Type": input.full ? "image/jpeg" : "image/png",
    "Cache-Control": "private, max-age=86400",
  });
}

async function makeCovers({ book, sent, options }: Visit): Promise<Done> {
  const input = inputFor(
    operations.makeCovers,
    { ...sent, upload: sent.art },
    "variants",
    "volume",
    "direction",
    "upload",
  );
  const { covers, unmade } = await operations.makeCovers(book, input, options);
  const rest = unmade > 0 ? ` The overview says why ${count(unmade, "cover")} must wait.` : "";
  return { at: "/publish", notice: `Made ${count(covers.length, "cover")}.${rest}` };
}

async function useCover({ book, sent, options }: Visit): Promise<Done> {
  await operations.useCover(
    book,
    inputFor(operations.useCover, { variant: "0", ...sent }, "variant", "volume"),
    options,
  );
  return { at: "/publish", notice: "That cover is now in use." };
}

async function buildLibrary({ book, options }: Visit): Promise<Done> {
  const built = await operations.buildLibrary(book, {}, options);
  return { at: "/publish", notice: `The library has ${count(built.chapters, "chapter")}. Open ${built.page}` };
}

export const pages = bookRoutes()
  .get("/publish", page(publishPage))
  .get("/export", page(download))
  .get("/covers/:name", page(coverImage))
  .post("/covers", ...action(makeCovers, MOST_ART_BYTES))
  .post("/cover-in-use", ...action(useCover))
  .post("/library", ...action(buildLibrary));
