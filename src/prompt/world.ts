import type { View } from "../store/view.ts";
import type { Entity } from "../story/ledger.ts";
import { clip } from "../text/words.ts";
import { calendarFor } from "./calendar.ts";
import { clockParts, isTwist, openSecrets, promiseParts, secretPart, touchedRules, touchedSecrets } from "./ledger.ts";
import { RECENT_CHAPTERS, touchedChapters } from "./memory.ts";
import { bullets, type Part, partIf } from "./pack.ts";
import { entityPart, recall } from "./sheet.ts";
import { distinct, standing, type Touched, touchedBy } from "./touched.ts";

const MAIN_CAST = 8;
const OTHERS = 30;
/** Of the others, the places kept for those whose description the plan touches. */
const DESCRIBED = 10;
/** A name that a contract of these last chapters lists is still in play. */
const CHAPTERS_IN_PLAY = 3;
const MOST_FRESH = 14;
/** Of the others, how many have their whole description. The rest have enough of it to be told apart. */
const IN_FULL = 14;
const ENOUGH = 60;

/** The ids that the last few chapters' contracts list, the most often listed first. */
function inPlay(view: View, chapter: number): string[] {
  const counts = new Map<string, number>();
  for (const { contracts } of view.plan.chapters(chapter - CHAPTERS_IN_PLAY, chapter)) {
    for (const id of contracts.flatMap((each) => (each ? [each.viewpoint, ...each.cast, ...each.involves] : [])))
      counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([id]) => id);
}

const MOST_VIEWPOINTS = 4;

/** Through whom the recent chapters were seen, the latest first. */
function viewpointsIn(view: View, chapter: number): string[] {
  const contracts = view.plan.chapters(chapter - RECENT_CHAPTERS, chapter).flatMap(({ contracts }) => contracts);
  return [...new Set(contracts.reverse().flatMap((each) => each?.viewpoint ?? []))].slice(0, MOST_VIEWPOINTS);
}

/** Who gets a sheet, and who gets a line. */
function castAt(view: View, touched: Touched, named: string[], fresh: string[], playing: string[]) {
  const { ledger } = view;
  const { before } = touched;
  const current = (ids: string[]): Entity[] =>
    [...new Set(ids)].flatMap((id) => ledger.definition("entity", id, before) ?? []);
  const about = current([...playing, ...fresh]);
  const leads = ledger.few("entity", before, MAIN_CAST, true) ?? [
    ...about.filter(({ profile }) => profile),
    ...ledger.mainCast(1, MAIN_CAST),
  ];
  const main = current(leads.map(({ id }) => id)).slice(0, MAIN_CAST);
  const featured = distinct([...main, ...current(named)]).slice(0, 2 * MAIN_CAST);
  const rest = [
    ...touched.definitions("entity", named.length + DESCRIBED),
    ...current(fresh),
    ...about,
    ...standing(view, "entity", before, { room: OTHERS, founding: OTHERS }),
  ];
  return { featured, others: distinct(rest, featured).slice(0, OTHERS) };
}

/**
 * The world as a planning role sees it at a scene's entry, whoever knows what. `about` is text that says what is
 * coming: whatever it touches is brought back, however long ago it was last seen.
 */
export function worldParts(view: View, before: number, chapter: number, about: string): Part[] {
  const { ledger } = view;
  const last = view.plan.chapterAt(before - 1);
  // What the last chapter added was added for the next, and no plan can name it yet.
  const added = last ? ledger.definedIn(last.firstScene, before - 1, MOST_FRESH) : [];
  const fresh = (kind: string) => added.flatMap((each) => (each.kind === kind ? each.body.id : []));
  const named = ledger.mentioned(about, before);
  const touched = touchedBy(view, before, [about], [...named, ...fresh("rule")]);
  const { featured, others } = castAt(view, touched, named, fresh("entity"), inPlay(view, last?.number ?? 0));
  const secrets = openSecrets(view, before);
  const twists = secrets.filter(isTwist).map(({ id, shownIn }) => `${id}, shown in scenes ${shownIn.join(", ")}`);
  const sheets = recall(view, touched, featured);
  const audience = viewpointsIn(view, last?.number ?? 0);
  return [
    ...touchedChapters(view, touched, (last?.number ?? 0) + 1),
    ...touchedRules(view, touched),
    ...sheets.map((recalled, rank) =>
      entityPart(recalled, {
        lines: rank < 2 ? 32 : named.includes(recalled.entity.id) ? 16 : 8,
        profile: "aims",
        audience,
        reason: recalled.entity.profile ? "a main character" : "named in what is coming",
        need: rank < 3 ? "core" : rank,
      }),
    ),
    ...partIf(
      "others",
      bullets(
        others.map(
          ({ id, kind, name, description }, rank) =>
            `${id} (${kind}): ${name}. ${rank < IN_FULL ? description : clip(description, ENOUGH)}`,
        ),
      ),
      "the rest of the world",
      10,
    ),
    ...secrets.map((secret) => secretPart(secret)),
    ...touchedSecrets(view, touched, 4).map((secret) => secretPart(secret, 6)),
    ...partIf(
      "twists",
      twists.length > 0
        ? `The text has earned these turns. When the story needs one, choose from them.\n${bullets(twists)}`
        : "",
      "secrets that are ready to turn",
      "core",
    ),
    ...promiseParts(view, before, chapter),
    ...clockParts(view, before),
    ...calendarFor(view, before, { recalled: sheets }).parts,
  ];
}
