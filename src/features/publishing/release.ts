import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import { remedy } from "../../text/remedy.ts";
import { type Forcing, obstacleTo } from "../book/index.ts";
import { type Strictness, type Unsound, unsoundIn } from "./unsound.ts";

/** Marks chapters as published, and says what still blocks in them. With `force`, an earlier chapter takes a release back. */
export function release(book: Book, through: number, { force, strict }: Forcing & Strictness = {}) {
  const { view } = book;
  let blocking: Unsound[] = [];
  act(book, () => {
    const [released, complete] = [view.book.field("released"), view.manuscript.completeChapters()];
    if (!Number.isInteger(through) || through < 0 || through > complete)
      throw new Fault(`Chapter ${through} is not finished: the book has ${complete} complete. Release one of those.`);
    if (through < released && !force)
      throw new Fault(`Chapters 1 to ${released} are already released. Add --force to take some of that back.`);
    for (const { number } of view.plan.chapters(released + 1, through)) {
      const { kind, scene } = obstacleTo(view, number) ?? {};
      if (kind === "approval")
        throw fault`Chapter ${number} is waiting for approval. ${remedy("awaiting", {}, "approve")} shows it.`;
      if (kind === "rewrite") {
        throw fault`Scene ${scene} is to be rewritten. Let a run finish it, or run ${remedy("cancel-rewrite", { scene }, `rewrite --scene ${scene} --cancel`)}.`;
      }
    }
    blocking = unsoundIn(view, released + 1, through, { strict });
    return through === released ? [] : [{ type: "book.released", through }];
  });
  return { released: through, blocking };
}
