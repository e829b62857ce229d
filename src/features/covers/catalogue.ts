import type { View } from "../../store/view.ts";
import { type Art, COVER_CHOSEN, COVER_IN_USE, COVERS, COVERS_DELETED, type Cover, coverName } from "./records.ts";

const FIRST: Cover = { volume: 0, variant: 0, art: { by: "code" } };

/** The cover in use. A volume with none of its own has the serial's. */
export function coverOf(view: View, volume: number): Cover {
  const name = view.records.get(COVER_IN_USE, String(volume));
  return (name && view.records.get(COVERS, name)) || (volume > 0 ? coverOf(view, 0) : FIRST);
}

/** Every cover that the book has, by volume and then in the order in which they were asked for. */
export function coversOf(view: View): (Cover & { inUse: boolean })[] {
  const made = view.records
    .between(COVERS)
    .flatMap(({ key, body }) => (view.records.get(COVERS_DELETED, key) ? [] : body));
  return [FIRST, ...made]
    .sort((a, b) => a.volume - b.volume || a.variant - b.variant)
    .map((cover) => {
      const used = coverOf(view, cover.volume);
      return { ...cover, inUse: used.volume === cover.volume && used.variant === cover.variant };
    });
}

/** A new cover goes into use unless the author picked the one that is, or gave its picture and has not given this one. */
export function goesIntoUse(view: View, volume: number, by: Art["by"]): boolean {
  const used = coverOf(view, volume);
  const isChosen = view.records.get(COVER_CHOSEN, String(volume)) === coverName(used);
  return used.volume !== volume || !(isChosen || (used.art.by === "author" && by !== "author"));
}
