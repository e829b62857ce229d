import { join } from "node:path";
import { writeWhole } from "../host/write-file.ts";
import { jsonFile, listingMarkdown } from "../library/listing.ts";
import type { Listing } from "../story/book.ts";

export { listingMarkdown };

export function saveListing(listing: Listing, folder: string): void {
  writeWhole(join(folder, "listing.json"), jsonFile(listing));
  writeWhole(join(folder, "listing.md"), listingMarkdown(listing));
}
