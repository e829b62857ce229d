import type { Answers } from "./reading.ts";

export const DIRECTION_ANSWERS: Answers = {};
