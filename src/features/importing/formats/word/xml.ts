import { type DomUtils, ElementType, parseDocument } from "htmlparser2";
import { elementsIn, textIn } from "../archive.ts";

export type Node = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const bare = (name: string) => name.slice(name.indexOf(":") + 1);

/** Without its namespace's prefix, which is the writer's to choose. */
export const tagOf = (node: Node): string => bare(node.name);

export const childrenOf = (node: Pick<Node, "children"> | undefined, tag?: string): Node[] =>
  (node?.children ?? []).filter((each): each is Node => each.type === ElementType.Tag && (!tag || tagOf(each) === tag));

/** The element at the end of a path of tags. */
export const within = (node: Node | undefined, ...path: string[]): Node | undefined =>
  path.reduce((outer, tag) => childrenOf(outer, tag)[0], node);

export const attribute = (node: Node | undefined, name = "val"): string | undefined =>
  Object.entries(node?.attribs ?? {}).find(([key]) => bare(key) === name)?.[1];

export function rootOf(bytes: Buffer | undefined, name: string): Node | undefined {
  // Absurd nesting is refused here, before it can overflow a stack.
  elementsIn(bytes, name, []);
  return bytes && childrenOf(parseDocument(textIn(bytes, name), { xmlMode: true }))[0];
}
