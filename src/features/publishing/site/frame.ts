import { type Markup, markup } from "../../../text/html.ts";
import { directionOf, type Edition } from "../../book/index.ts";
import { REHEARSAL_NOTICE } from "../statement.ts";

/** A site that stands alone is on no shelf, and has its own style and fonts. */
export type Site = Edition & { standsAlone?: boolean };

type About = Pick<Site, "language" | "author" | "rehearsal" | "standsAlone">;

/** A page up to the start of its body. No page has a script, and the policy keeps it so. */
export const opening = (title: string, { language, author }: About, links: Markup): Markup => markup`<!DOCTYPE html>
<html lang="${language}" dir="${directionOf(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'; object-src 'none'; base-uri 'none'">
<meta name="generator" content="Serialist">
${author && markup`<meta name="author" content="${author}">\n`}<title>${title}</title>
${links}
</head>
<body>`;

/** A page of the site. `depth` is how many folders down from the shelf it lies. */
export function sitePage(title: string, about: About, depth: number, body: Markup): string {
  const feed =
    depth > 0 && markup`\n<link rel="alternate" type="application/atom+xml" href="${"../".repeat(depth - 1)}feed.xml">`;
  const links = markup`<link rel="stylesheet" href="${"../".repeat(depth - Number(about.standsAlone ?? 0))}_assets/style.css">${feed}`;
  const notice = about.rehearsal && markup`<p class="rehearsal">${REHEARSAL_NOTICE}</p>\n`;
  return markup`${opening(title, about, links)}\n${notice}${body}\n</body>\n</html>\n`.source;
}
