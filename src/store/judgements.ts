import { CHAPTER_APPROVALS } from "../story/approval.ts";
import type { Questions } from "../story/events.ts";
import type { Decision, Finding } from "../story/finding.ts";
import { type Db, precompiled, q } from "./db.ts";
import { eventAt, type Stamp } from "./log.ts";
import { notesView } from "./notes.ts";

export function addDecision(db: Db, { scene, id }: Decision, { seq }: Stamp): void {
  db.run(q.replaceInto("decisions").values({ scene, id, event: seq }));
}

export function addFindings(db: Db, scene: number, findings: Finding[]): void {
  for (const finding of findings) {
    const { id, severity, source } = finding;
    db.run(q.replaceInto("findings").values({ scene, id, severity, source, body: JSON.stringify(finding) }));
  }
}

const forgetQuestions = precompiled((scene: number) => q.deleteFrom("questions").where("scene", "=", scene));
const forgetFindings = precompiled((scene: number) =>
  q.deleteFrom("findings").where("scene", "=", scene).where("source", "!=", "outside"),
);
const addQuestion = precompiled((scene: number, question: string, answer: string) =>
  q.insertInto("questions").values({ scene, question, answer }),
);

export function recordCheck(db: Db, scene: number, questions: Questions, findings: Finding[]): void {
  db.run(forgetQuestions(scene));
  db.run(forgetFindings(scene));
  for (const [question, answer] of Object.entries(questions)) db.run(addQuestion(scene, question, answer));
  addFindings(db, scene, findings);
}

export function dismissFinding(db: Db, finding: string, reason: string): void {
  db.run(q.replaceInto("dismissals").values({ finding, reason }));
}

export interface StoredFinding extends Finding {
  scene: number;
  /** Why it no longer counts, or null while it is open. */
  dismissed: string | null;
}

const findingsBetween = precompiled((first: number, last: number) =>
  q
    .selectFrom("findings")
    .leftJoin("dismissals", "dismissals.finding", "findings.id")
    .select(["scene", "body", "reason"])
    .where("scene", ">=", first)
    .where("scene", "<=", last)
    .orderBy("scene"),
);
const dismissal = precompiled((id: string) => q.selectFrom("dismissals").select("reason").where("finding", "=", id));

export function judgementView(db: Db) {
  return {
    /** Oldest first. */
    decisions: (scene: number): (Decision & Stamp)[] =>
      db.all(q.selectFrom("decisions").select("event").where("scene", "=", scene).orderBy("event")).map(({ event }) => {
        const { decision, seq, at } = eventAt(db, event, "decision.made");
        return { ...decision, seq, at };
      }),
    findings: (first: number, last: number): StoredFinding[] =>
      db
        .all(findingsBetween(first, last))
        .map(({ scene, body, reason }) => ({ scene, ...(JSON.parse(body) as Finding), dismissed: reason })),
    /** Whether a chapter's accepted scenes may reach the library. A scene that waits for approval is not in the head. */
    isApproved: (chapter: number): boolean => notesView(db).get(CHAPTER_APPROVALS, String(chapter))?.approved ?? true,
    /** The scenes of some chapters for which a writer was asked between two places in the log. */
    drafted(range: { since: number; until: number | null; from: number; through: number | null }): number[] {
      const calls = q
        .selectFrom("calls")
        .select("job")
        .where("id", ">", range.since)
        .where("id", "<=", range.until ?? Number.MAX_SAFE_INTEGER)
        .where("chapter", ">=", range.from)
        .where("chapter", "<=", range.through ?? Number.MAX_SAFE_INTEGER)
        .where("role", "in", ["drafter", "repair"])
        .where("job", "like", "scene-%");
      return [...new Set(db.all(calls).map(({ job }) => Number(job.split("-")[1])))].sort((a, b) => a - b);
    },
    isDismissed: (finding: string): boolean => db.get(dismissal(finding)) !== undefined,
    questions: (scene: number): Questions =>
      Object.fromEntries(
        db
          .all(q.selectFrom("questions").selectAll().where("scene", "=", scene))
          .map((row) => [row.question, row.answer]),
      ),
  };
}
