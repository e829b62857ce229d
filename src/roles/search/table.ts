import type { Role } from "../role.ts";
import { embedding, queryEmbedding } from "./embedding.ts";

export const SEARCH_ROLES: Record<string, Role> = { embedding, "query-embedding": queryEmbedding };
