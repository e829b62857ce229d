export { impactBasis } from "./impact.ts";
export { rechecking } from "./jobs/sweep.ts";
export { edit, rewrite } from "./rewrites.ts";
export { addChapter, addChapters } from "./structure/chapters.ts";
export { type ChapterSlot, contentsOf, scenesOf } from "./structure/contents.ts";
export { type Rearranged, restructure, restructureImpact } from "./structure/restructure.ts";
export { structural } from "./structure/structural.ts";
