import type { Role } from "../role.ts";

export const SERVICE_ROLES: Record<string, Role> = {};
