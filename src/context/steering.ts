import type { View } from "../store/view.ts";
import type { Part } from "./pack.ts";

/** What the director and the planner must know of the operator's notes on a range of chapters. */
export const steeringParts = (_view: View, _first: number, _last: number): Part[] => [];
