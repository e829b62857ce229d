import { heldInFlight } from "../jobs/budget.ts";
import type { Book } from "../store/open.ts";

/** The dollars in a book's usage that calls in flight hold. */
export const heldUsd = ({ db }: Book): number => heldInFlight(db).microUsd / 1e6;
