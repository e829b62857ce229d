import { Parser } from "htmlparser2";
import { Fault } from "../../../host/fault.ts";
import { straightened } from "../../../text/typography.ts";
import { FOOTNOTES, MAX_DEPTH, type Paragraph, plain, type Source } from "../source.ts";
import { type Look, readStyles, type Styles } from "./css.ts";
import {
  type Attributes,
  BLOCKS,
  classesOf,
  isAuthorsNote,
  isFurniture,
  isOrnament,
  lookAt,
  marksOf,
  matterOf,
  noteOpenedBy,
  UNSEEN,
} from "./elements.ts";
import { markedBy, originOf } from "./exported.ts";
import { tableText } from "./table.ts";
import { readPlain } from "./text.ts";

export interface Page extends Pick<Source, "paragraphs" | "title" | "author"> {
  /** The paragraph at which each id stands. */
  anchors: Map<string, number>;
  hidden: string[];
}

/** An open element, with what it inherits. */
interface Frame {
  tag: string;
  /** How many paragraphs came before it. */
  from: number;
  /** Its text is no text of the page's, as a script's is not. */
  unseen: boolean;
  look: Look;
  matter?: string;
  isNote?: boolean;
  /** Where it links to, if it is a link in an author's note. */
  address?: string;
  level?: number;
  preformatted: boolean;
  /** An export set its quotes, which the book has as a keyboard does. */
  wasTyped?: boolean;
  /** How much had been met when it opened, to tell whether it is empty. */
  met: number;
  rows?: string[][];
}

/** A cell with more than this is a page's layout, and its paragraphs stay paragraphs. */
const LONGEST_CELL = 400;
const MOST_CELL_LINES = 30;
/** A longer `pre` is a text file wrapped in a page. */
const LONGEST_BOX = 3000;

/** An ornament parts scenes more surely than any run of empty paragraphs. */
const ORNAMENT_GAP = 6;

/** Reads elements in order, and ends a paragraph at each block. */
class PageReader {
  readonly page: Page = { paragraphs: [], anchors: new Map(), hidden: [] };
  private readonly frames: Frame[] = [{ tag: "", from: 0, unseen: false, look: {}, preformatted: false, met: 0 }];
  /** Words and pictures so far, the hidden ones too. */
  private met = 0;
  private gap = 1;
  private runs: { text: string; marks: string }[] = [];
  private opens: Paragraph["opens"];
  private scene: Frame | undefined;
  private marked: Paragraph["scene"];
  private afterRule = false;
  private readonly name: string;
  private readonly styles: Styles;
  private readonly exported: boolean;

  constructor(name: string, styles: Styles, exported: boolean) {
    this.name = name;
    this.styles = styles;
    this.exported = exported;
  }

  private get frame(): Frame {
    return this.frames.at(-1) as Frame;
  }

  private add(text: string): void {
    const { level, matter, isNote } = this.frame;
    if (!text) return;
    const opens = this.opens === "chapter" && !level ? undefined : this.opens;
    this.page.paragraphs.push({
      text,
      gap: this.gap,
      level,
      matter,
      isNote: isNote && !level,
      opens,
      ...(opens && { scene: this.marked }),
    });
    this.gap = 1;
    if (opens) this.opens = undefined;
  }

  flush(): void {
    const { runs, frame } = this;
    this.runs = [];
    if (frame.preformatted) {
      const text = runs
        .map((run) => run.text)
        .join("")
        .replace(/^\n+/, "")
        .trimEnd();
      if (text.length > LONGEST_BOX || /project gutenberg/i.test(text))
        for (const each of readPlain(text, false).paragraphs) this.page.paragraphs.push(each);
      else if (text) this.add(`\`\`\`\n${text}\n\`\`\``);
      return;
    }
    const marked = runs.map(({ text, marks }) => {
      const words = text.trim();
      return marks && words && !frame.level
        ? text.replace(words, () => marks + words.replaceAll("\n\n", `${marks}\n\n${marks}`) + marks)
        : text;
    });
    const text = (frame.wasTyped ? straightened(marked.join("")) : marked.join(""))
      .replace(/ +/g, " ")
      .replace(/ ?\n ?/g, "\n");
    if (frame.level)
      this.add(
        text
          .trim()
          .replace(/[.:]?\n+/, (end) => (end.startsWith(".") ? ". " : ": "))
          .replace(/\n+/g, " "),
      );
    else for (const each of text.split(/\n{2,}/)) this.add(each.trim());
  }

  private write(text: string): void {
    const last = this.runs.at(-1);
    // An export's tags nest as its marks did, so they are written as they come.
    const marks = this.exported ? "" : marksOf(this.frame.look);
    if (last?.marks === marks) last.text += text;
    else this.runs.push({ text, marks });
  }

  ontext(text: string): void {
    const { tag, unseen, look, preformatted } = this.frame;
    if (tag === "style") readStyles(text, this.styles);
    if (tag === "title" && this.frames.length < 5) this.page.title = (this.page.title ?? "") + text;
    if (unseen) return;
    if (text.trim()) this.met++;
    if (look.hidden) this.page.hidden.push(text);
    else this.write(preformatted ? text : text.replace(/[ \t\n\r]+/g, " "));
  }

  oncomment(text: string): void {
    if (!this.exported && !text.startsWith("[")) this.page.hidden.push(text);
  }

