import { join } from "node:path";
import { writeWhole } from "../host/write-file.ts";
import type { Listing } from "../story/book.ts";

export function listingMarkdown({ title, blurb, tags, warnings }: Listing): string {
  const inert = (text: string) => text.replace(/[\\<>[\]]/g, "\\$&");
  return `# ${inert(title)}\n\n${inert(blurb)}\n\nTags: ${inert(tags.join(", "))}\n\nContent warnings: ${inert(warnings.join(", ")) || "none"}\n`;
}

export function saveListing(listing: Listing, folder: string): void {
  writeWhole(join(folder, "listing.json"), `${JSON.stringify(listing, null, 2)}\n`);
  writeWhole(join(folder, "listing.md"), listingMarkdown(listing));
}
