import { text, texts } from "../../../engine/input.ts";
import { operation } from "../../../engine/operation.ts";
import * as listing from "../listing.ts";

export const listingFile = operation({
  name: "listing file",
  about: "the title, blurb, tags and warnings, as TOML to edit",
  actor: "author",
  effect: "none",
  input: {},
  run: listing.listingFile,
});

export const editListing = operation({
  name: "listing edit",
  about: "change the title, blurb, tags or content warnings",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: { text: text("the edited file") },
  run: (book, input) => book.db.write(() => listing.editListing(book, listing.listingIn(book, input.text))),
});

export const setListing = operation({
  name: "listing set",
  about: "change some fields of the listing",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: {
    title: text("the new title").optional(),
    blurb: text("the new blurb").optional(),
    tags: texts("the new tags, parted by commas", "tag").optional(),
    warnings: texts("the new content warnings, parted by commas", "warning").optional(),
  },
  run: listing.editListing,
});

export const undoListing = operation({
  name: "listing undo",
  about: "take back the last edit of the listing",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: {},
  run: listing.undoListing,
});

const present = operation({
  name: "show-listing",
  about: "the title, blurb, tags and warnings",
  actor: "author",
  effect: "none",
  input: {},
  run: ({ view }) => listing.listingOf(view),
});

export { present as listing };
