import * as z from "zod";
import type { Steps } from "../../engine/job-kind.ts";
import { task, tryJson } from "../../prompt/ask.ts";
import { bullets, instructions, part } from "../../prompt/pack.ts";
import type { Finding } from "../../story/finding.ts";
import { prose } from "../../story/plan.ts";
import { redactor } from "../../story/secrets.ts";
import { spare } from "../../story/spare.ts";
import { applyPatches, numbered, patchFlaws, scopeOf } from "../../text/patch.ts";
import type { Drafting } from "./drafter.ts";
import { REPAIR_PROMPT } from "./prompts/repair.ts";

export const repairSchema = z.object({
  reason: prose("What you will do and why, in a sentence or two."),
  action: z.enum(["patch", "retake", "replan"]),
  patches: spare("dear", z.array(z.object({ paragraph: z.int(), text: z.string() }))),
});

export type Repair =
  { action: "patch"; text: string; reason: string } | { action: "retake" | "replan"; reason: string };

/** An auditor knows every secret, so what it says of one never reaches a writer in its own words. */
export function writersNote(finding: Finding, { writer }: Drafting): string {
  const clean = redactor(writer.hidden);
  const guarded = writer.hidden.length > 0 && (finding.rule === "knowledge" || finding.rule === "secrets");
  const message = guarded
    ? "This passage has someone know or say what they cannot yet. Take that out."
    : clean(finding.message) || "This conflicts with the record.";
  return `${finding.rule}: ${message}${finding.quote && ` At: "${finding.quote}"`}`;
}

/** A fault says what the text conflicts with, so a patch needs no account of the chapters before. */
const BACKGROUND = /^(?:summary|earlier-scenes|previous-chapter-ending)\b/;

/** Undefined if no reply could be used. */
export async function repair(
  steps: Steps,
  step: string,
  drafting: Drafting,
  text: string,
  findings: Finding[],
  mayReplan: boolean,
): Promise<Repair | undefined> {
  const { writer, prompt } = drafting;
  const scope = scopeOf(
    text,
    findings.map(({ span }) => span),
  );
  const user = [
    ...writer.user.filter(({ name }) => !BACKGROUND.test(name)),
    part("draft", numbered(text), "the text to mend"),
    part("faults", bullets(findings.map((each) => writersNote(each, drafting))), "the blocking findings"),
    task(
      "repair",
      `Mend the faults. You may patch these paragraphs: ${scope.join(", ")}. "replan" is ${mayReplan ? "offered" : "not offered"}.`,
    ),
  ];
  const request = {
    ...prompt,
    role: "repair",
    system: [instructions(REPAIR_PROMPT), ...writer.system],
    user,
    budget: prompt.budget + 3000,
  };
  const reply = await tryJson(steps, step, request, repairSchema, {
    flaws: ({ action, patches }) => (action === "patch" ? patchFlaws(patches, scope) : []),
    must: ({ action, patches }) =>
      action === "patch" && patches.length === 0 ? ["A patch needs at least one paragraph."] : [],
  });
  if (!reply) return undefined;
  const { action, reason, patches } = reply;
  if (action === "patch") return { action, reason, text: applyPatches(text, patches) };
  return { action: mayReplan ? action : "retake", reason };
}
