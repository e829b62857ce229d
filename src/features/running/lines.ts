import { inboxCounts } from "../../story/need.ts";
import { count, dollars, figure, spend } from "../../text/figures.ts";
import { THEN_RUN, table, waitLine } from "../../ui/terminal/lines.ts";
import type { Status } from "../book/index.ts";
import type * as shelves from "../shelf/operations.ts";

/** What the inbox holds that the waits have not said. */
function inboxLine({ inbox }: Pick<Status, "inbox">): string[] {
  if (inbox.every((each) => each.count === each.holdingWork)) return [];
  return [`In the inbox: ${inboxCounts(inbox)}. See: serialist inbox`];
}

export function shelfLines({ books, settings, today, backoffs }: ReturnType<typeof shelves.shelfStatus>): string[] {
  const rows = books.map((book) =>
    "fault" in book
      ? [book.file, "set aside"]
      : [
          book.file,
          book.standing,
          `${figure(book.scenes.accepted)} of ${figure(book.scenes.planned)}`,
          spend(book.usage.today),
          book.title,
        ],
  );
  const troubles = books.flatMap((book) =>
    ("fault" in book ? [book.fault] : [...book.waiting.map(waitLine), ...inboxLine(book)]).map(
      (line) => `${book.file}: ${line}`,
    ),
  );
  const of = (limit: number | null, format: (value: number) => string) =>
    limit === null ? "" : ` of ${format(limit)}`;
  return [
    ...(books.length > 0 ? table([["Book", "State", "Scenes", "Today", "Title"], ...rows]) : []),
    ...(troubles.length > 0 ? ["", ...troubles] : []),
    ...backoffs.map((backoff) => `Backing off from ${backoff.service}: ${waitLine(backoff)}`),
    ...(books.length > 0 ? [""] : []),
    `${count(books.length, "book")}. Today (UTC): ${[
      `${figure(today.calls)}${of(settings.maxCallsPerDay, figure)} calls`,
      `${figure(today.tokens)}${of(settings.maxTokensPerDay, figure)} tokens`,
      `${spend(today)}${of(settings.maxUsdPerDay, dollars)}`,
    ].join(", ")}`,
  ];
}

const callsIn = (batches: Status["batches"]): string => count(batches.flatMap(({ calls }) => calls).length, "call");

const heldIn = (batches: Status["batches"]): number => batches.reduce((sum, { heldUsd }) => sum + heldUsd, 0);

export function batchLines(batches: Status["batches"]): string[] {
  if (batches.length === 0) return ["No call waits on a batch."];
  const rows = batches.flatMap(({ id, state, service, since, calls }) =>
    calls.map(({ job, role, wanted }) => [
      id ?? state,
      service,
      since.slice(0, 16).replace("T", " "),
      role,
      wanted ? job : `${job} (no longer wanted)`,
    ]),
  );
  return table([["Batch", "Service", "Since (UTC)", "Role", "Job"], ...rows]);
}

export const abandonedLines = ({ abandoned }: { abandoned: Status["batches"] }): string[] =>
  abandoned.length === 0
    ? batchLines([])
    : [`Gave up ${callsIn(abandoned)}. Those that were sent stay counted as spent. ${THEN_RUN}`];

function heldLine({ batches }: Status): string[] {
  if (heldIn(batches) === 0) return [];
  return [`Of that, ${dollars(heldIn(batches))} is the worst case of ${callsIn(batches)} in batches.`];
}

function releaseLines({ releases }: Status): string[] {
  if (!releases) return [];
  const { next, backlog, days, heldBack } = releases;
  const lasts =
    backlog > 0
      ? `A backlog of ${count(backlog, "chapter")} lasts ${count(days, "day")}.`
      : "No chapter is ready for it.";
  return [`Next release: ${next.slice(0, 16).replace("T", " ")} UTC. ${lasts}`, ...(heldBack ? [heldBack] : [])];
}

export function statusLines(status: Status) {
  const { title, rehearsal, scenes, chapters, words, lastDay, usage, jobs, waiting } = status;
  const spent = ({ calls, inputTokens, outputTokens, ...cost }: Status["usage"]["today"]) =>
    `${count(calls, "call")}, ${count(inputTokens + outputTokens, "token")}, ${spend(cost)}`;
  const idle = jobs.queued + jobs.running + jobs.parked + waiting.length === 0;
  return [
    `${title}${rehearsal ? " (a rehearsal)" : ""}`,
    `${figure(scenes.accepted)} of ${count(scenes.planned, "scene")}, ${count(chapters.complete, "complete chapter")}, ${count(words, "word")}`,
    `Last 24 hours: ${count(lastDay.scenes, "scene")}, ${count(lastDay.words, "word")}`,
    ...releaseLines(status),
    ...waiting.map((wait) => `${wait.kind === "person" ? "Needs you" : "Waiting"}: ${waitLine(wait)}`),
    ...inboxLine(status),
    idle
      ? "Every planned scene is written. For more: serialist extend --arcs 1"
      : `Jobs: ${jobs.running} running, ${jobs.queued} queued, ${jobs.parked} parked`,
    `Today (UTC): ${spent(usage.today)}`,
    `In all: ${spent(usage)}${usage.unknownCalls > 0 ? `, counting ${count(usage.unknownCalls, "call")} lost in flight` : ""}`,
    ...heldLine(status),
  ];
}
