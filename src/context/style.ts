import type { View } from "../store/view.ts";
import type { Contract } from "../story/plan.ts";
import type { Part } from "./pack.ts";

/** The tells that are live for this book and scene type, and any cadence aims, for the drafter alone. */
export const styleParts = (_view: View, _scene: number, _contract: Contract): Part[] => [];
