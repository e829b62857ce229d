import type { Answers } from "./reading.ts";

export const TELLS_ANSWERS: Answers = {};
