import type { Book } from "../../engine/feature.ts";
import type { ModelChoice } from "../../models/choice.ts";
import { UNINDEXED_CHAPTERS } from "../../prompt/serial-index.ts";
import { latestAnswered } from "../../store/spending.ts";
import { scenesAtOnce } from "../../story/settings.ts";
import { type Forecast, forecast, plannedScenes, RECENT_CALLS, readingWork, type Work, workOf } from "../book/index.ts";
import { mechanismInUse, STEERING } from "../readers/index.ts";

/** A guess, until the book has drafted enough scenes to have a rate of its own. */
const TYPICAL_REPAIRS = 0.25;

const ENOUGH_DRAFTS = 8;

/** The calls that the rest of the plan needs: the scenes to write, and the imported ones still to read. */
function remaining(book: Book): { scenes: number; unread: number; work: Work } {
  const { manuscript, book: state } = book.view;
  const settings = state.settings();
  const { chapterScenes, arcChapters, growthChapters, ledger, scout, stage, polish, readers } = settings;
  const accepted = manuscript.accepted();
  const scenes = Math.max(plannedScenes(book) - accepted, 0);
  const firstUnread = manuscript.firstUnread();
  const unread = firstUnread === null ? 0 : accepted - firstUnread + 1;
  const chapters = Math.ceil(scenes / chapterScenes);
  const unreadChapters = unread && Math.ceil((manuscript.completeChapters() * unread) / accepted);

  const recent = latestAnswered(book.db, RECENT_CALLS);
  const made = (work: string) => recent.filter((call) => workOf(call) === work).length;
  const oldest = recent.findLast(({ role, job }) => role === "drafter" && job.startsWith("scene-"))?.scene;
  const drafts = oldest ? accepted + 1 - (book.view.places.ofScene(oldest) ?? accepted + 1) : 0;
  const inSittings = settings.scenesPerCall > 1;
  // Calls made the other way say nothing of those to come.
  const hasRates = drafts >= ENOUGH_DRAFTS && (!inSittings || made("examine") > 0);
  const perScene = (work: string, typical: number) => scenes * (hasRates ? made(work) / drafts : typical);
  const together = scenesAtOnce(settings);
  const repairs = perScene("repair", TYPICAL_REPAIRS);
  const sittings = inSittings ? perScene("draft-scenes", together > 1 ? 1 / together : 0) : 0;
  const alone = inSittings ? perScene("drafter", Number(together === 1)) : perScene("drafter", 1) || scenes;
  const takes = inSittings ? scenes : alone;
  const words = unread && (manuscript.words() * unread) / accepted;
  const {
    extractor = 0,
    auditor = 0,
    summary = 0,
    ...reading
  } = readingWork({ words, scenes: unread, chapters: unreadChapters }, settings);
  const examined = (role: string) => (inSittings ? perScene(role, 0) : takes + repairs);
  const starting = Number(state.field("listing") === null && scenes + unread > 0);
  const mechanism = mechanismInUse(book.view).state;
  const work: Work = {
    listing: starting,
    architect: starting,
    director: Math.ceil(chapters / arcChapters),
    planner: chapters,
    drafter: alone,
    "draft-scenes": sittings,
    examine: inSittings ? sittings + alone + repairs : 0,
    repair: repairs,
    extractor: ledger === "off" ? 0 : extractor + examined("extractor"),
    auditor: auditor + examined("auditor"),
    ...reading,
    // A chapter's comes with its examination, unless it is repaired or takes more than one sitting.
    summary:
      (inSittings ? Math.min(chapters, repairs + sittings + alone - chapters) : chapters) +
      summary +
      chapters / arcChapters,
    growth: Math.ceil(chapters / Math.min(growthChapters, arcChapters)),
    "read-through": settings.readThrough ? Math.ceil(chapters / arcChapters) : 0,
    scout: scout
      ? perScene("scout", 1) || takes
      : Math.min(chapters, Math.max(0, manuscript.completeChapters() + chapters - UNINDEXED_CHAPTERS - 1)) *
        (1 + 1 / arcChapters),
    stage: stage ? perScene("stage", 1) || takes : 0,
    polish: polish ? takes : 0,
    tells: perScene("tells", 0),
    reader: readers && mechanism !== "withdrawn" ? (chapters + starting) * STEERING.length : 0,
    editor: readers && mechanism === "qualified" ? chapters : 0,
  };
  return { scenes, unread, work };
}

export interface PlanForecast extends Forecast {
  scenes: number;
  /** Imported scenes that have yet to be read into the ledger. */
  unread: number;
}

export function forecastPlan(book: Book, choice: ModelChoice): PlanForecast {
  const { work, ...left } = remaining(book);
  return { ...left, ...forecast(book, choice, work) };
}
