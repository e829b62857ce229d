import { attribute, childrenOf, type Node, within } from "./xml.ts";

/** A longer chain of styles is a loop. */
const MOST_BASES = 12;

/** A document's styles. Whatever a paragraph or a run does not say of itself, its style may, or that style's base. */
export class Styles {
  readonly #byId: Map<string | undefined, Node>;

  constructor(root: Node | undefined) {
    this.#byId = new Map(childrenOf(root, "style").map((style) => [attribute(style, "styleId"), style]));
  }

  /** A style, and then those that it is based on. */
  lineage(id: string | undefined): Node[] {
    const styles: Node[] = [];
    for (let style = id && this.#byId.get(id); style && styles.length < MOST_BASES; ) {
      styles.push(style);
      style = this.#byId.get(attribute(within(style, "basedOn")) ?? "");
    }
    return styles;
  }

  /** In lower case. Word keeps the names of its own styles in English, whatever their ids. */
  names(id: string | undefined): string[] {
    const names = this.lineage(id).map((style) => attribute(within(style, "name")) ?? "");
    return [...names, ...(id ? [id] : [])].map((name) => name.toLowerCase());
  }
}

/** A property, from the first of some elements that gives it. */
export const property = (holders: Node[], ...path: string[]): Node | undefined =>
  holders.map((holder) => within(holder, ...path)).find(Boolean);

export const isOn = (setting: Node | undefined): boolean =>
  setting !== undefined && !/^(?:0|false|off|none)$/.test(attribute(setting) ?? "");
