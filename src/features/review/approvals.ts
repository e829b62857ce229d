import { act, supposing } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { entryId } from "../../engine/inbox.ts";
import { Fault, fault } from "../../host/fault.ts";
import { DEFERRALS, markChapter, VERDICTS } from "../../story/approval.ts";
import { DIRECTIVES, recordDirective } from "../../story/directive.ts";
import { authorsNote, type Change, propose, retake, revisedScenes } from "../../story/events.ts";
import { type Decision, decision } from "../../story/finding.ts";
import { NO_CHAPTER, type SceneId } from "../../story/identity.ts";
import { takesOf } from "../../story/job.ts";
import { EMPTY_DELTA } from "../../story/ledger.ts";
import { closeOrder, ORDERS } from "../../story/order.ts";
import { remedy } from "../../text/remedy.ts";
import { clip, countWords } from "../../text/words.ts";
import { remark, SHORTEST_ID } from "../book/index.ts";
import { proposalProblems, withOutliving } from "../ledger/index.ts";
import { awaitingReading, fulfilment } from "../revising/index.ts";
import { textBasis } from "./basis.ts";
import { notifyOfScene } from "./notify.ts";
import { parkedTakes } from "./parked.ts";
import { type Awaiting, awaiting, takeHash } from "./proposals.ts";
import { refusedOf, undefining, undefiningInHead } from "./refusals.ts";

const isNamedBy = (hash: string, typed: string) => typed.length >= SHORTEST_ID && hash.startsWith(typed);

/** By its hash, or by the id of its entry in the inbox, which is as good since it is made from the hash. */
export function requireAwaiting(book: Book, hash: string): Awaiting {
  const [found, other] = awaiting(book).filter((each) =>
    [each.hash, entryId({ kind: "proposal", identity: each.hash })].some((name) => isNamedBy(name, hash)),
  );
  if (found && !other) return found;
  throw fault`Nothing is waiting under the hash ${JSON.stringify(clip(hash, 40))}: it is mistyped, decided or stale. ${remedy("awaiting", {}, "approve")} shows what is.`;
}

/** What a hash stands for. A parked take has no changes of its own. */
function behind(book: Book, { hash }: Awaiting) {
  const { changes = [], about } = book.view.pending.proposals().find((each) => each.hash === hash) ?? {};
  const made = changes.find((each) => each.type === "decision.made")?.decision;
  return { changes, about, candidate: made ?? parkedTakes(book).find((take) => takeHash(take) === hash) };
}

function overruled(made: Decision, verdict: Decision["verdict"], reason: string): Decision {
  const { scene, job, take, round, text, contract, findings } = made;
  return decision({ scene, job, take, round, verdict, by: "operator", reason, text, contract, findings });
}

const closed = ({ hash, kind }: Awaiting, outcome: "approved" | "rejected", note: string): Change[] =>
  kind === "parked-take" ? [] : [{ type: "proposal.closed", hash, outcome, note }];

/** The take was not examined to the end, so it is read as the author's own text is: by its intake, or as an edit. */
function acceptingParked(book: Book, made: Decision): Change[] {
  const { view } = book;
  const { scene, text } = made;
  if (countWords(text) === 0) throw fault`That take has no text to accept. ${remedy("revive")} orders a fresh one.`;
  const { extraction, order } = awaitingReading(book, scene, text);
  const version = { text, origin: "model", decision: made.id, extraction } as const;
  const place = view.places.ofScene(scene) ?? 0;
  const isNew = place > view.manuscript.accepted();
  const chapter = view.plan.chapterAt(place)?.id ?? NO_CHAPTER;
  return [
    { type: "decision.made", decision: made },
    { type: "manuscript.revised", reason: `The operator accepted scene ${place}.`, changes: [{ scene, version }] },
    ...fulfilment(view, scene),
    ...(isNew ? [] : [order]),
    ...(isNew && view.book.settings().approval === "chapter" ? [markChapter(chapter, false)] : []),
  ];
}

/** Lets a scene's text in with none of its facts, which become a proposal of their own. */
function withFactsHeld(book: Book, changes: Change[], scene: SceneId): Change[] {
  const delta = withOutliving(book.view, book.view.places.ofScene(scene) ?? 0, EMPTY_DELTA);
  const prose = changes.map((change): Change => {
    if (change.type !== "manuscript.revised") return change;
    const bare = change.changes.map(({ version }) => ({
      scene,
      version: version && {
        ...version,
        extraction: { summary: version.extraction?.summary ?? "", delta },
      },
    }));
    return { ...change, changes: bare };
  });
  const facts = changes.flatMap((change) =>
    change.type === "manuscript.revised"
      ? { ...change, reason: `The facts of scene ${book.view.places.ofScene(scene)} were approved.` }
      : [],
  );
  const about = { kind: "facts", scene } as const;
  const basis = supposing(book, prose, () => textBasis(book.view, about));
  return [...prose, propose({ subject: `facts-of-scene-${scene}`, about, changes: facts, basis })];
}

export interface Approving {
  note?: string;
  /** Ids of proposed facts and definitions to refuse. */
  without?: string[];
  /** Of a scene: decide on its facts afterwards. */
  proseOnly?: boolean;
}

