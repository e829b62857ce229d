import { bookPart, briefParts, lockParts, locksFor } from "../context/book.ts";
import { knownAt, predicatesAt, predicatesPart, rulesParts } from "../context/ledger.ts";
import { cached, fields, instructions, type Part, type Prompt, part, partIf } from "../context/pack.ts";
import { arcParts, seriesParts } from "../context/plan.ts";
import { worldParts } from "../context/world.ts";
import { digestOf } from "../prose/digest.ts";
import type { View } from "../store/view.ts";
import type { Job, Take } from "../story/job.ts";
import { leanings, WORN_NAMES } from "../story/variety.ts";
import { compileWorld, type World, worldSchema } from "../story/world.ts";
import { askJson, task } from "./ask.ts";
import { defineRole, type Outcome, type Steps } from "./role.ts";

const CRAFT = `A main character has a want that they can act on this week, a fear, and a contradiction: getting the one means risking the other. Give each a way of talking that could be told from the rest with the names removed. Their sample lines are ordinary things said to someone about something, not mottoes. Give the opposition a case that a decent person could hold. Let people differ in age, class and temper, and start their names with different letters.

A rule says how something works and what it costs, exactly enough that a reader could foresee a clever use of it. Keep the engine of the genre: a progression story needs numbers that rise, a mystery a true solution, a romance a real obstacle.

A secret is something that a named character knows and that would change a relationship if it came out. It comes out all at once, so give each one truth: where the story should find out how before who, and who before why, those are three secrets. Its truth is written in the secret and nowhere else. Descriptions, wants, fears, rules and facts go to a writer who must not know it, so they must read innocently. Its surface is a thing that can be seen in a scene, and misread.

Facts are the exact details that a later chapter could get wrong: ages, kinship, looks, debts, what someone carries. The common predicates are listed. Add one only for what this genre must count or track, such as a level or a purse.`;

const SEED = `You are the architect of a long serial. You build the world that a writer will work in for hundreds of chapters, so build things that make scenes: people who need something from each other, rules that force choices, places where they must meet. Leave out history and scenery that no scene would touch.

Keep everything that the brief, the blurb and the author's bible establish, names included. If there is a manuscript, the world is already its author's: record only what the pages support as it stands when they open, and invent no secret.

${CRAFT}

Begin small, since the world grows after every chapter: three to five main characters, a few minor ones, four to eight places and things, three to six rules, four to seven secrets, and about twenty facts.`;

const GROW = `You are the architect of a long serial, and a chapter has just been finished. Bring the world up to date, and make ready what the next chapters need.

Fold in what the prose invented and the story will use again: a rule that it implied, a minor character who came alive and should now be a main one. Then look at the chapters to come, and add any person, place or rule that they need and the world lacks. To revise an entry, give it again under the same name. Contradict nothing on the page, and repeat nothing that is already recorded: the facts of each scene are taken down by someone else.

Most chapters need little. Empty lists are a good answer. Add a secret only when fewer than four are open.

${CRAFT}`;

function varietyParts(view: View, names: string[]): Part[] {
  const body = fields({
    "Where the culture allows, begin new names with": leanings(view.book.field("seed")).initials.join(", "),
    "Names to avoid, unless the author gave them": [...WORN_NAMES, ...names].join(", "),
  });
  return [part("variety", body, "variety between books", 5)];
}

const takeLine = ({ number, note }: Take) => (number > 1 ? `\nThis is proposal ${number}. ${note}` : "");

interface Input {
  prompt: Prompt;
  chapter: number;
  /** The proposal holds from after this scene. */
  scene: number;
}

async function propose({ prompt, chapter, scene }: Input, steps: Steps): Promise<Outcome> {
  const compile = (world: World) =>
    steps.look(`check ${digestOf(world)}`, (view) => compileWorld(world, knownAt(view, scene + 1)));
  const world = await askJson(steps, prompt.role, prompt, worldSchema, {
    must: (proposed) => [
      ...compile(proposed).problems,
      ...(chapter === 0 && !proposed.characters.some(({ main }) => main) ? ["The world needs a main character."] : []),
    ],
  });
  return { changes: [{ type: "world.accepted", chapter, scene, delta: compile(world).delta }] };
}

export const architect = defineRole({
  version: 1,
  gather(view, { args }: Job<{ take: Take }>, neighbours): Input {
    const pages = view.manuscript
      .scenes(1, 8)
      .map(({ number, text }) => part(`manuscript scene ${number}`, text, "the author's pages", number));
    const user = [
      bookPart(view),
      ...briefParts(view),
      ...pages,
      predicatesPart(predicatesAt(view, 1)),
      ...(pages.length > 0 ? [] : varietyParts(view, neighbours().names)),
      task("architect", `Propose the world.${takeLine(args.take)}`),
    ];
    const system = [instructions(SEED), ...lockParts(locksFor(view, "planner", 1))];
    return { prompt: { role: "architect", system, user, maxTokens: 10_000, budget: 40_000 }, chapter: 0, scene: 0 };
  },
  run: propose,
});

export const growth = defineRole({
  version: 1,
  gather(view, { args }: Job<{ chapter: number; take: Take }>): Input {
    const scene = view.manuscript.accepted();
    const finished = view.plan.chapter(args.chapter);
    const arc = view.plan.arcFrom(scene + 1);
    const coming = arc?.outline?.chapters.slice(args.chapter - arc.firstChapter + 1).slice(0, 2) ?? [];
    const text = view.manuscript
      .scenes(finished?.firstScene ?? 1, finished?.lastScene ?? 0)
      .map((each) => each.text)
      .join("\n\n");
    const system = [
      instructions(GROW),
      bookPart(view),
      ...briefParts(view),
      predicatesPart(predicatesAt(view, scene + 1)),
      ...rulesParts(view, scene + 1),
    ];
    const user = [
      ...seriesParts(view),
      ...arcParts(arc),
      ...worldParts(view, scene + 1, args.chapter, coming.map(({ events }) => events).join("\n")),
      ...partIf(`chapter ${args.chapter}`, text, "the chapter just finished", "core"),
      ...varietyParts(view, []),
      task("growth", `Chapter ${args.chapter} is finished. Propose what the world now needs.${takeLine(args.take)}`),
    ];
    const locks = lockParts(locksFor(view, "planner", args.chapter + 1));
    return {
      prompt: { role: "growth", system: cached([...system, ...locks]), user, maxTokens: 5000, budget: 18_000 },
      chapter: args.chapter,
      scene,
    };
  },
  run: propose,
});
