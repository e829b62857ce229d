import { createRequire } from "node:module";
import { attribute, childrenOf, type Node, within } from "./xml.ts";

const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

function roman(value: number): string {
  const [letters, worth] = ROMAN.find(([, each]) => each <= value) ?? [];
  return letters && worth ? letters + roman(value - worth) : "";
}

const inWords = (kind: "toCardinal" | "toOrdinal") => (value: number) =>
  (createRequire(import.meta.url)("n2words/en-US")[kind](value) as string).replace(/^./, (first) =>
    first.toUpperCase(),
  );

const letter = (value: number) => String.fromCharCode(65 + ((value - 1) % 26));

const FORMATS: Record<string, (value: number) => string> = {
  upperRoman: roman,
  lowerRoman: (value) => roman(value).toLowerCase(),
  upperLetter: letter,
  lowerLetter: (value) => letter(value).toLowerCase(),
  cardinalText: inWords("toCardinal"),
  ordinalText: inWords("toOrdinal"),
  none: () => "",
};

const HIGHEST = 9999;
const DASH = /^[-‐‒–—―−\uf02d\uf0be]$/;

/** Word's automatic numbers and bullets, which are in no paragraph's text. It counts as it is asked, in reading order. */
export class Numbering {
  readonly #definitions: Map<string | undefined, Node>;
  readonly #lists: Map<string | undefined, Node>;
  /** By definition, since the lists of one definition count on from each other. */
  readonly #counts = new Map<Node | undefined, number[]>();
  readonly #begun = new Set<string>();

  constructor(root: Node | undefined) {
    const byId = (tag: string, id: string) => new Map(childrenOf(root, tag).map((each) => [attribute(each, id), each]));
    this.#definitions = byId("abstractNum", "abstractNumId");
    this.#lists = byId("num", "numId");
  }

  /** What Word prints before the next paragraph of a list: "Chapter 3", a speech's dash, or nothing for a bullet. */
  next(listId: string, depth: number): string {
    const list = this.#lists.get(listId);
    const definition = this.#definitions.get(attribute(within(list, "abstractNumId")));
    const at = (holder: Node | undefined, tag: string, level: number) =>
      childrenOf(holder, tag).find((each) => Number(attribute(each, "ilvl")) === level);
    const setting = (level: number, tag: string) =>
      attribute(within(within(at(list, "lvlOverride", level), "lvl") ?? at(definition, "lvl", level), tag));
    const form = setting(depth, "lvlText") ?? "";
    if (setting(depth, "numFmt") === "bullet") return DASH.test(form) ? form.replace(/[^–]/, "—") : "";

    const restart = !this.#begun.has(listId) && attribute(within(at(list, "lvlOverride", depth), "startOverride"));
    this.#begun.add(listId);
    const counts = (this.#counts.get(definition) ?? []).slice(0, depth + 1);
    const first = (level: number) => Math.min(HIGHEST, Number(setting(level, "start")) || 1);
    const last = counts[depth];
    counts[depth] = restart ? Math.min(HIGHEST, Number(restart) || 1) : last === undefined ? first(depth) : last + 1;
    this.#counts.set(definition, counts);
    return form.replace(/%(\d)/g, (_, place) =>
      (FORMATS[setting(place - 1, "numFmt") ?? ""] ?? String)(counts[place - 1] ?? first(place - 1)),
    );
  }
}