  onopentag(tag: string, attributes: Attributes): void {
    if (this.frames.length > MAX_DEPTH.elements) throw tooDeep(this.name);
    const outer = this.frame;
    if (BLOCKS.has(tag)) this.flush();
    const from = this.page.paragraphs.length;
    const id = attributes.id ?? (tag === "a" ? attributes.name : undefined);
    if (id) this.page.anchors.set(id, from);
    if (tag === "meta" && attributes.name === "author") this.page.author = attributes.content;
    const matter = BLOCKS.has(tag) ? matterOf(tag, attributes) : undefined;
    const source = this.scene && attributes["data-source"];
    const own = this.exported ? lookAt(tag, {}) : lookAt(tag, attributes, this.styles);
    // A page that is all in one style has no emphasis.
    const look = tag === "body" || tag === "html" ? {} : { ...outer.look, ...own };
    this.frames.push({
      tag,
      from,
      unseen: outer.unseen || UNSEEN.has(tag) || isFurniture(attributes) || Boolean(source),
      look,
      matter: matter === undefined ? outer.matter : (matter ?? undefined),
      isNote: outer.isNote || (BLOCKS.has(tag) && isAuthorsNote(attributes)),
      address: tag === "a" && outer.isNote && /^https?:/.test(attributes.href ?? "") ? attributes.href : undefined,
      level: /^h[1-6]$/.test(tag) ? Number(tag[1]) : outer.level,
      preformatted: outer.preformatted || tag === "pre",
      wasTyped: this.exported && attributes.class === "typed",
      met: this.met,
      rows: tag === "table" ? [] : outer.rows,
    });
    if (outer.unseen || look.hidden) return;
    if (this.exported) this.follow(tag, attributes);
    else this.notice(tag, attributes);
    if (source) this.add(source);
    else if (this.frame.address) this.write("[");
    else if (this.exported && marksOf(own)) this.write(marksOf(own));
    else if (tag === "br") this.write("\n");
    else if (tag === "hr" && (this.scene || !this.exported)) this.add("* * *");
    else if (tag === "tr") outer.rows?.push([]);
  }

  /** What an element says of the text around it. */
  private notice(tag: string, attributes: Attributes): void {
    if (tag === "img") this.met++;
    if (tag === "scene-mark") [this.opens, this.marked] = ["run-on scene", markedBy(attributes.name ?? "")];
    const standsAlone = this.runs.every(({ text }) => !text.trim());
    if (standsAlone && isOrnament(tag, attributes)) this.gap += ORNAMENT_GAP;
    const opened = standsAlone && noteOpenedBy(attributes);
    // Its further paragraphs share a `div` with the first.
    const holder = this.frames.findLastIndex(({ tag, met }) => tag === "div" && met === this.met);
    const from = holder < 0 ? this.frames.findLastIndex(({ tag }) => BLOCKS.has(tag)) : holder;
    for (const frame of opened ? this.frames.slice(from) : []) {
      if (opened === "comment") frame.look = { hidden: true };
      else frame.matter = FOOTNOTES;
    }
  }

  /** The marks of Serialist's own pages. A rule between two scenes means that the first does not run on. */
  private follow(tag: string, attributes: Attributes): void {
    const classes = classesOf(attributes);
    if (tag === "hr" && !this.scene) this.afterRule = true;
    if (classes.includes("chapter")) this.opens = "chapter";
    if (!classes.includes("scene")) return;
    this.opens = this.afterRule ? "scene" : "run-on scene";
    this.marked = { origin: originOf(attributes["data-origin"]) };
    this.scene = this.frame;
    this.afterRule = false;
  }

  onclosetag(): void {
    const { tag, from, rows, unseen, look, address, met } = this.frame;
    const { paragraphs } = this.page;
    const hidden = unseen || look.hidden;
    if (address && !hidden) this.write(`](${address})`);
    if (tag === "p" && met === this.met && !hidden && !rows) this.gap += 2;
    if (BLOCKS.has(tag)) this.flush();
    if (this.frame === this.scene) this.scene = undefined;
    if (this.exported && !hidden) this.write(marksOf(lookAt(tag, {})));
    if ((tag === "td" || tag === "th") && !hidden && paragraphs.length - from < MOST_CELL_LINES) {
      const cell = paragraphs.slice(from);
      const text = cell.map((each) => each.text).join("\n");
      const row = rows?.at(-1);
      if (row && text.length <= LONGEST_CELL && !cell.some(({ level }) => level)) {
        paragraphs.length = from;
        row.push(text);
      }
    }
    if (tag === "table") this.add(tableText(rows ?? []));
    const [heading, title] = paragraphs.slice(from, from + 2);
    if (tag === "hgroup" && heading?.level && title) title.level = heading.level;
    if (this.frames.length > 1) this.frames.pop();
  }
}

export const tooDeep = (name: string): Fault =>
  new Fault(
    `Cannot import ${name}: its elements are nested more than ${MAX_DEPTH.elements} deep. Save it as plain text, and import that.`,
  );

export const isOurs = (markup: string): boolean => /<meta name="generator" content="Serialist/.test(markup);

/** HTML or XHTML. No script runs, and nothing that it links to is fetched. */
export function readHtml(html: string, name: string, styles: Styles = new Map(), exported = isOurs(html)): Page {
  const reader = new PageReader(name, styles, exported);
  new Parser(reader, { recognizeSelfClosing: true }).end(html);
  reader.flush();
  const { page } = reader;
  return { ...page, title: page.title && (exported ? page.title : plain(page.title)) };
}
