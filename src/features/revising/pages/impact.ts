import type { Book } from "../../../engine/feature.ts";
import type { Operation } from "../../../engine/operation.ts";
import type { Content, Done, Page, Visit } from "../../../ui/web/page.ts";
import { impactSummary, inTwoSteps, type TwoSteps } from "../../../ui/web/preview.ts";
import * as operations from "../../operations.ts";
import type { Impact } from "../impact.ts";

interface Change<Input, Result> extends Pick<TwoSteps<Impact>, "what" | "act" | "back"> {
  operation: Operation<Book, Input & { force?: boolean }, Promise<Result>, Impact>;
  input: Input & TwoSteps<Impact>["hidden"];
  /** What the preview's own fields send again. */
  typed?: (keyof Input)[];
  detail?: Content;
  done(result: Result): string | Done;
}

const MOST_SCENES_IN_PROCESS = 200;

/** A change to written text: what it touches is shown first, and it is made only if that still holds. */
export function withImpact<Input, Result>(visit: Visit, change: Change<Input, Result>): Promise<Page | Done> {
  const { book, options } = visit;
  const { input, typed = [], detail, done } = change;
  // In a long book, finding what a change touches takes seconds.
  const isLong = operations.extent(book).scene > MOST_SCENES_IN_PROCESS;
  const operation = isLong ? visit.apart(change.operation) : change.operation;
  return inTwoSteps(visit, {
    ...change,
    hidden: Object.fromEntries(Object.entries(input).filter(([name]) => !typed.includes(name as keyof Input))),
    preview: (forcing) => operation.preview(book, { ...input, ...forcing }, options),
    summary: (impact) => impactSummary(impact, operations.extent(book).releasedScene),
    detail: () => detail,
    make: async (forcing) => done(await operation(book, { ...input, ...forcing }, options)),
  });
}
