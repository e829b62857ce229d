import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import type { View } from "../../store/view.ts";
import { DIRECTIVE_KINDS, DIRECTIVES, type Directive, newDirective, recordDirective } from "../../story/directive.ts";
import { type Change, type PlanEntry, propose } from "../../story/events.ts";
import { nameKey } from "../../story/world.ts";
import { remedy } from "../../text/remedy.ts";
import { byId, remark } from "../book/index.ts";
import { sharedCalls } from "../drafting/index.ts";
import { comingChapter, withoutComingContracts } from "../planning/index.ts";

export interface Direction {
  text: string;
  kind?: Directive["kind"];
  /** Chapters. By default it starts with the one being written. */
  from?: number;
  through?: number;
  plannerOnly?: boolean;
}

function checked({ view }: Book, given: Direction, source: string): Directive {
  const { kind = "note", through, plannerOnly } = given;
  const text = remark(given.text, "The directive");
  const coming = comingChapter(view);
  const from = given.from ?? Math.min(coming, through ?? coming);
  if (!DIRECTIVE_KINDS.includes(kind)) throw new Fault(`A directive's kind is one of ${DIRECTIVE_KINDS.join(", ")}.`);
  if (![from, through ?? from].every((chapter) => Number.isInteger(chapter) && chapter >= 1))
    throw new Fault("Chapters are whole numbers from 1.");
  if ((through ?? from) < from) throw new Fault(`The range ends at chapter ${through}, before it starts at ${from}.`);
  if (kind === "note" && (through ?? coming) < coming)
    throw fault`Chapter ${through} is already written, so a note cannot reach it. Use ${remedy("rewrite", {}, "rewrite --note")}.`;
  return newDirective({ kind, text, source, from, through, plannerOnly }, view.pending.position());
}

/** Contracts planned without a directive, or with one that is gone, are planned again. */
function replanned({ view }: Book, { from, through }: Directive): PlanEntry[] {
  const coming = comingChapter(view);
  return from <= coming && coming <= (through ?? coming) ? withoutComingContracts(view) : [];
}

function locking(book: Book, directive: Directive, kind: "constraint" | "veto"): Change[] {
  const { id, text, from, through, plannerOnly } = directive;
  const twin = book.view.plan
    .locks()
    .find((lock) => nameKey(lock.text) === nameKey(text) && lock.kind !== kind && overlap(lock, directive));
  if (twin) {
    throw fault`The ${twin.kind} ${twin.id} says the opposite. First run ${remedy("retire-directive", { id: twin.id }, `directives --retire ${twin.id}`)}.`;
  }
  const lock: PlanEntry = { slot: "lock", id, plan: { id, kind, text, from, through, plannerOnly } };
  const since = book.view.pending.position();
  return [
    { type: "plan.revised", reason: `The ${kind} ${id} was locked.`, changes: [lock, ...replanned(book, directive)] },
    recordDirective({ ...directive, state: "applied", outcome: "Locked word for word.", since }),
  ];
}

type Range = Pick<Directive, "from" | "through">;
const overlap = (a: Range, b: Range) => a.from <= (b.through ?? a.from) && b.from <= (a.through ?? b.from);

/** Locks a constraint or veto at once. A note is interpreted by the next run, before anything more is drafted. */
export function direct(book: Book, given: Direction, source = "operator"): Directive {
  return book.db.write(() => {
    const directive = checked(book, given, source);
    act(book, () =>
      directive.kind === "note" ? [recordDirective(directive)] : locking(book, directive, directive.kind),
    );
    return book.view.records.get(DIRECTIVES, directive.id) ?? directive;
  });
}

/** For an agent: a note that does nothing until the operator approves it. Returns the proposal's hash. */
export function proposeNote(book: Book, given: Omit<Direction, "kind">, source = "mcp"): string {
  return book.db.write(() => {
    const directive = checked(book, { ...given, kind: "note" }, source);
    const held = propose({
      subject: `suggested-note-${directive.id}`,
      about: { kind: "suggestion" },
      changes: [recordDirective(directive)],
    });
    act(book, () => [held]);
    return held.hash;
  });
}

export const allDirectives = ({ view }: Book): Directive[] =>
  view.records
    .between(DIRECTIVES)
    .sort((a, b) => (a.body.since ?? a.event) - (b.body.since ?? b.event))
    .map(({ body }) => body);

/** Each one's fate, and the scenes that it reached. */
export const directives = (book: Book): (Directive & { reached: number[] })[] =>
  book.db.read(() => allDirectives(book).map((each) => ({ ...each, reached: scenesReached(book.view, each.id) })));

/** Takes a directive out of the plan. What a note changed in the outline stays, until `replan` or `revert-plan`. */
export function retireDirective(book: Book, id: string): Directive {
  const { view } = book;
  return book.db.write(() => {
    const directive = byId(allDirectives(book), id, "directive", remedy("directives"));
    if (directive.state === "retired") throw new Fault(`Directive ${directive.id} is already retired.`);
    const retired: Directive = { ...directive, state: "retired", until: view.pending.position() };
    const slot = directive.kind === "note" ? "steer" : "lock";
    const revision: Change = {
      type: "plan.revised",
      reason: `The ${directive.kind} ${directive.id} was retired.`,
      changes: [{ slot, id: directive.id, plan: null }, ...replanned(book, directive)],
    };
    const isInPlan = [...view.plan.locks(), ...view.plan.steers()].some((each) => each.id === directive.id);
    act(book, () => [...(isInPlan ? [revision] : []), recordDirective(retired)]);
    return retired;
  });
}

/** The scenes that were drafted while one directive was in the plan. */
export const reachOf = ({ db, view }: Book, id: string): number[] => db.read(() => scenesReached(view, id));

/** The accepted scenes in a directive's chapters that were drafted while it was in the plan. */
export function scenesReached(view: View, id: string): number[] {
  const directive = view.records.get(DIRECTIVES, id);
  if (!directive || directive.since === null) return [];
  const { since, until } = directive;
  const wasDraftedAhead = (scene: number) =>
    sharedCalls(view, view.places.sceneId(scene)).some(
      ({ role, id }) => role === "drafter" && id > since && id <= (until ?? id),
    );
  const accepted = view.manuscript.accepted();
  const restOfChapter = (scene: number) =>
    Array.from({ length: (view.plan.chapterAt(scene)?.lastScene ?? scene) - scene }, (_, i) => scene + 1 + i);
  // A sitting's calls stand under its first scene.
  const reached = view.judgements
    .drafted({ ...directive, since })
    .flatMap((first) => [first, ...restOfChapter(first).filter(wasDraftedAhead)]);
  return [...new Set(reached)].filter((scene) => scene <= accepted).sort((a, b) => a - b);
}
