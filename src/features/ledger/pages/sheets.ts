import { html } from "hono/html";
import { text } from "../../../engine/input.ts";
import { count } from "../../../text/figures.ts";
import { choiceField, link, textField } from "../../../ui/web/forms.ts";
import type { Content, Html, Page, Visit } from "../../../ui/web/page.ts";
import {
  badge,
  bullets,
  folded,
  heading,
  nothing,
  pager,
  quoted,
  section,
  stretchOf,
  table,
  terms,
} from "../../../ui/web/parts.ts";
import { read, startSent } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";
import type { SecretRow } from "../threads.ts";
import { entityTools, factNotes } from "./facts.ts";
import { sceneShown, slid } from "./slider.ts";

const SHEETS = 8;
const RULES = 200;
/** On a sheet among others, and on one that has the page to itself. */
const OF_A_KIND = { listed: 3, alone: 12 };
const DEEDS = 100;

type Roll = ReturnType<typeof operations.roll>;

function queryOf(visit: Visit) {
  const { pov, name } = read(visit.sent, { pov: text("whose view").optional(), name: text("only this").optional() });
  return { scene: sceneShown(visit), pov, name };
}

const queryText = ({ scene, pov = "", name = "" }: ReturnType<typeof queryOf>) =>
  new URLSearchParams({ scene: String(scene), pov, name }).toString();

function filters(visit: Visit): Content {
  const { pov, name } = queryOf(visit);
  const viewpoints = operations.people(visit.book).map(({ id, name }): [string, string] => [id, name]);
  return [
    choiceField("As known to", "pov", [["", "The author"], ...viewpoints], pov),
    textField("Only", "name", { value: name, placeholder: "A name" }),
  ];
}

/** A viewpoint sees the secrets that it holds, its own and others'. */
function secretsOn(id: string, pov: string | undefined, secrets: SecretRow[]): Content {
  const holds = (who: string, { stances }: SecretRow) => ["knows", "conceals"].includes(stances[who] ?? "");
  const seen = secrets.filter((each) =>
    pov ? holds(pov, each) && (pov === id || each.about.includes(id)) : holds(id, each),
  );
  return (
    seen.length > 0 &&
    folded(`${count(seen.length, "secret")} known`, bullets(seen.map(({ truth }) => truth)), pov === id)
  );
}

function sheet(visit: Visit, entity: Roll["entities"][number], isInFull: boolean, secrets: SecretRow[]): Html {
  const { id, name, kind, aliases, description, speech, profile, claims, events, history, stage } = entity;
  const query = queryOf(visit);
  const own = `?${queryText({ ...query, name })}`;
  const fold = (title: string, some: typeof claims, more?: Content) =>
    some.length > 0 && folded(title, html`<div>${factNotes(visit, some, isInFull)}${more}</div>`);
  // The latest few of each predicate, so that a long inventory cannot crowd out where someone is.
  const rest = claims.filter(
    ({ predicate }, i) => claims[i - OF_A_KIND[isInFull ? "alone" : "listed"]]?.predicate === predicate,
  );
  const earlier =
    events[DEEDS] && link("Earlier deeds", `?${queryText({ ...query, name, scene: events[DEEDS].scene + 1 })}`);
  return html`<article class="card">
    <h2><a class="title" href="${own}" dir="auto">${name}</a> ${badge(kind)}</h2>
    <p class="about" dir="auto">${description}</p>
    ${terms([
      ["also called", aliases.join(", ")],
      ["wants", profile?.want],
      ["fears", profile?.fear],
      ["contradiction", profile?.contradiction],
      ["speech", speech],
      ["voice", bullets(profile?.voice.lines.map(quoted) ?? [])],
      ["stage", stage?.stage],
    ])}
    ${secretsOn(id, query.pov, secrets)}
    ${factNotes(
      visit,
      claims.filter((claim) => !rest.includes(claim)),
      isInFull,
    )}
    ${
      isInFull
        ? [
            fold(count(rest.length, "more fact"), rest),
            fold("What they did", events.slice(0, DEEDS), earlier),
            fold("No longer so", history),
            entityTools(visit, entity),
          ]
        : [
            fold("What they did lately", events),
            html`<p><a href="${own}">All about ${name}, with corrections and renaming</a></p>`,
          ]
    }
  </article>`;
}

function sheets(visit: Visit, people: boolean): Content {
  const query = queryOf(visit);
  const from = startSent(visit.sent) ?? 1;
  const { total, isInFull, time, entities } = operations.roll(visit.book, { ...query, people, from, limit: SHEETS });
  if (total === 0)
    return nothing(query.name ? "Nobody and nothing here has such a name." : "The ledger has nothing here yet.");
  const secrets = operations.secrets(visit.book, { scene: query.scene });
  return html`${!people && terms([["story time", time]])}
    <div class="columns">${entities.map((each) => sheet(visit, each, isInFull, secrets))}</div>
    ${pager(people ? "People" : "Places and things", stretchOf(total, SHEETS, from), queryText(query))}`;
}

export const castPage = (visit: Visit): Page => ({
  title: "Cast",
  body: html`${heading("Cast", "Each character as the ledger has them, with the words that say so.")}
    ${slid(visit, sheets(visit, true), filters(visit))}`,
});

export function worldPage(visit: Visit): Page {
  const rules = operations
    .rules(visit.book, { scene: sceneShown(visit), limit: RULES })
    .map(({ text, cost }) => [text, cost]);
  return {
    title: "World",
    body: html`${heading("World", "Places, things and rules, as they stand at any scene.")}
      ${slid(visit, [sheets(visit, false), section("Rules", table(["Rule", "Its cost"], rules))], filters(visit))}`,
  };
}
