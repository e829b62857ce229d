import type { Book } from "../../../engine/feature.ts";
import { appendFollowers } from "../../../engine/follow.ts";
import { openJobs } from "../../../engine/queue.ts";
import { fault } from "../../../host/fault.ts";
import { append } from "../../../store/append.ts";
import { END_OF_LOG, ledgerBefore, planBefore } from "../../../store/history.ts";
import { type Change, retake, type SceneChange } from "../../../story/events.ts";
import type { SceneId } from "../../../story/identity.ts";
import { takesOf } from "../../../story/job.ts";
import { claimId, type Delta } from "../../../story/ledger.ts";
import { ORDERS } from "../../../story/order.ts";
import { digestOf } from "../../../text/digest.ts";
import { remedy } from "../../../text/remedy.ts";
import type { Renamer } from "../../../text/renamer.ts";
import { type Forcing, lastReleasedScene } from "../../book/index.ts";
import { edgeOf } from "../../planning/index.ts";
import { sweep } from "../jobs/sweep.ts";
import { ownDecision } from "../rewrites.ts";
import { keptSwaps, type Swap, swapsFor } from "./beside.ts";
import { renaming } from "./names.ts";

export interface Renaming extends Forcing {
  from: string;
  to: string;
}

const NOW = Number.MAX_SAFE_INTEGER;
const AROUND = 40;

const differs = (a: unknown, b: unknown) => digestOf(a) !== digestOf(b);

/** What readers have been shown keeps the old name, as released prose does. */
const isPublic = ({ slot }: Swap) => slot === "listing" || slot === "title";

function prepared(book: Book, options: Renaming) {
  const scenes = book.view.manuscript.scenes(1, NOW);
  const guarded = options.force ? 0 : lastReleasedScene(book);
  const { entity, names, rename, left } = renaming(book.view, options, scenes.slice(guarded));
  const all = swapsFor(book.view, rename);
  const swaps = all.filter((each) => guarded === 0 || !isPublic(each));
  if (swaps.length < all.length)
    left.push({ words: "the title and the listing", why: "The book is released under them.", scenes: [] });
  const naming = scenes.filter(({ text }) => rename.places(text).length > 0);
  const kept = naming.filter(({ number }) => number <= guarded).map(({ number }) => number);
  const preview = {
    entity: entity.id,
    names: [...names].map(([from, to]) => ({ from, to })),
    scenes: naming
      .filter(({ number }) => number > guarded)
      .map(({ number, text }) => {
        const places = rename.places(text);
        const { start = 0, end = 0 } = places[0] ?? {};
        const example = text.slice(Math.max(0, start - AROUND), end + AROUND).replace(/\s+/g, " ");
        return { scene: number, count: places.length, example: rename.text(example).toWellFormed() };
      }),
    /** Released scenes that keep the old name. */
    kept,
    /** The kinds of the author's own words that change too, such as "bible" and "directives". */
    also: [...new Set(swaps.flatMap(({ slot }) => slot.split(" ")[0] || []))],
    left,
  };
  return { preview, rename, scenes, guarded, swaps };
}

export const previewRename = (book: Book, options: Renaming) => book.db.read(() => prepared(book, options).preview);

