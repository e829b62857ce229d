import type { Role } from "../role.ts";

export const DIRECTION_ROLES: Record<string, Role> = {};
