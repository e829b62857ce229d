import * as z from "zod";
import { DEFAULT_USD_PER_DAY } from "../../../engine/ceilings.ts";
import { text, whole } from "../../../engine/input.ts";
import { operation, siteOperation } from "../../../engine/operation.ts";
import * as length from "../length.ts";
import * as settings from "../settings.ts";

const arcs = whole("how many arcs", 1, 100_000).default(1);

// Both of these reach the library, which says whether the last chapter is the story's end.

export const extend = operation({
  name: "extend",
  about: "plan more arcs of the same serial",
  actor: "author",
  effect: "library",
  input: { arcs },
  run: (book, input) => ({ planned: length.extend(book, input.arcs) }),
});

export const conclude = operation({
  name: "conclude",
  about: "end the serial this many arcs after the one under way",
  actor: "author",
  effect: "library",
  input: { arcs },
  run: (book, input) => ({ planned: length.conclude(book, input.arcs) }),
});

export const pause = operation({
  name: "pause",
  about: "start no more calls, in any process",
  actor: "author",
  effect: "book",
  input: {},
  run(book) {
    length.pause(book);
    return { paused: true };
  },
});

export const resume = operation({
  name: "resume",
  about: "go on after a pause, and retry whatever is waiting",
  actor: "author",
  effect: "book",
  input: {},
  run(book) {
    length.resume(book);
    return { paused: false };
  },
});

export const listSettings = operation({
  name: "config",
  about: "the book's settings, and what each is for",
  actor: "reader",
  effect: "none",
  input: {},
  run: settings.listSettings,
});

export const getSetting = operation({
  name: "config get",
  about: "print one setting",
  actor: "author",
  effect: "none",
  input: { key: text("the setting's name") },
  run: (book, { key }) => settings.getSetting(book, key),
});

export const setSetting = operation({
  name: "config set",
  about: 'change one setting; "none" lifts a limit',
  actor: "author",
  effect: "library",
  input: { key: text("the setting's name"), value: text("its value, as you would type it") },
  run: (book, { key, value }) => settings.setSetting(book, key, value),
});

export const putAway = operation({
  name: "put-away",
  about: "pause the book, and set it apart on its shelf until it is resumed",
  actor: "author",
  effect: "book",
  mainLineOnly: true,
  input: {},
  run: (book) => length.putAway(book),
});

export const setSettings = operation({
  name: "set-settings",
  about: "change several settings, or none if one is refused",
  actor: "author",
  effect: "library",
  input: { values: z.record(z.string(), z.string()).describe("each value as you would type it, by name") },
  run: (book, { values }) => settings.setSettings(book, values),
});

export const defaultCeiling = siteOperation({
  name: "default-ceiling",
  about: "the dollars that a priced model may spend in a day, where the book sets no limit",
  actor: "author",
  effect: "none",
  input: {},
  run: () => ({ maxUsdPerDay: DEFAULT_USD_PER_DAY }),
});
