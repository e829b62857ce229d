export type { Candidate } from "./drafter.ts";
export { type Examining, examine, gatherExamining } from "./examine.ts";
export { gateFindings } from "./gating.ts";
export { freshTake, gatherTakeUnder, sceneJob, settle, type TakeInput } from "./jobs/scene.ts";
export { compose } from "./passes.ts";
export { EXAMINER_LEDGER_PROMPT } from "./prompts/sitting.ts";
export { repair } from "./repair.ts";
export { examinerSchema, ledgerSchema } from "./sitting/examine.ts";
export { sharedCalls } from "./sitting/footing.ts";
