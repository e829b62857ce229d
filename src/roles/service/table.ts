import type { Role } from "../role.ts";
import { probe } from "./probe.ts";

export const SERVICE_ROLES: Record<string, Role> = { doctor: probe };
