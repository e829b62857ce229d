import type { Role } from "../role.ts";
import { comparison } from "./comparison.ts";
import { editor } from "./editor.ts";
import { endings } from "./endings.ts";
import { reading } from "./reader.ts";

export const READER_ROLES: Record<string, Role> = { reading, editor, comparison, endings };
