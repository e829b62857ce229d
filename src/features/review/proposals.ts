import type { Book } from "../../engine/feature.ts";
import type { PlacedClaim } from "../../store/ledger/claims.ts";
import { DEFERRALS } from "../../story/approval.ts";
import { DIRECTIVES, type Directive } from "../../story/directive.ts";
import type { Change, Proposed } from "../../story/events.ts";
import type { Decision, Finding } from "../../story/finding.ts";
import { type Claim, claimId, type Definition } from "../../story/ledger.ts";
import { digest } from "../../text/digest.ts";
import { type ShownEntry, shownEntry } from "../planning/index.ts";
import { extentOf, subjectOf } from "./basis.ts";
import { parkedTakes } from "./parked.ts";

export type ProposalKind = Proposed["kind"] | "parked-take";

/** Something that waits for the operator's word, with all that an approval would let in. */
export interface Awaiting {
  /** What `approve`, `reject` and `defer` are bound to. */
  hash: string;
  kind: ProposalKind;
  subject: string;
  /** The note that it was put off with, or null. */
  deferred: string | null;
  prose: { scene: number; text: string }[];
  findings: Finding[];
  facts: (Claim & { id: string; scene: number; quote: string | null })[];
  definitions: Definition[];
  /** The claims that it would retract, each as its id and what it says. */
  retracts: string[];
  plan: ShownEntry[];
  directives: Directive[];
}

/** A finished chapter is in the head already. It is shown as the changes that put it there. */
function chapterChanges({ view }: Book, about: Proposed): Change[] {
  const [firstScene, lastScene] = extentOf(view, about);
  const changes = view.manuscript.scenes(firstScene, lastScene).map((version) => ({ scene: version.id, version }));
  const findings = view.judgements.findings(firstScene, lastScene).filter(({ dismissed }) => dismissed === null);
  return [
    { type: "manuscript.revised", reason: "", changes },
    { type: "findings.raised", scene: view.places.sceneId(firstScene), findings },
  ];
}

function claimNamed({ view }: Book, id: string): string {
  const scene = view.judgements.claimsStarting(id)[0]?.scene ?? 0;
  const claim = view.ledger.claimsAt(scene).find((each) => each.id === id);
  return [id, claim?.entity, claim?.predicate, claim?.object, claim?.value].filter(Boolean).join(" ");
}

function contents(book: Book, changes: Change[]) {
  const versions = changes
    .flatMap((each) => (each.type === "manuscript.revised" ? each.changes : []))
    .flatMap(({ scene, version }) => (version ? { scene, ...version } : []));
  const deltas = [
    ...versions.flatMap(({ scene, text, extraction }) => (extraction ? { scene, text, delta: extraction.delta } : [])),
    ...changes.flatMap((each) => ("delta" in each ? { ...each, text: "" } : [])),
  ];
  return {
    prose: versions.map(({ scene, text }) => ({ scene: book.view.places.ofScene(scene) ?? 0, text })),
    findings: changes.flatMap((each) => ("findings" in each ? each.findings : [])),
    facts: deltas.flatMap(({ scene, text, delta }) =>
      delta.claims.map((claim) => ({
        id: claimId(scene, claim),
        ...claim,
        scene: book.view.places.ofScene(scene) ?? 0,
        quote: (claim.span && text.slice(claim.span.start, claim.span.end)) || null,
      })),
    ),
    definitions: deltas.flatMap(({ delta }) => delta.definitions),
    retracts: changes.flatMap((each) => (each.type === "claim.retracted" ? claimNamed(book, each.claim) : [])),
    plan: changes
      .flatMap((each) => (each.type === "plan.revised" ? each.changes : []))
      .map((entry) => shownEntry(book.view, entry)),
    directives: changes.flatMap((each) =>
      each.type === "record.written" && each.kind === DIRECTIVES.kind ? DIRECTIVES.read(each) : [],
    ),
  };
}

/** A parked take goes by the hash of its text. */
export const takeHash = ({ text }: Decision): string => digest(text);

/** Open proposals, oldest first, and then parked takes. */
export function awaiting(book: Book): Awaiting[] {
  const { db, view } = book;
  return db.read(() => {
    const proposals = view.pending.proposals().map((proposal) => {
      const { hash, about, changes } = proposal;
      return {
        hash,
        kind: about.kind,
        subject: subjectOf(view, proposal),
        ...contents(book, about.kind === "chapter" ? chapterChanges(book, about) : changes),
      };
    });
    const takes = parkedTakes(book).map((take) => ({
      hash: takeHash(take),
      kind: "parked-take" as const,
      subject: `scene-${take.place}`,
      ...contents(book, []),
      prose: [{ scene: take.place, text: take.text }],
      findings: take.findings,
    }));
    return [...proposals, ...takes].map((each) => ({
      ...each,
      deferred: view.records.get(DEFERRALS, each.hash)?.note ?? null,
    }));
  });
}

/** The reasons that a proposal gives for its changes to the ledger, and the claims that it would retract. */
export function groundsOf({ view }: Book, hash: string): { reasons: string[]; retracted: PlacedClaim[] } {
  const changes = view.pending.proposals().find((each) => each.hash === hash)?.changes ?? [];
  const amending = changes.filter((each) => each.type === "ledger.amended" || each.type === "claim.retracted");
  const retracted = amending
    .flatMap((each) => (each.type === "claim.retracted" ? view.judgements.claimsStarting(each.claim) : []))
    .flatMap(({ id, scene }) => view.ledger.claimsAt(scene).filter((claim) => claim.id === id));
  return { reasons: [...new Set(amending.map(({ reason }) => reason))], retracted };
}
