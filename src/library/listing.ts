import { toMarkdown, toMarkdownLine } from "../prose/markdown.ts";
import type { Listing } from "../story/book.ts";

export const jsonFile = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function listingMarkdown({ title, blurb, tags, warnings }: Listing): string {
  const list = (items: string[]) => toMarkdownLine(items.join(", ")) || "none";
  return `# ${toMarkdownLine(title)}\n\n${toMarkdown(blurb)}\n\nTags: ${list(tags)}\n\nContent warnings: ${list(warnings)}\n`;
}
