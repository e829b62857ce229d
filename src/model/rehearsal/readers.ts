import type { Answers } from "./reading.ts";

export const READER_ANSWERS: Answers = {};
