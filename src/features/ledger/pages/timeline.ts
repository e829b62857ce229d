import { html } from "hono/html";
import { ORDERS } from "../../../story/calendar/timing.ts";
import { button, choiceField, inlineForm, numberField, textField } from "../../../ui/web/forms.ts";
import type { Done, Page, Visit } from "../../../ui/web/page.ts";
import { heading, nothing, pager, quoted, sceneLink, section, stretchOf, table } from "../../../ui/web/parts.ts";
import { inputFor, startSent } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";
import { dayCell, gapCell, MARK_TITLES, whenCell } from "../calendar-lines.ts";
import { sceneShown } from "./slider.ts";

const SCENES = 25;

export function timelinePage(visit: Visit): Page {
  const { book, base, sent, nameOf } = visit;
  const written = operations.extent(book).scene;
  const title = heading("Timeline", "Each scene's day in the story, and what is counted from it.");
  if (written === 0) return { title: "Timeline", body: html`${title}${nothing("No scene is written yet.")}` };
  const shown = stretchOf(written, SCENES, startSent(sent) ?? sceneShown(visit) - SCENES);
  const { scenes, marks } = operations.timeline(book, { from: shown.first, to: shown.last, limit: SCENES });
  const rows = scenes.map((each) => [
    sceneLink(base, each.scene),
    dayCell(each),
    [gapCell(each), quoted(each.gap?.quote)],
    whenCell(each),
  ]);
  const counts = Object.entries(MARK_TITLES).map(([kind, name]) => {
    const some = marks
      .filter((mark) => mark.kind === kind)
      .map(({ entity, what, standing, scene, quote }) => [
        html`<b>${nameOf(entity)}</b> ${what}${quoted(quote)}`,
        kind !== "routine" && standing,
        sceneLink(base, scene),
      ]);
    return (
      some.length > 0 && section(`${name}, after scene ${shown.last}`, table(["What", "How it stands", "From"], some))
    );
  });
  const gap = inlineForm(`${base}/gap`, [
    numberField("Scene", "scene", { required: true }),
    textField("Time since the one before", "length", { placeholder: "3 days", required: true }),
    choiceField(
      "It is set",
      "order",
      ORDERS.map((each) => [each, each]),
    ),
    button("Set the gap"),
  ]);
  return {
    title: "Timeline",
    body: html`${title}${table(["Scene", "Day", "Gap", "When"], rows)}${pager("Scenes", shown)}${counts}${section("Correct a gap", gap)}`,
  };
}

export async function setGap({ book, sent, options }: Visit): Promise<Done> {
  await operations.setGap(book, inputFor(operations.setGap, sent, "scene", "length", "order"), options);
  return { notice: "The gap is set, and the later days are counted from it." };
}
