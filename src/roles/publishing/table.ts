import type { Role } from "../role.ts";

export const PUBLISHING_ROLES: Record<string, Role> = {};
