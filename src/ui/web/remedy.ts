import { html } from "hono/html";
import type { Remedy } from "../../text/remedy.ts";
import { button, switchForm } from "./forms.ts";
import type { Content } from "./page.ts";
import { plainly, settingLabel } from "./wording.ts";

type Offered = Pick<Remedy, "operation" | "args">;
type Args = NonNullable<Remedy["args"]>;

/** A page to go to, or with `sends` a form to send there. */
type Offer = [label: string, path: string, sends?: Args];

const on = (label: string, path: string, ...operations: string[]) =>
  Object.fromEntries(operations.map((name) => [name, (): Offer => [label, path]]));

/** By operation. Nothing else can be done through a remedy, whatever a message says. */
const OFFERS: Record<string, (args: Args) => Offer> = {
  ...on("Overview", "", "status", "jobs", "run", "tick", "extend", "resume", "write", "events"),
  ...on("Direct", "/direct", "directive", "directives", "feedback", "replan"),
  ...on("Inbox", "/review", "inbox", "awaiting", "approve", "show-proposal", "world accept", "findings", "exceptions"),
  ...on("History", "/history", "history"),
  ...on("Cast", "/cast", "characters", "state", "rename"),
  ...on("World", "/world", "world summary", "world edit", "architect"),
  ...on("Plans", "/plans", "plans"),
  ...on("Your words", "/source", "listing", "listing edit", "outline"),
  ...on("Contents", "/chapters", "chapter add", "scene delete"),
  ...on("Branches", "/branches", "branch list"),
  ...on("Habits", "/habits", "habits"),
  ...on("Publish", "/publish", "library"),
  ...on("Release", "/release", "release"),
  ...on("Backups", "/backups", "verify"),
  ...on("Model", "/model", "doctor"),
  ...on("Settings", "/settings", "config"),
  "config set": ({ key }) => [`Change “${settingLabel(String(key))}”`, `/settings#${key}`],
  "shelf-config set": () => ["Change the shelf's ceilings", "/../../#ceilings"],
  revive: ({ job }) => ["Try again", "/revive", { id: job }],
  dismiss: ({ id }) => ["Dismiss", "/dismiss", { id }],
  recheck: () => ["Check the rest", "/recheck", {}],
  rewrite: ({ scene, note = "", repair }) => [
    repair ? "Repair…" : "Rewrite…",
    `/scenes/${scene}/rewrite`,
    { note, repair: repair ? "yes" : "" },
  ],
  "cancel-rewrite": ({ scene }) => ["Withdraw the rewrite", `/scenes/${scene}/withdraw`, {}],
  "retire-directive": ({ id }) => ["Retire the directive", "/retire", { id }],
  "outline settle": ({ id, stands }) => [
    stands === "page" ? "The page stands" : "My words stand",
    "/settle",
    { id, stands },
  ],
  "outline lock": ({ id, decline }) => [
    decline ? "It is no prohibition" : "Lock it",
    "/lock",
    { id, decline: decline ? "yes" : "" },
  ],
  "batches abandon": ({ batch }) => ["Give up the batch", "/abandon", { batch }],
};

/** A link or a button for a remedy, if the console offers it. */
export function offer(base: string, { operation, args = {} }: Offered): Content {
  const [label, path, sends] = Object.hasOwn(OFFERS, operation) ? (OFFERS[operation]?.(args) ?? []) : [];
  if (!label) return undefined;
  if (!sends) return html`<a class="button" href="${base}${path}">${label}</a>`;
  return switchForm(
    base + path,
    button(label),
    Object.fromEntries(Object.entries(sends).map(([name, value]) => [name, String(value ?? "")])),
  );
}

/** Something that stands in the way, with what would end it. Outside a book there is no `base`. */
export function obstacle(tone: "wait" | "problem", message: string, remedies: Offered[], base?: string): Content {
  const offers = base === undefined ? [] : remedies.flatMap((each) => offer(base, each) ?? []);
  return html`<div class="${tone}" ${tone === "problem" && html`role="alert"`}><span dir="auto">${plainly(message)}</span>
    ${offers.length > 0 && html`<div class="row">${offers}</div>`}</div>`;
}
