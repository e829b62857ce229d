import { escaped } from "../../../text/html.ts";
import { type Rendering, sceneHtml } from "./scene-html.ts";

const ADDRESS = '(?:https?://|mailto:)[^\\s<>"]';
const LINK = new RegExp(
  `\\[([^[\\]\\n]{1,300})\\]\\((${ADDRESS}{1,2000}?)\\)(?!\\S*\\))|<?(${ADDRESS}{0,2000}[\\w/=#-])>?`,
  "g",
);
/** Private-use characters, which hold a link's place while the text around it is set. */
const HELD = /\ue000(\d+)\ue001/g;

/** Renders a text around its links, and then each link. */
function aroundLinks(text: string, render: (text: string) => string, link: (words: string, address: string) => string) {
  const links: string[] = [];
  const held = text.replace(HELD, "").replace(LINK, (all, words, named, bare) => {
    const url = named ?? bare;
    return URL.canParse(url) ? `\ue000${links.push(link(words ?? bare, new URL(url).href)) - 1}\ue001` : all;
  });
  return render(held).replace(HELD, (_, i) => links[i] ?? "");
}

/** The author's own words to readers. Unlike a story, they may link, though only to a page or a mailbox. */
export const noteHtml = (text: string, rendering: Rendering = {}): string =>
  aroundLinks(
    text,
    (rest) => sceneHtml(rest, { ...rendering, reversible: false }),
    (words, address) => `<a href="${escaped(address)}">${escaped(words)}</a>`,
  );

/** The same for Markdown, where `inert` makes text of all else. */
export const withLinksLive = (text: string, inert: (text: string) => string): string =>
  aroundLinks(text, inert, (words, address) => `[${inert(words)}](${address})`);

/** For a field that takes no link: its words, and then its address. */
export const withLinksSpelled = (text: string): string =>
  text.replace(LINK, (_, words, named, bare) => bare ?? `${words} (${named})`);
