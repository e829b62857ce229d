import * as z from "zod";
import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault, messageOf } from "../../host/fault.ts";
import type { StoredFinding } from "../../store/judgements.ts";
import type { Change } from "../../story/events.ts";
import { listOf, outsideFindingSchema, placed } from "../../story/outside.ts";
import { firstIssue } from "../../text/first-issue.ts";
import { remedy } from "../../text/remedy.ts";
import { excerpt } from "../../text/words.ts";
import { byId, remark } from "../book/index.ts";
import { parkedTakes } from "./parked.ts";

export interface FindingFilter {
  scene?: number;
  /** Dismissed ones too. */
  all?: boolean;
}

/** On the head's text, from outside, and on a take that is parked. */
export function findings(book: Book, { scene, all }: FindingFilter = {}): StoredFinding[] {
  const { db, view } = book;
  return db.read(() => {
    const accepted = view.manuscript.accepted();
    if (scene !== undefined && scene > accepted + 1)
      throw new Fault(`There is no scene ${scene}: the book has ${accepted}. Give one of those.`);
    const onTakes = parkedTakes(book).flatMap((take) =>
      take.findings.map((each) => ({ scene: take.place, ...each, dismissed: view.judgements.dismissal(each.id) })),
    );
    return [...view.judgements.findings(scene ?? 0, scene ?? Number.MAX_SAFE_INTEGER), ...onTakes].filter(
      (each) => (all || each.dismissed === null) && each.scene === (scene ?? each.scene),
    );
  });
}

/** Records why a finding no longer counts. That holds for any later text of its scene in which it is found again. */
export function dismiss(book: Book, id: string, why?: string): { dismissed: string; reason: string } {
  const reason = remark(why, "The reason", false) || "The operator dismissed it.";
  return book.db.write(() => {
    const { id: finding } = byId(findings(book, { all: true }), id, "finding", remedy("findings"));
    if (book.view.judgements.isDismissed(finding)) throw new Fault(`Finding ${finding} is already dismissed.`);
    act(book, () => [{ type: "finding.dismissed", finding, reason }]);
    return { dismissed: finding, reason };
  });
}

const sceneNumber = z.preprocess(
  (value) => (/^\s*\d+\s*$/.test(String(value)) ? Number(value) : value),
  z.int().min(1),
);
const fileSchema = listOf(outsideFindingSchema.extend({ scene: sceneNumber, hash: z.string().min(6).optional() }));

function parsed(json: string) {
  try {
    // A list copied out of a chat comes in a code fence.
    return fileSchema.parse(JSON.parse(json.trim().replace(/^```\w*\n(.*)```$/s, "$1")));
  } catch (error) {
    const cause = error instanceof z.ZodError ? firstIssue(error) : excerpt(messageOf(error), 200);
    throw new Fault(`That is not a JSON list of findings (${cause}). docs/inbox.md gives the format.`);
  }
}

/** Takes in a file of findings, whole or not at all. One that the book has already is not added twice. */
export function ingest(book: Book, json: string): { added: number; known: number; blocking: number } {
  const { view } = book;
  const given = parsed(json);
  const added = new Map<string, Extract<Change, { type: "findings.raised" }>>();
  act(book, () => {
    for (const [i, { scene, hash = "", ...each }] of given.entries()) {
      const refuse = (why: string) => new Fault(`Finding ${i + 1} ${why}. Correct the file; nothing was taken in.`);
      const head = view.manuscript.scene(scene);
      if (!head) throw refuse(`is about scene ${scene}, and the book has ${view.manuscript.accepted()}`);
      if (!head.hash.startsWith(hash)) throw refuse(`was made on another text of scene ${scene}`);
      const found = placed(head.id, head.text, each, "outside");
      if (each.quote.trim() && !found.span) throw refuse(`has a quote that is not in scene ${scene}`);
      // One that lapsed with its text is news if a tool finds it again.
      const isKnown = view.judgements
        .findings(scene, scene)
        .some(
          ({ id, severity, dismissed }) =>
            id === found.id && severity === found.severity && dismissed === view.judgements.dismissal(id),
        );
      // Of two that a tool reports on the same words under one rule, the one that blocks must not be lost.
      if (!isKnown && added.get(found.id)?.findings[0]?.severity !== "blocking")
        added.set(found.id, { type: "findings.raised", scene: head.id, findings: [found] });
    }
    return [...added.values()];
  });
  const blocks = ({ id, severity }: { id: string; severity: string }) =>
    severity === "blocking" && !view.judgements.isDismissed(id);
  const blocking = [...added.values()].filter((each) => each.findings.some(blocks)).length;
  return { added: added.size, known: given.length - added.size, blocking };
}