function approved(book: Book, item: Awaiting, note: string): Change[] {
  const { changes, candidate } = behind(book, item);
  if (!candidate) return changes;
  const made = overruled(candidate, "accept", note || "The operator approved it.");
  if (item.kind === "parked-take") return acceptingParked(book, made);
  return changes.map((change) => {
    if (change.type === "decision.made") return { ...change, decision: made };
    if (change.type !== "manuscript.revised") return change;
    const signed = change.changes.map(({ scene, version }) => ({
      scene,
      version: version && { ...version, decision: made.id },
    }));
    return { ...change, changes: signed };
  });
}

export async function approve(book: Book, hash: string, options: Approving = {}) {
  const note = remark(options.note, "The note", false);
  const { kind, subject } = requireAwaiting(book, hash);
  const nextScene = book.view.manuscript.accepted() + 1;
  const refused: string[] = [];
  const made = act(book, () => {
    const item = requireAwaiting(book, hash);
    if (options.proseOnly && kind !== "scene") throw new Fault("--prose-only is for a scene that waits for approval.");
    const [problem] = kind === "world" ? proposalProblems(book) : [];
    if (problem) throw fault`The proposal fails its check: ${problem} ${remedy("world edit")} opens it.`;
    const { facts, definitions } = refusedOf(book.view, item, options.without ?? []);
    refused.push(...facts.map(({ id }) => id), ...definitions.map(({ body }) => body.id));
    const reason = note || "The operator refused it.";
    const refusals = facts.map(({ id }): Change => ({ type: "claim.retracted", claim: id, reason }));
    const changes = [
      ...undefining(approved(book, item, note), definitions),
      ...(kind === "chapter" ? undefiningInHead(book.view, item, definitions) : []),
    ];
    const { about } = behind(book, item);
    return [
      ...closed(item, "approved", note),
      ...(options.proseOnly && about?.kind === "scene" ? withFactsHeld(book, changes, about.scene) : changes),
      ...refusals,
    ];
  });
  if (revisedScenes(made).some(({ scene }) => book.view.places.ofScene(scene) === nextScene))
    await notifyOfScene(book, nextScene);
  return { kind, subject, refused };
}

/** Nothing is built on a chapter until it is approved, so its scenes can leave the head and be drafted again. */
function withdrawingChapter({ view }: Book, number: number, note: string): Change[] {
  const { firstScene = 1, lastScene = 0 } = view.plan.chapter(number) ?? {};
  if (lastScene < view.manuscript.accepted())
    throw fault`Later scenes stand on chapter ${number}. Use ${remedy("rewrite", { chapter: number }, `rewrite --chapter ${number}`)}.`;
  const scenes = view.manuscript.scenes(firstScene, lastScene).map(({ id }) => id);
  const changes = scenes.map((scene) => ({ scene, version: null }));
  return [
    { type: "manuscript.revised", reason: `The operator rejected chapter ${number}.`, changes },
    ...scenes.map((scene) => retake(takesOf.scene(scene), note)),
    ...scenes.filter((scene) => view.records.get(ORDERS, String(scene))).map(closeOrder),
  ];
}

function rejected(book: Book, item: Awaiting, note: string): Change[] {
  const { about, candidate } = behind(book, item);
  if (about?.kind === "facts" || about?.kind === "suggestion") return [];
  if (about?.kind === "chapter")
    return withdrawingChapter(book, book.view.places.ofChapter(about.chapter) ?? 0, authorsNote(note));
  const directive = book.view.records.get(DIRECTIVES, item.directives[0]?.id ?? "");
  if (directive)
    return [recordDirective({ ...directive, state: "retired", outcome: `Its change was rejected. ${note}`.trim() })];
  const subject = candidate ? takesOf.scene(candidate.scene) : about?.kind === "plan" ? about.retake : takesOf.world;
  const made = candidate && overruled(candidate, "retake", note || "The operator rejected it.");
  return [...(made ? [{ type: "decision.made" as const, decision: made }] : []), retake(subject, authorsNote(note))];
}

/** Has the work done again, with the note in its prompt. */
export function reject(book: Book, hash: string, typed?: string) {
  const note = remark(typed, "The note", false);
  return book.db.write(() => {
    const item = requireAwaiting(book, hash);
    act(book, () => [...closed(item, "rejected", note), ...rejected(book, item, note)]);
    return { kind: item.kind, subject: item.subject };
  });
}

/** Records that the operator has seen it and is not ready to decide. It goes on waiting. */
export function defer(book: Book, hash: string, typed?: string) {
  const note = remark(typed, "The note", false);
  return book.db.write(() => {
    const item = requireAwaiting(book, hash);
    act(book, () => [DEFERRALS.write(item.hash, 0, { note })]);
    return { kind: item.kind, subject: item.subject };
  });
}

/** Records the operator's word on the whole book, bound to the manuscript's head. It changes nothing else. */
export function judgeBook(book: Book, hash: string, verdict: "approved" | "rejected" | "deferred", typed?: string) {
  const note = remark(typed, "The note", false);
  return book.db.write(() => {
    const head = book.view.manuscript.head() ?? "";
    if (!isNamedBy(head, hash))
      throw fault`That is not the manuscript's head. ${remedy("awaiting", {}, "approve")} shows the hash.`;
    act(book, () => [VERDICTS.write(head, book.view.pending.position(), { verdict, note })]);
    return { head, verdict, note };
  });
}

/** Oldest first. */
export const verdicts = ({ view }: Book) =>
  view.records.between(VERDICTS).map(({ key, body }) => ({ head: key, ...body }));
