import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundledFont, fontLicence } from "../../../host/fonts.ts";
import { markup } from "../../../text/html.ts";
import type { Edition } from "../../book/index.ts";
import { type Folder, readJson } from "../library/folder.ts";
import { sitePage } from "./frame.ts";
import { FACES, SITE_STYLE } from "./style.ts";

/** What the shelf shows of a book. It holds no count, so a new chapter leaves the shelf alone. */
interface Card extends Pick<Edition, "title" | "author" | "rehearsal"> {
  file: string;
}

const CARD = ".state/card.json";

function shelfPage(library: string): string {
  const cards = readdirSync(library)
    .sort()
    .flatMap((name) => {
      const card = readJson<Card>(join(library, name, CARD));
      return card && existsSync(join(library, "..", card.file)) ? { ...card, href: encodeURIComponent(name) } : [];
    })
    .sort((a, b) => a.title.localeCompare(b.title, "en"));
  const books = cards.map(
    ({ href, title, author, rehearsal }) => markup`<li><a href="${href}/index.html">
<img class="cover" src="${href}/cover.jpg" width="400" height="600" alt="" loading="lazy">
<h2 dir="auto">${title}</h2>${author && markup`<p class="author">${author}</p>`}${rehearsal && markup`<p class="label">Rehearsal</p>`}
</a></li>\n`,
  );
  const body = markup`<main class="wide">
<header class="heading"><h1>Library</h1></header>
<ul class="shelf">\n${books}</ul>
</main>`;
  return sitePage("Library", { language: "en", author: "", rehearsal: false }, 0, body);
}

export function writeAssets(folder: Folder, into: string): void {
  folder.write(`${into}/style.css`, SITE_STYLE);
  for (const { face } of FACES) folder.write(`${into}/${face}.ttf`, readFileSync(bundledFont(face)));
  folder.write(`${into}/font-licence.txt`, readFileSync(fontLicence()));
}

/** Puts a book on the shelf's page, beside the style and fonts that all its books share. */
export function shelve(folder: Folder, { title, author, rehearsal }: Edition): void {
  writeAssets(folder, "../_assets");
  folder.write(CARD, JSON.stringify({ file: folder.bookFile, title, author, rehearsal } satisfies Card));
  // Books share no lock. Each looks again after it writes, so the last to write has seen every card.
  let written = "";
  for (let page = shelfPage(folder.at("..")); page !== written; page = shelfPage(folder.at(".."))) {
    folder.write("../index.html", page);
    written = page;
  }
}
