// `npm start`: `serialist write`, which rehearses into rehearsal.db unless a model is named.
import { parseArgs } from "node:util";

const given = process.argv.slice(2);
const { values } = parseArgs({
  args: given,
  strict: false,
  options: { model: { type: "string" }, database: { type: "string" } },
});
const model = values.model ?? process.env.SERIALIST_MODEL ?? "rehearsal";
const named = values.database ?? process.env.SERIALIST_DATABASE;
const defaults = model === "rehearsal" ? ["--model", model, "--database", named ?? "rehearsal.db"] : [];

process.argv.splice(2, Infinity, "write", ...defaults, ...given);
await import("../dist/cli.js");
