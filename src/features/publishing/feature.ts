import type { Feature } from "../../engine/feature.ts";
import { publishChanges, publishWhole } from "./library/follow.ts";
import { beginSchedule, releaseOnTime } from "./schedule.ts";

export const publishing: Feature = {
  follow: beginSchedule,
  timed: releaseOnTime,
  afterChanges: publishChanges,
  atRest: publishWhole,
};
