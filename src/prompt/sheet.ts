import type { PlacedClaim } from "../store/ledger/claims.ts";
import type { View } from "../store/view.ts";
import { markKind } from "../story/calendar/timing.ts";
import { type Entity, knowersOf, knows, RESERVED, slotKey, USES } from "../story/ledger.ts";
import { STAT } from "../story/litrpg.ts";
import { clip } from "../text/words.ts";
import { bullets, fields, type Need, type Part, part } from "./pack.ts";
import { distinct, type Touched } from "./touched.ts";

/** What the ledger has on one entity, for one occasion. */
export interface Recalled {
  entity: Entity;
  /** Newest first. For a thing, they include others' claims on it, such as who holds it. */
  claims: PlacedClaim[];
  /** Keys of the slots that the occasion itself brought to mind. */
  cued: Set<string>;
  /** The first scene whose passing facts have not faded. */
  fresh: number;
}

/** Scenes for which a sheet keeps what is passing or has ended. After that it takes a cue to bring it back. */
const FADES_AFTER = 8;

/** Each entity's standing facts, and whichever of its others the work touches, however old. */
export function recall(view: View, touched: Touched, entities: Entity[], viewpoint = ""): Recalled[] {
  const { before } = touched;
  const fresh = before - FADES_AFTER;
  const ids = new Set(entities.map(({ id }) => id));
  return entities.map((entity) => {
    const cued = touched.slots(entity.id);
    const naming = entity.kind === "character" ? [] : view.ledger.naming(entity.id, before);
    const also = [...cued, ...naming.filter((slot) => !ids.has(slot.entity))];
    return {
      entity,
      claims: view.ledger.claims(entity.id, before, { viewpoint, also, fresh }),
      cued: new Set(cued.map(slotKey)),
      fresh,
    };
  });
}

/** What several occasions recalled, as one. Each entity takes the best place that any of them gave it. */
export function recalledByAll(occasions: Recalled[][]): (Recalled & { rank: number })[] {
  const ranked = occasions.flatMap((each) => each.map((recalled, rank) => ({ ...recalled, rank })));
  const all = new Map<string, Recalled & { rank: number }>();
  for (const each of ranked.sort((a, b) => a.rank - b.rank)) {
    const first = all.get(each.entity.id);
    const claims = first && distinct([...first.claims, ...each.claims]).sort((a, b) => b.scene - a.scene);
    all.set(each.entity.id, claims ? { ...first, claims, cued: new Set([...first.cued, ...each.cued]) } : each);
  }
  return [...all.values()];
}

/** How a prompt cites a claim. */
export const labelOf = (claim: PlacedClaim): string => claim.id.slice(0, 6);

function slotName({ predicate, object, speaker, scene }: PlacedClaim): string {
  if (predicate === RESERVED.did) return `did in scene ${scene}`;
  if (speaker) return `${object}, says ${speaker} in scene ${scene}`;
  return `${predicate}${object && ` ${object}`}`;
}

/** A claim as a line of its owner's sheet. With no `owner`, it says whose it is. */
export function claimLine(claim: PlacedClaim, owner = "", { labelled, clean = (text) => text }: Wording = {}): string {
  const { entity, predicate, value, ended, flashback, passing, knownTo, scene, was } = claim;
  // Cleaned before it is cut, since half of a secret would no longer be recognised.
  const earlier = was && !ended && predicate !== "location" && clip(clean(was.value), 60);
  const notes = [
    ended && `history: no longer so since scene ${scene}`,
    flashback && "history: so at an earlier time",
    passing && !ended && `as of scene ${scene}`,
    knownTo.length > 0 && `known only to ${knowersOf(claim).join(", ")}`,
    earlier && `history: until scene ${scene}, ${earlier}`,
  ];
  const note = notes.filter(Boolean).join("; ");
  return `${labelled ? `[${labelOf(claim)}] ` : ""}${entity === owner ? "" : `${entity} `}${slotName(claim)}: ${value}${note && ` (${note})`}`;
}

