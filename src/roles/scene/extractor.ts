import * as z from "zod";
import { ENTITY_KINDS, READER_DISTANCES, STANCES } from "../../story/ledger.ts";
import { list, optionalProse, prose } from "../../story/plan.ts";

export const EXTRACTOR = `You keep the continuity ledger of a long serial. You read one scene and take down what a writer a hundred chapters from now must not contradict. You are shown the ledger as it stood when the scene began.

Record what this scene establishes or changes, and only that. Skip what the ledger already has, passing moods and scenery. A typical scene yields four to eight facts, each one thing in a dozen words at most: an exact number, an injury, a debt, something gained or lost, where each main character ends up. What a character merely claims, guesses or lies about is not a fact. Where the scene contradicts the ledger, record what the scene says.

Every entry rests on a quote: four to fifteen consecutive words copied exactly from the scene. Code looks for it, and an entry whose quote is not there is thrown away.

Refer to people and things by the ids shown. A person, place or singular object that has no id, and that may matter again, goes under entities; refer to it by that name. To change a fact, use the same predicate and object as the ledger does. When something stops being so, set ended. Use knownTo only for what is being kept from others; when someone new learns such a fact, record it again with everyone who now knows. Use flashback only for a state that held at an earlier time and may not now.

Events are the one or two deeds that later scenes will refer to. Give a cause or an effect only where the text states the link.

A promise is a question that the scene makes the reader expect the story to answer. Most scenes open none. Mark an open one paid only when its answer is on the page, and advanced when the scene brings it nearer.

Report a secret only if this scene touches it: how near the reader now is (far, near, or knows, meaning that it has been stated on the page), the object or gesture that showed it, and anyone whose stance changed. You know truths that the reader does not. Keep them out of the summary and the facts unless the scene itself states them.`;

const quote = prose("Exact words from the scene.");
const knownTo = list("Ids of the only characters who know; usually empty.");

export const extractionSchema = z.object({
  summary: prose("What happens and how it ends, in two to four plain sentences."),
  time: optionalProse("The story's day and hour at the scene's end, as far as it can be told."),
  entities: z.array(
    z.object({
      name: prose("Its name."),
      kind: z.enum(ENTITY_KINDS),
      aliases: list("Other proper names for it."),
      description: prose("One sentence."),
    }),
  ),
  facts: z.array(
    z.object({
      entity: prose("An id."),
      predicate: prose("A listed predicate."),
      object: optionalProse("For a predicate marked many: an id or a word or two."),
      value: prose("Short and exact. For a number, the new total."),
      change: optionalProse("For a number, the gain or loss that the scene states, such as -40."),
      ended: z.boolean(),
      flashback: z.boolean(),
      knownTo,
      quote,
    }),
  ),
  events: z.array(
    z.object({
      actor: prose("An id."),
      what: prose("What they did."),
      cause: optionalProse("Its stated cause."),
      effect: optionalProse("Its stated effect."),
      knownTo,
      quote,
    }),
  ),
  opened: z.array(
    z.object({
      question: prose("The promise, as the reader would ask it."),
      horizon: z.enum(["soon", "arc", "serial"]).describe("How long the reader expects to wait."),
      quote,
    }),
  ),
  promises: z.array(
    z.object({
      id: prose("An open promise."),
      move: z.enum(["advanced", "paid", "abandoned"]),
      how: prose("The answer or the reason, briefly."),
      quote,
    }),
  ),
  secrets: z.array(
    z.object({
      id: prose("A secret."),
      reader: z.enum(READER_DISTANCES),
      shown: optionalProse("The object or gesture."),
      stances: z.array(z.object({ character: prose("An id."), stance: z.enum(STANCES) })),
      quote,
    }),
  ),
  lines: z
    .array(z.object({ character: prose("An id."), quote }))
    .describe("For each main speaker, one line that is typical of how they talk."),
});

export type Extracted = z.infer<typeof extractionSchema>;
