import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { packaged } from "../../host/package.ts";

const own = (name: string) => () => packaged("assets", "console", name);
const garamond = (cut: string) => () =>
  createRequire(import.meta.url).resolve(`@expo-google-fonts/eb-garamond/${cut}/EBGaramond_${cut}.ttf`);

const ASSETS: Record<string, [type: string, path: () => string]> = {
  "console.js": ["text/javascript; charset=utf-8", own("console.js")],
  "page.js": ["text/javascript; charset=utf-8", own("page.js")],
  "forms.js": ["text/javascript; charset=utf-8", own("forms.js")],
  "drafts.js": ["text/javascript; charset=utf-8", own("drafts.js")],
  "reading.js": ["text/javascript; charset=utf-8", own("reading.js")],
  "frame.css": ["text/css; charset=utf-8", own("frame.css")],
  "controls.css": ["text/css; charset=utf-8", own("controls.css")],
  "parts.css": ["text/css; charset=utf-8", own("parts.css")],
  "reading.css": ["text/css; charset=utf-8", own("reading.css")],
  "icon.svg": ["image/svg+xml", own("icon.svg")],
  "roman.ttf": ["font/ttf", garamond("400Regular")],
  "italic.ttf": ["font/ttf", garamond("400Regular_Italic")],
  "bold.ttf": ["font/ttf", garamond("600SemiBold")],
};

export const SCRIPTS = ["console.js", "forms.js", "reading.js"];
export const STYLESHEETS = Object.keys(ASSETS).filter((name) => name.endsWith(".css"));

/** All that a page loads. A request names one of these, and never a path. */
export const assets = new Hono().use(etag());
for (const [name, [type, path]] of Object.entries(ASSETS)) {
  assets.get(`/${name}`, async (c) =>
    c.body(await readFile(path()), 200, { "Content-Type": type, "Cache-Control": "private, max-age=3600" }),
  );
}