function renamed(book: Book, { preview, rename, scenes, guarded }: ReturnType<typeof prepared>): Change[] {
  const { db, view } = book;
  const reason = `${preview.names[0]?.from} was renamed ${preview.names[0]?.to}.`;
  const { layers, retractions } = ledgerBefore(db, END_OF_LOG);
  const retracted: Change[] = [];
  const renamedDelta = (scene: SceneId, was: Delta, within: string): Delta => {
    const delta = rename.data(was, within);
    was.claims.forEach((claim, i) => {
      const retraction = retractions.get(claimId(scene, claim));
      const id = claimId(scene, delta.claims[i] ?? claim);
      if (retraction && id !== retraction.claim) retracted.push({ ...retraction, claim: id });
    });
    // Released text goes on using the old name, which must still find its owner.
    for (const { kind, body } of preview.kept.length > 0 ? delta.definitions : []) {
      if (kind === "entity" && body.id === preview.entity) body.aliases.push(...preview.names.map(({ from }) => from));
    }
    return delta;
  };

  const decisions: Change[] = [];
  const changes = scenes.flatMap(({ id: scene, number, origin, ...was }): SceneChange[] => {
    const within = number > guarded ? was.text : "";
    const text = within ? rename.text(within) : was.text;
    const extraction = was.extraction && {
      summary: rename.text(was.extraction.summary),
      delta: renamedDelta(scene, was.extraction.delta, within),
    };
    const made = text === was.text ? undefined : ownDecision(book, scene, text, reason);
    if (made) decisions.push({ type: "decision.made", decision: made });
    const version = { text, origin, decision: made?.id ?? was.decision, extraction };
    return made || differs(extraction, was.extraction) ? [{ scene, version }] : [];
  });
  const ledger = [...layers].flatMap(([scene, was]): Change[] => {
    const now = was.map((layer) => ({ ...layer, delta: renamedDelta(scene, layer.delta, "") }));
    return differs(was, now) ? [{ type: "ledger.cleared", scene }, ...now] : [];
  });
  const released = guarded > 0 ? view.book.field("released") : 0;
  const plan = [...planBefore(db, END_OF_LOG).values()]
    .filter(
      ({ slot, id }) =>
        slot !== "lock" && slot !== "steer" && !(slot === "chapter" && (view.places.ofChapter(id) ?? 0) <= released),
    )
    .flatMap((entry) => (differs(entry, rename.data(entry)) ? rename.data(entry) : []));
  return [
    ...decisions,
    { type: "manuscript.revised", reason, changes, sameMeaning: true },
    ...ledger,
    ...retracted,
    ...(plan.length > 0 ? [{ type: "plan.revised" as const, reason, changes: plan }] : []),
  ];
}

/** A plan or a draft that has been begun was asked for under the old name, and is asked for again. */
function takesAgain({ db, view }: Book, rename: Renamer): Change[] {
  const isBegun = openJobs(db).some(({ key }) => view.calls.ofJob(key).length > 0);
  const edge = edgeOf(view);
  const coming = edge && [
    takesOf.arc(edge.arc.number),
    takesOf.chapter(view.places.chapterId(edge.chapter.number)),
    ...(edge.outline ? [takesOf.scene(view.places.sceneId(edge.scene))] : []),
  ];
  return [takesOf.world, ...(coming ?? [])].flatMap((subject) => {
    const { note } = view.pending.take(subject);
    return isBegun || rename.text(note) !== note ? retake(subject, rename.text(note)) : [];
  });
}

const LEVELS = ["chapter", "arc", "volume"] as const;

/** Changes the name in the summaries that were current, which would otherwise all be bought again. */
function renameSummaries({ db, view }: Book, rename: Renamer, current: Map<string, Written>): Swap[] {
  const swaps: Swap[] = [];
  for (const level of LEVELS)
    for (const now of view.summaries.all(level)) {
      const slot = `summary ${level} ${now.number}`;
      const was = current.get(slot);
      const written = was && { ...was, source: now.source, summary: rename.data(was.summary) };
      if (!written || !differs(was, written)) continue;
      append(db, [written]);
      swaps.push({ slot, was, now: written });
    }
  return swaps;
}

type Written = Extract<Change, { type: "summary.written" }>;

const currentSummaries = ({ view }: Book) =>
  new Map(
    LEVELS.flatMap((level) =>
      view.summaries
        .all(level)
        .flatMap(({ number, source, current: summary }): [string, Written][] =>
          summary ? [[`summary ${level} ${number}`, { type: "summary.written", level, number, source, summary }]] : [],
        ),
    ),
  );

/** Changes a name in the ledger, the plan, the summaries, the author's own words and the unreleased prose, as one revision. */
export function rename(book: Book, options: Renaming) {
  const { db, view } = book;
  return db.write(() => {
    const ready = prepared(book, options);
    if (view.pending.proposals().length + view.records.between(ORDERS, 1).length > 0)
      throw fault`A proposal, rewrite or edit is still open, and has the old name. Run the book until it is dealt with. ${remedy("status")} says which.`;
    if (sweep.errands(view).length > 0)
      throw fault`An earlier change is still being followed through the book. First run ${remedy("run", { untilIdle: true }, "run --until-idle")}.`;
    const summaries = currentSummaries(book);
    const changes = [...renamed(book, ready), ...ready.swaps.map(({ now }) => now), ...takesAgain(book, ready.rename)];
    append(db, changes);
    const swaps = [...ready.swaps, ...renameSummaries(book, ready.rename, summaries)];
    append(db, [keptSwaps(view, swaps)]);
    appendFollowers(book, changes);
    return ready.preview;
  });
}
