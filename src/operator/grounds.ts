import type { Book } from "../store/open.ts";
import type { PlacedClaim } from "../store/view.ts";

/** The reasons that a proposal gives for its changes to the ledger, and the claims that it would retract. */
export function groundsOf({ view }: Book, hash: string): { reasons: string[]; retracted: PlacedClaim[] } {
  const changes = view.pending.proposals().find((each) => each.hash === hash)?.changes ?? [];
  const amending = changes.filter((each) => each.type === "ledger.amended" || each.type === "claim.retracted");
  const retracted = amending
    .flatMap((each) => (each.type === "claim.retracted" ? view.judgements.claimsStarting(each.claim) : []))
    .flatMap(({ id, scene }) => view.ledger.claimsAt(scene).filter((claim) => claim.id === id));
  return { reasons: [...new Set(amending.map(({ reason }) => reason))], retracted };
}
