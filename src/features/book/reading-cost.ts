import { chargeFor } from "../../engine/charge.ts";
import { readConfig } from "../../host/config.ts";
import { chooseModel, type ModelChoice } from "../../models/choice.ts";
import { type Settings, STRETCH } from "../../story/settings.ts";
import { roleOf, typicalUsage } from "./call-sizes.ts";
import type { Work } from "./forecast.ts";

type Unread = Record<"words" | "scenes" | "chapters", number>;

/** A stretch stops short at a chapter's end. */
const USUAL_FILL = 0.8;
/** Of chapters that do not fit in one, and so are summarised by themselves. */
const LONG_SHARE = 0.1;

/** The calls that read imported scenes into the ledger. */
export function readingWork(
  { words, scenes, chapters }: Unread,
  settings: Pick<Settings, "auditImports" | "ledger" | "arcChapters">,
): Work {
  const extracts = settings.ledger !== "off";
  const arcs = chapters / settings.arcChapters;
  if (settings.auditImports || !extracts)
    return { extractor: extracts ? scenes : 0, auditor: settings.auditImports ? scenes : 0, summary: chapters + arcs };
  const stretches = Math.ceil(Math.max(words / STRETCH.words, scenes / STRETCH.scenes) / USUAL_FILL);
  return { "read-scenes": stretches, summary: arcs + chapters * (words > chapters * STRETCH.words ? 1 : LONG_SHARE) };
}

/** Where no model is chosen, a price is given for this one. */
const REFERENCE = "anthropic";

/** What reading a manuscript should cost, before there is a book. `usd` is null for a model with no price. */
export function priceOfReading(folder: string, choice: ModelChoice, unread: Unread, auditImports: boolean) {
  const config = readConfig(folder);
  const work = {
    listing: 1,
    architect: 1,
    ...readingWork(unread, { auditImports, ledger: "required", arcChapters: 6 }),
  };
  const rows = Object.entries(work).map(([name, calls]) => {
    const model = chooseModel(roleOf(name), choice, config) ?? chooseModel(roleOf(name), { model: REFERENCE }, config);
    return { calls, model: model?.spec, microUsd: chargeFor(typicalUsage(name), model?.price ?? null, true).microUsd };
  });
  const total = (amount: (row: (typeof rows)[number]) => number) =>
    rows.reduce((sum, row) => sum + row.calls * amount(row), 0);
  return {
    calls: Math.round(total(() => 1)),
    usd: rows.some(({ microUsd }) => microUsd === null)
      ? null
      : Math.round(total(({ microUsd }) => microUsd ?? 0) / 1e4) / 100,
    models: [...new Set(rows.flatMap(({ model }) => model ?? []))],
  };
}
