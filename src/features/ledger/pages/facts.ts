import { html } from "hono/html";
import {
  bareField,
  button,
  checkField,
  choiceField,
  form,
  inlineForm,
  numberField,
  primary,
  row,
  textField,
} from "../../../ui/web/forms.ts";
import type { Content, Done, Visit } from "../../../ui/web/page.ts";
import { badge, folded, quoted, sceneLink, spaced } from "../../../ui/web/parts.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import { factWords } from "../../../ui/web/story.ts";
import * as operations from "../../operations.ts";
import type { EntityState } from "../state.ts";

const correction = (base: string, { id, value }: EntityState["claims"][number]) =>
  folded(
    html`<small>Correct</small>`,
    inlineForm(
      `${base}/facts/correct`,
      [
        html`<input name="value" value="${value}" aria-label="What is so" dir="auto" required>`,
        button("Correct it"),
        button("Retract it", `${base}/facts/retract`),
      ],
      { id },
    ),
  );

export const factNotes = ({ base, nameOf }: Visit, claims: EntityState["claims"], canCorrect: boolean): Content =>
  claims.map((claim) => {
    const { object, speaker, knownTo, witnesses, flashback, scene, quote } = claim;
    return html`<div class="note">
      ${scene > 0 && html`<small class="source">${sceneLink(base, scene)}</small>`}
      ${factWords({ ...claim, object: nameOf(object), speaker: speaker && nameOf(speaker) })} ${flashback && badge("flashback")}
      ${knownTo.length > 0 && badge(`known to ${[...new Set([...knownTo, ...witnesses])].map((id) => nameOf(id)).join(", ")}`, "warn")}
      ${quoted(quote)}${canCorrect && correction(base, claim)}
    </div>`;
  });

export function entityTools({ book, base }: Visit, { id, name }: EntityState): Content {
  const kinds = operations.predicates(book).map(({ id }): [string, string] => [id, spaced(id)]);
  const adding = [
    row(
      choiceField("Kind", "predicate", kinds, "detail"),
      textField("Of what, or whom", "object", { placeholder: "eyes, a sword, a friend" }),
      numberField("From after scene", "scene", { placeholder: "the last", least: 0 }),
    ),
    textField("What is so", "value", { required: true }),
    row(primary("Add the fact")),
  ];
  const renaming = [
    bareField("The new name", "to", true),
    checkField("In released chapters too", "released"),
    button("Rename…"),
  ];
  return [
    folded("Add a fact", form(`${base}/facts`, adding, { entity: id })),
    folded("Rename", inlineForm(`${base}/rename`, renaming, { from: name, entity: id })),
  ];
}

const FOLLOWED = "The next run rechecks the scenes that it touches.";

export async function addFact({ book, sent, options }: Visit): Promise<Done> {
  await operations.addFact(
    book,
    inputFor(operations.addFact, sent, "entity", "predicate", "object", "value", "scene"),
    options,
  );
  return { notice: `Added. ${FOLLOWED}` };
}

export async function correctFact({ book, sent, options }: Visit): Promise<Done> {
  await operations.correctFact(book, inputFor(operations.correctFact, sent, "id", "value"), options);
  return { notice: `Corrected. ${FOLLOWED}` };
}

export async function retractFact({ book, sent, options }: Visit): Promise<Done> {
  await operations.retractFact(book, inputFor(operations.retractFact, sent, "id"), options);
  return { notice: `Retracted. ${FOLLOWED}` };
}
