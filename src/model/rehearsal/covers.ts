import type { Answers } from "./reading.ts";

export const COVER_ANSWERS: Answers = {};
