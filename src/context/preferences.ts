import type { View } from "../store/view.ts";
import type { Contract } from "../story/plan.ts";
import type { Part } from "./pack.ts";

/** The active preferences, for the planner to choose from: a `preferences` part of "- id: text" lines. */
export const preferenceMenu = (_view: View): Part[] => [];

/** The ones that a contract chose, for its drafter. */
export const preferenceParts = (_view: View, _contract: Contract): Part[] => [];
