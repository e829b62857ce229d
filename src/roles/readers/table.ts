import type { Role } from "../role.ts";

export const READER_ROLES: Record<string, Role> = {};
