import * as z from "zod";
import { jobKind, Stuck } from "../../../engine/job-kind.ts";
import { parseReply } from "../../../models/json.ts";
import { wireSchema } from "../../../models/schema.ts";
import { task } from "../../../prompt/ask.ts";
import { instructions } from "../../../prompt/pack.ts";
import { gameWorldSchema } from "../../../story/game-world.ts";
import { withoutReasoning } from "../../../text/reasoning.ts";
import { examinerSchema, ledgerSchema } from "../../drafting/index.ts";

const INSTRUCTIONS = "This is a test of the connection to you. Reply with one JSON object and nothing else.";

const probeSchema = z.object({ status: z.enum(["ready"]) });

/** A service may take a small schema and refuse a large one, so the probe's is the largest that a book sends, and a field more. */
function largeSchema() {
  const sizeOf = (schema: z.ZodType) => JSON.stringify(wireSchema(schema)).length;
  const large: z.ZodObject[] = [
    examinerSchema({ game: true, extracts: true, summarises: true }),
    ledgerSchema(true),
    gameWorldSchema,
  ];
  return probeSchema.extend(large.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a)).shape);
}

const TASK =
  "Give status as ready, in the form that the schema gives. Leave every list empty, and every other text one word.";

/** The one structured call of `doctor --call`. It is never asked again, since a miss is what the doctor is looking for. */
export const probe = jobKind({
  name: "doctor",
  lane: "doctor",
  subject: () => "doctor",
  attended: true,
  version: 1,
  gather: () => null,
  async run(_, steps) {
    const { text, stop } = await steps.call("probe", {
      role: "doctor",
      system: [instructions(INSTRUCTIONS)],
      user: [task("doctor", TASK)],
      schema: wireSchema(largeSchema()),
      maxTokens: 1000,
    });
    // A weak model may ramble through the rest of the form. It has still been reached, and has followed the schema.
    if (stop === "length" && /\{\s*"status"\s*:\s*"ready"/.test(withoutReasoning(text))) return { changes: [] };
    if (stop === "length") throw new Stuck("The reply ran out of room. Raise thinking_tokens in serialist.toml.");
    const parsed = stop === "malformed" ? { problems: ["the service says so"] } : parseReply(text, probeSchema);
    if ("value" in parsed) return { changes: [] };
    throw new Stuck(
      `The reply did not fit its schema (${parsed.problems[0]}). Try another json_mode in serialist.toml.`,
    );
  },
});
