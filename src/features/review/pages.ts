import { html } from "hono/html";
import { StalePreview } from "../../engine/confirmation.ts";
import type { InboxEntry } from "../../engine/inbox.ts";
import { text } from "../../engine/input.ts";
import { bareField, button, inlineForm, link } from "../../ui/web/forms.ts";
import type { Done, Html, Page, Visit } from "../../ui/web/page.ts";
import { badge, heading, nothing, pager, sceneLink, section, stretchOf } from "../../ui/web/parts.ts";
import { offer } from "../../ui/web/remedy.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor, read, startSent } from "../../ui/web/sent.ts";
import { findingNote } from "../../ui/web/story.ts";
import { plainly } from "../../ui/web/wording.ts";
import * as operations from "../operations.ts";
import { proposalCard, REFUSAL } from "./pages/proposal.ts";

const FINDINGS_LISTED = 25;
const SHOWN = { proposals: 10, entries: 25 };
/** The kinds in the inbox that have a section of their own. */
const SHOWN_IN_FULL = ["proposal", "finding"];

const entryCard = (base: string, { id, kind, noun, message, remedies, holdsWork }: InboxEntry): Html =>
  html`<article class="card stack"><div>${badge(noun, "warn")} ${holdsWork && badge("the book waits for this", "bad")}</div>
    <div dir="auto">${plainly(message)}</div>
    <div class="row">${remedies.filter(({ operation }) => !/^(?:inbox|approve|resolve)$/.test(operation)).map((each) => offer(base, each))}
      ${kind !== "wait" && !holdsWork && inlineForm(`${base}/resolve`, [bareField("Why it can stay so", "note", true), button("Leave it")], { id })}</div>
  </article>`;

const behind = (hidden: number) => hidden > 0 && html`<p class="about">${hidden} more wait behind these.</p>`;

async function inboxPage(visit: Visit): Promise<Page> {
  const { book, base, sent } = visit;
  const proposals = operations.awaiting(book).waiting;
  const entries = operations.inbox(book).filter((entry) => !SHOWN_IN_FULL.includes(entry.kind));
  const cards = await Promise.all(proposals.slice(0, SHOWN.proposals).map(({ hash }) => proposalCard(visit, hash)));
  // The list opens at its end, where the blocking ones are.
  const open = operations
    .findings(book)
    .sort((a, b) => Number(a.severity === "blocking") - Number(b.severity === "blocking") || a.scene - b.scene);
  const shown = stretchOf(open.length, FINDINGS_LISTED, startSent(sent));
  const findingRows = open
    .slice(shown.first - 1, shown.last)
    .reverse()
    .map((finding) => findingNote(finding, base, sceneLink(base, finding.scene)));
  return {
    title: "Inbox",
    body: html`${heading("Inbox", "What waits for your word. A decision holds only for exactly what is shown here.")}
      ${proposals.length + entries.length === 0 && nothing("Nothing is waiting for you.")}
      <div class="cards">${entries.slice(0, SHOWN.entries).map((entry) => entryCard(base, entry))}${cards}</div>
      ${behind(Math.max(0, proposals.length - SHOWN.proposals) + Math.max(0, entries.length - SHOWN.entries))}
      ${section("Open findings", open.length === 0 ? nothing("None.") : findingRows, pager("Findings", shown))}`,
  };
}

async function branchInbox(visit: Visit): Promise<Page> {
  const waiting = operations.awaiting(visit.book).waiting.slice(0, SHOWN.proposals);
  const cards = await Promise.all(waiting.map(({ hash }) => proposalCard(visit, hash)));
  const back = link("Back to the branch", `${visit.base}/branches/${encodeURIComponent(String(visit.sent.branch))}`);
  return {
    title: "Inbox",
    body: html`${heading("The branch's inbox", undefined, back)}
      ${cards.length === 0 ? nothing("Nothing is waiting for you.") : html`<div class="cards">${cards}</div>`}`,
  };
}

/** A branch has proposals of its own. A decision on one leads back to them. */
const onItsLine =
  (decide: (visit: Visit) => Promise<Done>) =>
  async (visit: Visit): Promise<Done> => {
    const { branch } = read(visit.sent, { branch: text("the branch").optional() });
    return branch
      ? { ...(await decide(visit.onBranch(branch))), at: `/review/${encodeURIComponent(branch)}` }
      : decide(visit);
  };

const reviewed = (notice: string) => ({ at: "/review", notice });

async function approve({ book, sent, options }: Visit): Promise<Done> {
  const without = Object.keys(sent).flatMap((name) => (name.startsWith(REFUSAL) ? name.slice(REFUSAL.length) : []));
  const input = inputFor(operations.approve, sent, "hash", "note", "proseOnly");
  const { shown: confirm } = read(sent, { shown: text("what the page showed").optional() });
  try {
    await operations.approve(book, { ...input, without }, { ...options, confirm });
  } catch (error) {
    if (!(error instanceof StalePreview)) throw error;
    return {
      ...reviewed("Nothing was approved, since it has changed since you saw it. This is how it stands now."),
      keepsForm: true,
    };
  }
  return reviewed("Approved.");
}

async function reject({ book, sent, options }: Visit): Promise<Done> {
  await operations.reject(book, inputFor(operations.reject, sent, "hash", "note"), options);
  return reviewed("Rejected. The next run does it again.");
}

async function defer({ book, sent, options }: Visit): Promise<Done> {
  await operations.defer(book, inputFor(operations.defer, sent, "hash", "note"), options);
  return { ...reviewed("Put off. It goes on waiting."), keepsForm: true };
}

async function revive({ book, sent, options }: Visit): Promise<Done> {
  await operations.revive(book, inputFor(operations.revive, { job: sent.id }, "job"), options);
  return reviewed("It will be tried again.");
}

async function resolve({ book, sent, options }: Visit): Promise<Done> {
  await operations.resolve(book, inputFor(operations.resolve, sent, "id", "note"), options);
  return reviewed("Left as it is.");
}

async function dismiss({ book, sent, options }: Visit): Promise<Done> {
  await operations.dismiss(book, inputFor(operations.dismiss, sent, "id", "reason"), options);
  return { notice: "Dismissed." };
}

export const pages = bookRoutes()
  .get("/review", page(inboxPage))
  .get(
    "/review/:branch",
    page((visit) => branchInbox(visit.onBranch(String(visit.sent.branch)))),
  )
  .post("/resolve", ...action(resolve))
  .post("/approve", ...action(onItsLine(approve)))
  .post("/reject", ...action(onItsLine(reject)))
  .post("/defer", ...action(onItsLine(defer)))
  .post("/revive", ...action(revive))
  .post("/dismiss", ...action(dismiss));
