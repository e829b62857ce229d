import type { Role } from "../role.ts";
import { interpreter } from "./interpreter.ts";
import { learner } from "./learner.ts";
import { recheck } from "./recheck.ts";
import { reread } from "./reread.ts";
import { rewrite } from "./rewrite.ts";

export const DIRECTION_ROLES: Record<string, Role> = { interpreter, rewrite, reread, recheck, learner };
