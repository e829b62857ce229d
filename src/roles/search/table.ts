import type { Role } from "../role.ts";

export const SEARCH_ROLES: Record<string, Role> = {};
