import type { Role } from "../role.ts";
import { cover } from "./cover.ts";

export const PUBLISHING_ROLES: Record<string, Role> = { cover };
