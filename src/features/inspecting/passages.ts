import { diffArrays } from "diff";
import type { Book } from "../../engine/feature.ts";
import type { StoredFinding } from "../../store/judgements.ts";
import type { Scene } from "../../store/manuscript.ts";
import type { View } from "../../store/view.ts";
import { blocking, type Finding } from "../../story/finding.ts";
import type { Definitions } from "../../story/ledger.ts";
import { type Block, blocks } from "../../text/blocks.ts";
import { type DiffPart, wordDiff } from "../../text/word-diff.ts";
import type { Span } from "../../text/words.ts";
import { requireScene } from "../book/index.ts";

export interface Repair {
  /** What was wrong with the draft here. */
  mended: Finding[];
  diff: DiffPart[];
}

export interface Fact {
  id: string;
  /** By name, not by id. */
  about: string;
  predicate: string;
  speaker?: string;
  object: string;
  value: string;
  ended: boolean;
  quote: string;
}

/** Where a piece of a scene came from, and what it brought into the book. */
export interface Provenance {
  facts: Fact[];
  findings: StoredFinding[];
  repair: Repair | null;
}

/** The name of an entity, or the words of a promise or secret, that an id stands for. */
export function nameOf({ ledger }: View, id: string, before = Number.MAX_SAFE_INTEGER): string {
  const find = <K extends keyof Definitions>(kind: K) => (id ? ledger.definition(kind, id, before) : undefined);
  return (
    find("entity")?.name ??
    find("promise")?.text ??
    find("secret")?.truth ??
    find("rule")?.text ??
    id.replaceAll("-", " ")
  );
}

/** The changes between the accepted take's draft and the scene, by the index of each passage that they left. */
function repairsOf(view: View, scene: Scene, passages: Block[]): Map<number, Repair> {
  const decisions = view.judgements.decisions(scene.id);
  const accepted = decisions.find(({ id }) => id === scene.decision);
  const earlier = decisions.filter(
    ({ job, take, round }) => job === accepted?.job && take === accepted.take && round < accepted.round,
  );
  const repairs = new Map<number, Repair>();
  if (!earlier[0]) return repairs;
  const found = [...new Map(earlier.flatMap(({ findings }) => blocking(findings)).map((f) => [f.id, f])).values()];
  const texts = (of: Block[]) => of.map(({ text }) => text);
  const hunks = diffArrays(texts(blocks(earlier[0].text)), texts(passages));
  let at = 0;
  hunks.forEach(({ value, added, removed }, i) => {
    const isCut = removed && !hunks[i + 1]?.added;
    if (added || isCut) {
      const before = (isCut ? value : hunks[i - 1]?.removed ? (hunks[i - 1]?.value ?? []) : []).join("\n\n");
      const mended = found.filter(({ quote }) => !quote || before.includes(quote.slice(0, 60)));
      const repair = { mended, diff: wordDiff(before, isCut ? "" : value.join("\n\n")) };
      for (let n = 0; n < (isCut ? 1 : value.length); n++) repairs.set(Math.min(at + n, passages.length - 1), repair);
    }
    if (!removed) at += value.length;
  });
  return repairs;
}

/** A scene block by block, each with its provenance. `whole` has the facts and findings that lie in no one block. */
export function passagesOf(book: Book, number: number): { passages: (Block & Provenance)[]; whole: Provenance } {
  const { db, view } = book;
  return db.read(() => {
    const scene = requireScene(book, number);
    const parts = blocks(scene.text);
    const claims = view.ledger.claimsAt(number).filter(({ layer }) => layer === 0);
    const findings = view.judgements.findings(number, number);
    const repairs = repairsOf(view, scene, parts);
    const where = (holds: (span: Span | null) => boolean) => ({
      facts: claims
        .filter(({ span }) => holds(span))
        .map(({ id, entity, predicate, object, value, ended, span, speaker }) => ({
          ...(speaker && { speaker: nameOf(view, speaker) }),
          ...{ id, predicate, value, ended },
          about: nameOf(view, entity),
          object: nameOf(view, object),
          quote: span ? scene.text.slice(span.start, span.end) : "",
        })),
      findings: findings.filter(({ span }) => holds(span)),
    });
    return {
      passages: parts.map((part, i) => ({
        ...part,
        ...where((span) => span !== null && span.start < part.end && part.start < span.end),
        repair: repairs.get(i) ?? null,
      })),
      whole: { ...where((span) => span === null), repair: null },
    };
  });
}
