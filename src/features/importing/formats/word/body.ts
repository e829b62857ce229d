// A Word document's body as HTML, with all that says what is story: numbers, styles, hidden text and blank paragraphs.

import { DomUtils } from "htmlparser2";
import { readSceneMark } from "../../../../story/scene-mark.ts";
import { escaped } from "../../../../text/html.ts";
import { labelOf } from "../../chapters/label.ts";
import { plain } from "../../source.ts";
import type { Numbering } from "./numbering.ts";
import { isOn, property, type Styles } from "./styles.ts";
import { attribute, childrenOf, type Node, tagOf, within } from "./xml.ts";

/** A picture that is no taller than this (1.5 cm, in Word's units), alone in its paragraph, is an ornament. */
const ORNAMENT_HEIGHT = 540_000;

const CHARACTERS: Record<string, string> = { tab: " ", cr: "<br>", noBreakHyphen: "-" };
/** Elements that hold no text of the document's own. */
const UNREAD = new Set([
  "pPr",
  "rPr",
  "sdtPr",
  "tblPr",
  "trPr",
  "tcPr",
  "sectPr",
  "moveFrom",
  "Fallback",
  "rt",
  "instrText",
]);
const WRAPPED: Record<string, string> = { tbl: "table", tr: "tr", tc: "td", del: "del" };

export class BodyReader {
  /** A dropped capital is a paragraph of its own, and belongs to the next. */
  #capital = "";
  #isTitled = false;
  /** LibreOffice starts a long bookmark again in its last paragraph. */
  readonly #marked = new Set<string>();

  constructor(
    private readonly styles: Styles,
    private readonly numbering: Numbering,
  ) {}

  /** `looks` are the styles of the paragraph that it is in. */
  html(node: Node | undefined, looks: Node[] = []): string {
    return childrenOf(node)
      .map((child) => this.#element(child, looks))
      .join("");
  }

  #element(node: Node, looks: Node[]): string {
    const tag = tagOf(node);
    if (UNREAD.has(tag)) return "";
    if (tag === "p") return this.#paragraph(node);
    if (tag === "r") return this.#run(node, looks);
    if (tag === "t" || tag === "delText") return escaped(DomUtils.textContent(node));
    if (tag === "br") return attribute(node, "type") === "page" ? "" : "<br>";
    const bookmark = tag === "bookmarkStart" && attribute(node, "name");
    if (bookmark && readSceneMark(bookmark) && !this.#marked.has(bookmark)) {
      this.#marked.add(bookmark);
      return `<scene-mark name="${bookmark}"></scene-mark>`;
    }
    if (tag === "sym") return "*";
    if (tag === "extent") return Number(attribute(node, "cy")) <= ORNAMENT_HEIGHT ? '<img class="ornament">' : "<img>";
    if (tag === "rect" && attribute(node, "hr")) return "<hr>";
    const inner = CHARACTERS[tag] ?? this.html(node, looks);
    const isContents = /contents/i.test(attribute(within(node, "sdtPr", "docPartObj", "docPartGallery")) ?? "");
    const wrapper = isContents ? "nav" : WRAPPED[tag];
    return wrapper ? `<${wrapper}>${inner}</${wrapper}>` : inner;
  }

  #run(run: Node, looks: Node[]): string {
    const own = [run, ...this.styles.lineage(attribute(within(run, "rPr", "rStyle")))];
    const has = (name: string, holders = [...own, ...looks]) => isOn(property(holders, "rPr", name));
    const isEmphasis = attribute(within(run, "rPr", "rStyle")) === "Emphasis";
    const tags = [
      ["vanish", "strike", "dstrike"].some((name) => has(name)) && "del",
      has("b", own) && "strong",
      (has("i") || isEmphasis) && "em",
    ];
    return tags.reduceRight((html: string, tag) => (tag && html ? `<${tag}>${html}</${tag}>` : html), this.html(run));
  }

  #paragraph(paragraph: Node): string {
    const id = attribute(within(paragraph, "pPr", "pStyle"));
    const looks = this.styles.lineage(id);
    const setting = (...path: string[]) => property([paragraph, ...looks], "pPr", ...path);
    const text = this.#capital + this.html(paragraph, looks);
    // So does a paragraph whose end a tracked change has deleted.
    const runsOn =
      /drop|margin/.test(attribute(setting("framePr"), "dropCap") ?? "") || within(paragraph, "pPr", "rPr", "del");
    this.#capital = runsOn ? text : "";
    if (runsOn) return "";

    const list = attribute(setting("numPr", "numId"));
    const mark = list ? this.numbering.next(list, Math.min(8, Number(attribute(setting("numPr", "ilvl"))) || 0)) : "";
    const names = this.styles.names(id);
    const level = levelOf(names, attribute(setting("outlineLvl")));
    const inner = mark ? `${escaped(mark)}${level && /\w$/.test(mark) ? "<br>" : " "}${text}` : text;
    const [name = ""] = names;
    // Some authors head every chapter in the title's style.
    if (name === "title" && (this.#isTitled || labelOf(plain(DomUtils.textContent(paragraph)))))
      return `<h1>${inner}</h1>`;
    this.#isTitled ||= name === "title" && inner !== "";
    if (name === "title") return `<div class="front"><h1>${inner}</h1></div>`;
    if (name === "subtitle" && !level) return `<p class="subtitle">${inner}</p>`;
    if (name.startsWith("toc")) return `<nav><p>${inner}</p></nav>`;
    if (name === "status box") return `<pre>${inner}</pre>`;
    if (name === "matter") return `<p class="back">${inner}</p>`;
    if (level) return `<h${level}>${inner}</h${level}>`;
    return `<p class="${escaped(name.replaceAll(" ", "-"))}">${inner}</p>`;
  }
}

function levelOf(names: string[], outline: string | undefined): number | undefined {
  const named = names.map((name) =>
    /^chapter ?(?:title|heading)$/.test(name) ? "1" : /^heading ?([1-6])$/.exec(name)?.[1],
  );
  const level = Number(named.find(Boolean) ?? Number(outline) + 1);
  return level <= 6 ? level : undefined;
}
