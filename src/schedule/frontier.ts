import { digestOf } from "../prose/digest.ts";
import type { View } from "../store/view.ts";
import { DIRECTIVES } from "../story/directive.ts";
import type { Job, Take, Wait } from "../story/job.ts";
import { ORDERS, type Order } from "../story/order.ts";
import {
  type Arc,
  type ArcLayout,
  type ChapterLayout,
  chaptersOf,
  contractOf,
  lastChapterOf,
  lastSceneOf,
  locksOn,
} from "../story/plan.ts";
import type { Settings } from "../story/settings.ts";
import type { Level } from "../story/summary.ts";
import { restraintOn } from "./restraint.ts";

/** The next scene to write, and what stands ready for it. */
export interface Edge {
  scene: number;
  arc: ArcLayout;
  chapter: ChapterLayout;
  /** Digests of the arc's outline and the scene's contract; null for what is not yet planned. */
  outline: string | null;
  contract: string | null;
  /** The hash of the scene before. */
  previous: string;
  /** Digests of the locks on the arc and on the chapter. */
  locks: { arc: string; chapter: string };
  /** This arc ends the serial. */
  final: boolean;
  takes: Record<"arc" | "chapter" | "scene", Take>;
  /** The backlog or the pace, where one stands in the way. */
  restraint: Wait | null;
}

/** The earliest accepted scene that the operator has ordered work on. `past` is a digest of all that the work reads. */
export interface Ordered {
  kind: Order["kind"];
  scene: number;
  chapter: number;
  take: Take;
  past: string;
}

/** All that scheduling needs to know. Its size, and the cost of reading it, do not grow with the book. */
export interface Frontier {
  paused: boolean;
  listed: boolean;
  grownThrough: number | null;
  worldTake: Take;
  /** The last complete chapter. The world grows after each one that a model writes, and once after an import. */
  growable: number | null;
  unread: { scene: number; chapter: number; hash: string } | null;
  summaries: { level: Level; number: number; source: string }[];
  /** Null when every planned scene is written. */
  edge: Edge | null;
  ordered: Ordered | null;
  /** The oldest note that is still to be interpreted, and a digest of both heads. */
  note: { id: string; heads: string } | null;
  /** An open blocking finding from outside. */
  blocker: { id: string; scene: number; message: string } | null;
  proposals: { subject: string; hash: string }[];
  errands: Job[];
}

/** Errands that may be under way at once. */
const ERRAND_WINDOW = 16;
/** Parked errands that later ones may pass. With more, the fault is general, and the frontier would grow with the book. */
const PARKED_ERRANDS = 200;

function layoutAfter(last: Arc | undefined, remaining: number, { chapterScenes, arcChapters }: Settings): ArcLayout {
  const scenes = Math.min(remaining, chapterScenes * arcChapters);
  return {
    number: (last?.number ?? 0) + 1,
    firstChapter: last ? lastChapterOf(last) + 1 : 1,
    firstScene: last ? lastSceneOf(last) + 1 : 1,
    sizes: Array.from({ length: Math.ceil(scenes / chapterScenes) }, (_, i) =>
      Math.min(chapterScenes, scenes - i * chapterScenes),
    ),
  };
}

function readEdge(view: View): Edge | null {
  const settings = view.book.settings();
  const concluding = view.book.field("concluding");
  const planned = settings.continuous && !concluding ? Number.POSITIVE_INFINITY : view.book.field("planned");
  const scene = view.manuscript.accepted() + 1;
  const latest = view.plan.arcFrom(scene);
  const begun = latest && scene <= lastSceneOf(latest) ? latest : undefined;
  if (!begun && scene > planned) return null;
  const { outline, ...arc } = begun ?? { ...layoutAfter(latest, planned - scene + 1, settings), outline: null };
  const chapter = chaptersOf(arc).find(({ lastScene }) => scene <= lastScene) as ChapterLayout;
  const plan = view.plan.chapter(chapter.number);
  const contract = plan && contractOf(plan, scene);
  const locks = view.plan.locks();
  return {
    scene,
    arc,
    chapter,
    outline: outline && digestOf(outline),
    contract: contract ? digestOf(contract) : null,
    previous: view.manuscript.hash(scene - 1),
    locks: {
      arc: digestOf(locksOn(locks, arc.firstChapter, lastChapterOf(arc))),
      chapter: digestOf(locksOn(locks, chapter.number)),
    },
    final: concluding && lastSceneOf(arc) >= planned,
    takes: {
      arc: view.pending.take(`arc-${arc.number}`),
      chapter: view.pending.take(`chapter-${chapter.number}`),
      scene: view.pending.take(`scene-${scene}`),
    },
    restraint: restraintOn(view, chapter.number),
  };
}

function readOrdered(view: View): Ordered | null {
  const order = view.records.between(ORDERS, 1)[0]?.body;
  if (!order) return null;
  const { kind, scene } = order;
  const chapter = view.plan.chapterAt(scene)?.number ?? 0;
  const past = digestOf([view.manuscript.head(), locksOn(view.plan.locks(), chapter)]);
  return { kind, scene, chapter, take: view.pending.take(`scene-${scene}`), past };
}

function readNote(view: View): Frontier["note"] {
  const [oldest] = view.records.between(DIRECTIVES, 0, 0).sort((a, b) => a.event - b.event);
  return oldest ? { id: oldest.key, heads: digestOf([view.plan.head(), view.manuscript.head()]) } : null;
}

export function readFrontier(view: View): Frontier {
  const unread = view.manuscript.firstUnread();
  return {
    paused: view.book.field("paused"),
    listed: view.book.field("listing") !== null,
    grownThrough: view.ledger.grownThrough(),
    worldTake: view.pending.take("world"),
    growable: view.manuscript.completeChapters() || null,
    unread:
      unread === null
        ? null
        : { scene: unread, chapter: view.plan.chapterAt(unread)?.number ?? 0, hash: view.manuscript.hash(unread) },
    summaries: (["chapter", "arc", "volume"] as const).flatMap((level) => view.summaries.due(level) ?? []),
    edge: readEdge(view),
    ordered: readOrdered(view),
    note: readNote(view),
    blocker: view.judgements.holding() ?? null,
    proposals: view.pending.proposals().map(({ subject, hash }) => ({ subject, hash })),
    errands: view.pending.errandWindow(ERRAND_WINDOW, PARKED_ERRANDS),
  };
}
