export { approvedAsPlan, approvedAsScene, approvedAsWorld, awaitingAuthor, worldProposed } from "./approval.ts";
export { runAttended } from "./attended-run.ts";
export { obstacleTo, releasesOf } from "./backlog.ts";
export { batchesOf } from "./batches.ts";
export { workOf } from "./call-sizes.ts";
export {
  type ChapterScene,
  type ChapterText,
  chapterText,
  headingOf,
  isReady,
  lastWritten,
  readyThrough,
} from "./chapters.ts";
export { comingArc, comingChapter, withoutComingContracts } from "./coming.ts";
export { beginning, createBook, givenText, type Start, startOrResume } from "./create.ts";
export {
  type Edition,
  editionOf,
  identifier,
  range,
  type Source,
  type Volume,
  volumeAt,
  volumeOf,
  volumesThrough,
} from "./edition.ts";
export { ceilingsFor, type Forecast, forecast, RECENT_CALLS, type Work } from "./forecast.ts";
export {
  byId,
  type Forcing,
  guardReleased,
  lastReleasedScene,
  remark,
  requireScene,
  SHORTEST_ID,
  writtenScene,
} from "./guards.ts";
export { listingJob } from "./jobs/listing.ts";
export { directionOf } from "./language-tag.ts";
export { plannedScenes, resume } from "./length.ts";
export { listingMarkdown, saveListing } from "./listing-files.ts";
export { type Measurement, measure, measuring, modelFor, order, priced } from "./measurement.ts";
export { priceOfReading, readingWork } from "./reading-cost.ts";
export { relaid } from "./resize.ts";
export { describeRevision, nameOfChange, requireRevision, revisions, textBeforeEdit } from "./revisions.ts";
export { checkSettings, refusal } from "./settings.ts";
export { arcAfter, cutAt, endOfBook, lastLaidOut, outlinedWords, wordsFor } from "./sizes.ts";
export { startInput, startOf } from "./start-input.ts";
export { type Status, standing, status } from "./status.ts";
export { fromFile, toFile } from "./toml-file.ts";