const hasFaded = ({ entity, cued, fresh }: Recalled, claim: PlacedClaim): boolean =>
  (claim.passing || (claim.ended && claim.object !== "")) &&
  claim.scene < fresh &&
  claim.entity === entity.id &&
  !cued.has(slotKey(claim));

/**
 * The claims that get a sheet's lines. The cued come first. Then the predicates take turns, so that a hundred
 * possessions cannot crowd out one scar, and each gives two of its newest for one of its oldest.
 */
function chosen(recalled: Recalled, lines: number): PlacedClaim[] {
  const { claims, cued } = recalled;
  const groups = new Map<string, PlacedClaim[]>();
  for (const claim of claims) {
    // A count of time is stale as it stands. The calendar shows it, brought up to date.
    if (claim.predicate !== RESERVED.said && claim.predicate !== USES && !markKind(claim) && !hasFaded(recalled, claim))
      groups.set(claim.predicate, [...(groups.get(claim.predicate) ?? []), claim]);
  }
  const ranked = [...groups.values()].flatMap((group) =>
    group.map((claim, i) => {
      // A status box shows every stat at once, and each is checked.
      const turn = claim.predicate === STAT ? 0 : Math.min(i, 2 * (group.length - i) - 1) + (claim.ended ? 4 : 0);
      return { claim, turn: cued.has(slotKey(claim)) ? -1 : turn };
    }),
  );
  // Even a sheet that is full of cued facts says where its entity is, and whether it lives.
  const room = Math.max(lines, ranked.filter(({ turn }) => turn <= 0).length);
  const kept = new Set(ranked.toSorted((a, b) => a.turn - b.turn).slice(0, room));
  return ranked.filter((each) => kept.has(each)).map(({ claim }) => claim);
}

interface Wording {
  /** Whether to give each claim a label to cite. */
  labelled?: boolean;
  clean?: (text: string) => string;
}

export interface Sheet extends Wording {
  /** How many facts there is room for. */
  lines: number;
  /** How much to show of a main character's want, fear and voice. */
  profile?: "whole" | "voice" | "aims";
  /** The characters of whom it says which facts they do not know. */
  audience?: readonly string[];
  reason: string;
  need: Need;
}

/** The lines that all of the audience know, and then the rest under the names of those who do not. */
function factLines(recalled: Recalled, sheet: Sheet): string {
  const groups = new Map<string, string[]>([["", []]]);
  for (const claim of chosen(recalled, sheet.lines)) {
    // A private fact names its knowers on its own line.
    const unaware = claim.knownTo.length > 0 ? [] : (sheet.audience ?? []).filter((id) => !knows(id, claim));
    const heading = unaware.length > 0 ? `Unknown to ${unaware.join(", ")}, as far as the pages show:\n` : "";
    groups.set(heading, [...(groups.get(heading) ?? []), claimLine(claim, recalled.entity.id, sheet)]);
  }
  return [...groups].flatMap(([heading, lines]) => (lines.length > 0 ? heading + bullets(lines) : [])).join("\n");
}

export function entityPart(recalled: Recalled, sheet: Sheet): Part {
  const { entity } = recalled;
  const { clean = (text) => text } = sheet;
  const profile = sheet.profile === "whole" || sheet.profile === "aims" ? entity.profile : null;
  const voice = sheet.profile === "whole" || sheet.profile === "voice" ? entity.profile?.voice : undefined;
  // Sent with every scene, sample lines become catchphrases. Once someone has spoken, their latest lines stand in.
  const lines = recalled.claims.some(({ predicate }) => predicate === RESERVED.said) ? undefined : voice?.lines;
  const about = fields({
    Name: entity.name,
    "Also called": entity.aliases,
    About: entity.description,
    Wants: profile?.want,
    "Used to want": profile?.outgrown,
    Fears: profile?.fear,
    Contradiction: profile?.contradiction,
    Speech: sheet.profile && entity.speech,
    "Talks like": lines?.map((line) => `"${line}"`),
    "Evades by": voice?.evasion,
    Humour: sheet.profile === "whole" && voice?.humour,
  });
  const body = clean(`${about}\n${factLines(recalled, sheet)}`);
  return part(`${entity.kind} ${entity.id}`, body, sheet.reason, sheet.need);
}
