import { scenesReached } from "../context/steering.ts";
import type { Book } from "../store/open.ts";

/** The scenes that were drafted while one directive was in the plan. */
export const reachOf = ({ db, view }: Book, id: string): number[] => db.read(() => scenesReached(view, id));
