import { html } from "hono/html";
import { count, figure } from "../../../text/figures.ts";
import type { Visit } from "../../../ui/web/page.ts";
import { quoted, sceneLink, table, terms } from "../../../ui/web/parts.ts";
import { inTwoSteps } from "../../../ui/web/preview.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import { plainly } from "../../../ui/web/wording.ts";
import * as operations from "../../operations.ts";

const SCENES_SHOWN = 20;

export function rename(visit: Visit) {
  const { book, base, sent, options } = visit;
  const renaming = visit.apart(operations.rename);
  // What is released is part of what the preview shows, so the box is ticked before it and not after.
  const input = inputFor(operations.rename, { ...sent, force: sent.released }, "from", "to", "force");
  return inTwoSteps(visit, {
    what: `Rename ${input.from} to ${input.to}`,
    act: "/rename",
    back: "/cast",
    hidden: { from: input.from, to: input.to, released: input.force },
    preview: () => renaming.preview(book, input, options),
    summary: ({ names, scenes, kept, also, left }) =>
      terms([
        ["names", names.map(({ from, to }) => `${from} → ${to}`).join("; ")],
        ["changes in", [count(scenes.length, "scene"), ...also].join(", ")],
        ["stays in", kept.length > 0 && count(kept.length, "released scene")],
        ["left as it is", left.map(({ words, why }) => html`<div>${words}: ${plainly(why)}</div>`)],
      ]),
    detail: ({ scenes }) =>
      table(
        ["Scene", "#Times", "For example"],
        scenes
          .slice(0, SCENES_SHOWN)
          .map((each) => [sceneLink(base, each.scene), figure(each.count), quoted(each.example)]),
      ),
    make: async () => `Renamed, in ${count((await renaming(book, input, options)).scenes.length, "scene")}.`,
  });
}
