import { type Aside, asides } from "../../engine/aside.ts";
import type { Book } from "../../engine/feature.ts";
import { revival } from "../../engine/queue.ts";
import type { StoredFinding } from "../../store/judgements.ts";
import type { View } from "../../store/view.ts";
import type { Proposal } from "../../story/events.ts";
import type { Need } from "../../story/need.ts";
import { type Remedy, remedy } from "../../text/remedy.ts";
import { lastReleasedScene } from "../book/index.ts";
import { subjectOf } from "./basis.ts";
import { parkedJobs } from "./parked.ts";
import { takeHash } from "./proposals.ts";

function approval(whole: string): Remedy {
  const hash = whole.slice(0, 12);
  return remedy("approve", { hash }, `approve ${hash}`);
}

export const dismissal = (id: string): Remedy => remedy("dismiss", { id }, `dismiss ${id}`);

export function proposalNeed(view: View, proposal: Proposal & { hash: string }): Need & { remedies: [Remedy] } {
  return {
    kind: "proposal",
    noun: "proposal",
    identity: proposal.hash,
    message: `A proposal for ${subjectOf(view, proposal)} is waiting for you.${proposal.about.kind === "plan" ? " It is a plan, with no prose yet." : ""}`,
    remedies: [proposal.about.kind === "world" ? remedy("world accept") : approval(proposal.hash)],
  };
}

/** One with a later retry is listed, since a person can save it the wait. */
const parkedNeeds = (book: Book): Need[] =>
  parkedJobs(book)
    .filter(({ job }) => job.wait?.kind !== "short")
    .map(({ job, take }) => ({
      kind: "parked",
      noun: "parked job",
      identity: [job.key, job.revivals],
      message: job.wait?.reason ?? `${job.key} is parked.`,
      remedies: [revival(job.key), ...(take ? [approval(takeHash(take))] : [])],
    }));

const asideNeed = ({ key, at, lack, reason }: Aside): Need => ({
  kind: "aside",
  noun: "skipped step",
  identity: [key, at],
  message: `The book went on without ${lack}. ${reason}`,
  remedies: [revival(key)],
});

function findingNeed(book: Book, { id, scene, rule, message, source, quote }: StoredFinding): Need {
  const force = scene <= lastReleasedScene(book);
  const words = `rewrite --scene ${scene} --repair${force ? " --force" : ""}`;
  const repair = remedy("rewrite", { scene, repair: true, ...(force && { force }) }, words);
  return {
    kind: "finding",
    noun: "blocking finding",
    identity: id,
    message: `Scene ${scene} stands with a blocking finding. ${rule}: ${message}`,
    // Without a quote, nothing can show that a finding from outside has been mended.
    remedies: [dismissal(id), ...(source === "outside" && !quote ? [] : [repair])],
  };
}

export function reviewNeeds(book: Book): Need[] {
  const { view } = book;
  const accepted = view.manuscript.accepted();
  return [
    ...view.pending.proposals().map((proposal) => proposalNeed(view, proposal)),
    ...parkedNeeds(book),
    ...asides(book).map(asideNeed),
    ...view.judgements
      .blocking()
      .filter(({ scene }) => scene <= accepted)
      .map((found) => findingNeed(book, found)),
  ];
}
