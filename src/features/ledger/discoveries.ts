import type { Steps } from "../../engine/job-kind.ts";
import { knownAt } from "../../prompt/ledger.ts";
import { salvage } from "../../prompt/salvage.ts";
import type { View } from "../../store/view.ts";
import type { Change } from "../../story/events.ts";
import { NO_CHAPTER, type SceneId } from "../../story/identity.ts";
import { RESERVED } from "../../story/ledger.ts";
import { compileWorld } from "../../story/world.ts";
import { growthSchema, withChanged } from "./changes.ts";

/** What an author's own pages show of their world, beyond each scene's facts. */
export const discoveriesSchema = growthSchema.pick({ characters: true, rules: true, secrets: true, changed: true });

function soundIn(view: View, scene: number, reply: string) {
  const compile = ({ changed, ...found }: ReturnType<typeof discoveriesSchema.parse>) => {
    const added = compileWorld({ ...found, things: [], predicates: [], facts: [] }, knownAt(view, scene + 1));
    // A secret that was found on the page is kept from characters, and not from the reader.
    const claims = added.delta.claims.map((each) =>
      each.predicate === RESERVED.reader ? { ...each, value: "knows" } : each,
    );
    const { delta, flaws } = withChanged(view, scene + 1, { ...added.delta, claims }, changed);
    return { delta, flaws: [...added.flaws, ...flaws] };
  };
  const sound = salvage(reply, discoveriesSchema, (each) => compile(each).flaws);
  if ("value" in sound) return { delta: compile(sound.value).delta, losses: sound.losses };
  return { losses: sound.problems.map((reason) => ({ at: "", entry: "", reason })) };
}

/** What is sound in such a reply, to hold from after a scene. The rest is not asked for again: later pages will show it, if it matters. */
export function discovered(steps: Steps, { id, number }: { id: SceneId; number: number }, reply: string): Change[] {
  const { delta, losses } = steps.look("discoveries", (view) => soundIn(view, number, reply));
  steps.dropped("discoveries", losses);
  return delta?.definitions.length ? [{ type: "world.accepted", chapter: NO_CHAPTER, scene: id, delta }] : [];
}
