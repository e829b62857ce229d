export { coverOf, coversOf } from "./catalogue.ts";
export { designOf, draw, drawCover } from "./design.ts";
export type { Size } from "./drawing/main.ts";
export { coverJob } from "./jobs/cover.ts";
export { type CoverRequest, chooseCover, deleteCover, MOST_VARIANTS, orderCovers } from "./order.ts";
export { type Art, type Cover, type CoverOrder, coverName } from "./records.ts";
