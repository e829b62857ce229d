import type { Answers } from "./reading.ts";

export const PASS_ANSWERS: Answers = {};
