import { figure } from "../../text/figures.ts";
import { excerpt } from "../../text/words.ts";
import { type Lines, section, table } from "../../ui/terminal/lines.ts";
import type { Timeline } from "./calendar/timeline.ts";

type Row = Timeline["scenes"][number];

export function dayCell({ scene, day }: Row): string {
  if (!day) return "?";
  const { least, most, countedFrom } = day;
  if (least === null) return "earlier";
  if (most === null) return "later";
  if (countedFrom === scene && scene > 1) return "?";
  // A flashback may lie before day 1.
  const number = (value: number) => `${value < 0 ? "-" : ""}${figure(Math.abs(value))}`;
  const days = least === most ? number(least) : `${number(least)} to ${number(most)}`;
  return countedFrom > 1 ? `${days}, from scene ${countedFrom}` : days;
}

export function gapCell({ scene, gap }: Row): string {
  if (!gap || (scene === 1 && gap.order === "later")) return "";
  const length = `${gap.length ?? "unknown"}${gap.stated || !gap.length ? "" : ", judged"}`;
  return gap.order === "later" ? length : `${gap.order}: ${length}`;
}

export function whenCell({ weekday, date, hour, time }: Row): string {
  const said = [date?.value, hour?.value].filter(Boolean).join(", ") || (time ?? "");
  return excerpt([weekday && !said.includes(weekday) && weekday, said].filter(Boolean).join(", "), 80);
}

export const MARK_TITLES = { due: "Falling due", since: "Has lasted", ago: "Past", routine: "Routines" };

export function timelineLines({ scenes, marks }: Timeline): Lines {
  if (scenes.length === 0) return "No scene is written yet.";
  const rows = scenes.map((row) => [row.scene, row.chapter, dayCell(row), gapCell(row), whenCell(row)]);
  const markLines = (kind: string) =>
    marks
      .filter((mark) => mark.kind === kind)
      .map(({ id, entity, what, standing, scene, quote }) => {
        const evidence = `scene ${scene}${quote ? `: "${excerpt(quote, 100)}"` : ""}`;
        return `${id}  ${entity}: ${what}${kind === "routine" ? "" : `: ${standing}`}  [${evidence}]`;
      });
  return [
    ...table([["Scene", "Chapter", "Day", "Gap", "When"], ...rows]),
    ...Object.entries(MARK_TITLES).flatMap(([kind, title]) =>
      section(`${title}, after scene ${scenes.at(-1)?.scene}`, markLines(kind)),
    ),
  ];
}
