import { predicatesAt } from "../../context/ledger.ts";
import type { View } from "../../store/view.ts";
import type { Spotted } from "../../story/finding.ts";
import { type Delta, RESERVED } from "../../story/ledger.ts";
import { misfit, nameKey } from "../../story/world.ts";

export interface LedgerCheck {
  /** What arithmetic and bounds prove wrong. */
  proven: Omit<Spotted, "severity" | "source">[];
  /** What only looks wrong, each put as a question for the auditor. */
  suspicions: { question: string; basis: string }[];
}

/** Weighs a scene's own facts against the ledger at its entry. */
export function checkAgainstLedger(view: View, scene: number, text: string, delta: Delta): LedgerCheck {
  const predicates = predicatesAt(view, scene);
  const check: LedgerCheck = { proven: [], suspicions: [] };
  for (const { entity, predicate: id, object, value, ended, flashback, span } of delta.claims) {
    if (!span || flashback) continue;
    const quote = text.slice(span.start, span.end);
    const predicate = predicates.find((each) => each.id === id);
    const wrong = predicate && !ended && misfit(predicate, value);
    if (wrong)
      check.proven.push({ rule: "bounds", message: `For ${entity}, ${wrong}.`, basis: `${entity} ${id}`, span });

    const was = predicate?.fixed ? view.ledger.slot(entity, id, object, scene) : undefined;
    if (
      was &&
      !was.ended &&
      !nameKey(value).includes(nameKey(was.value)) &&
      !nameKey(was.value).includes(nameKey(value))
    ) {
      const question = `The record has ${entity}'s ${id} ${object} as "${was.value}". The words "${quote}" are consistent with that, or the scene accounts for the change.`;
      check.suspicions.push({ question, basis: was.id });
    }
    const life = id === RESERVED.did || id === RESERVED.said ? view.ledger.slot(entity, "life", "", scene) : undefined;
    if (life && !life.ended && /^dead\b/i.test(life.value)) {
      check.suspicions.push({
        question: `The record has ${entity} dead. The scene accounts for the words "${quote}".`,
        basis: life.id,
      });
    }
  }
  return check;
}
