import * as z from "zod";
import { openSecrets } from "../../prompt/ledger.ts";
import type { View } from "../../store/view.ts";
import { type Definition, type Delta, defined, type Entity } from "../../story/ledger.ts";
import { optionalProse, prose } from "../../story/plan.ts";
import { givesAway } from "../../story/secrets.ts";
import { spare } from "../../story/spare.ts";
import { speech, worldSchema } from "../../story/world.ts";
import type { Flaw } from "../../text/flaw.ts";

/** What the world needs after a chapter: additions, and new words for the entries that the story has moved past. */
export const growthSchema = worldSchema.extend({
  changed: spare(
    "cheap",
    z.array(
      z.object({
        id: prose("A character or thing."),
        because: prose("What on the page calls for new words."),
        description: optionalProse("Its new description, whole."),
        speech,
        want: optionalProse("What they are now trying to get."),
        fear: optionalProse("What they now cannot bear."),
        contradiction: optionalProse("How the two now pull against each other."),
      }),
    ),
  ).default([]),
});

export type Changed = z.infer<typeof growthSchema>["changed"][number];

/** Whatever is left empty stands. */
function revised(entity: Entity, { description, speech, want, fear, contradiction }: Changed): Entity {
  const was = entity.profile;
  const profile = was && {
    ...was,
    want: want || was.want,
    fear: fear || was.fear,
    contradiction: contradiction || was.contradiction,
    ...(want && want !== was.want && { outgrown: was.want }),
  };
  return { ...entity, description: description || entity.description, ...(speech && { speech }), profile };
}

/** Adds to a growth's entries the definitions of those who have changed. An entry that it gives in full prevails. */
export function withChanged(
  view: View,
  before: number,
  delta: Delta,
  changed: Changed[],
): { delta: Delta; flaws: Flaw[] } {
  const secrets = changed.length > 0 ? [...openSecrets(view, before), ...defined(delta, "secret")] : [];
  const definitions: Definition[] = [...delta.definitions];
  const flaws: Flaw[] = [];
  for (const [i, each] of changed.entries()) {
    const flaw = (message: string) => flaws.push({ at: `changed.${i}`, message });
    const entity = view.ledger.resolve(each.id, before);
    const words = [each.description, each.speech, each.want, each.fear, each.contradiction].join("\n");
    const told = secrets.find((secret) => givesAway(words, secret));
    if (!entity) flaw(`"${each.id}" is not one of the ids shown.`);
    else if (told) flaw(`The new words for ${entity.name} give away ${told.id}. Keep the truth in the secret alone.`);
    else if (!definitions.some(({ kind, body }) => kind === "entity" && body.id === entity.id))
      definitions.push({ kind: "entity", body: revised(entity, each) });
  }
  return { delta: { ...delta, definitions }, flaws };
}
