import { architect, growth } from "./architect.ts";
import { DIRECTION_ROLES } from "./direction/table.ts";
import { director } from "./director.ts";
import { intake } from "./intake.ts";
import { listing } from "./listing.ts";
import { planner } from "./planner.ts";
import { PUBLISHING_ROLES } from "./publishing/table.ts";
import { READER_ROLES } from "./readers/table.ts";
import type { Role } from "./role.ts";
import { scene } from "./scene/take.ts";
import { SEARCH_ROLES } from "./search/table.ts";
import { SERVICE_ROLES } from "./service/table.ts";
import { summary } from "./summary.ts";

/** Every kind of job, by the name that the scheduler or an errand gives it. */
export const ROLES: Record<string, Role> = {
  listing,
  architect,
  growth,
  director,
  planner,
  scene,
  summary,
  intake,
  ...SEARCH_ROLES,
  ...DIRECTION_ROLES,
  ...READER_ROLES,
  ...PUBLISHING_ROLES,
  ...SERVICE_ROLES,
};
