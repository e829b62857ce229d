import * as z from "zod";
import { fields, instructions, part, partIf } from "../../context/pack.ts";
import type { ArtRequest } from "../../model/images.ts";
import { clip } from "../../prose/words.ts";
import { titleOf } from "../../story/book.ts";
import { type Cover, type CoverOrder, keepCover, pictures, useCover } from "../../story/cover.ts";
import { prose } from "../../story/plan.ts";
import { askJson, task } from "../ask.ts";
import { defineRole, Stuck } from "../role.ts";

const INSTRUCTIONS = `You are the art director for the cover of a web serial. You write the brief that an image model will paint from, and it will see nothing but your brief.

A reader meets this cover at the size of a thumb, among forty others. Give it one subject with a strong outline, taken from what is particular to this book, and let medium and colour say the genre. Name the subject, what it is doing, the setting, the light, three or four colours and the medium. Describe what can be seen: the painter knows no character by name. Give away no twist, and name no living artist and no existing book, film or game.

The title and the author's name are set afterwards, by us. So ask for nothing that carries writing, such as a sign, a page or a screen, and do not mention the title.

Where the author gives direction, follow it, even against the approach that you are given.`;

/** Closes every brief, whoever wrote it. */
const FRAMING =
  "Portrait format, full bleed. Keep the top third calm and simple, and the subject below it. No text, letters, numbers, logos, signatures or borders anywhere.";

/** Variants are painted side by side and cannot see each other, so each is given its own way in. */
const APPROACHES = [
  "one figure, small against the place that they are up against",
  "a single telling object, close and dramatically lit",
  "the main character at the moment before a decision",
  "the setting alone, at an hour that suits the book",
  "a bold emblem in flat shapes and few colours",
  "two figures and the distance between them",
];

const briefSchema = z.object({ brief: prose("The picture, in 60 to 120 words of English.").max(2000) });

export const cover = defineRole({
  version: 1,

  gather(view, { key, args: order }: { key: string; args: CoverOrder }) {
    const book = view.book.state();
    const { genre, tone, audience, contentLimits } = view.book.settings();
    const description = order.description || book.listing?.blurb || book.brief || titleOf(book);
    const approach = APPROACHES[(order.variant - 1) % APPROACHES.length] ?? "";
    const user = [
      part(
        "book",
        fields({ Title: titleOf(book), genre, tone, audience, "content limits": contentLimits }),
        "the book",
      ),
      part("description", description, "what the book is about", "core"),
      ...partIf("author-direction", order.direction, "the author's wishes"),
      task(
        "art-director",
        `Write the brief${order.volume ? ` for volume ${order.volume}` : ""}. Approach: ${approach}.`,
      ),
    ];
    const undirected = order.direction || `Show ${approach}, for this ${genre || "story"}: ${clip(description, 1200)}`;
    return { key, order, user, undirected, reference: order.reference && view.records.get(pictures, order.reference) };
  },

  async run({ key, order, user, undirected, reference }, steps) {
    const model = steps.model("artist");
    if (!model)
      throw new Stuck("No image model is set up. Add [images] to serialist.toml, or run `serialist cover` again.");
    const prompt = { role: "art-director", system: [instructions(INSTRUCTIONS)], user, maxTokens: 600, budget: 12_000 };
    const direction = steps.model(prompt.role)
      ? (await askJson(steps, "direction", prompt, briefSchema)).brief
      : undirected;
    const brief = { name: "brief", text: `An illustration. ${direction}\n\n${FRAMING}`, reason: "what to paint" };
    const request: ArtRequest = { role: "artist", system: [], user: [brief], maxTokens: 0, reference };
    await steps.call("art", request);
    const made: Cover = {
      volume: order.volume,
      variant: order.variant,
      art: { by: "model", job: key, model, direction },
    };
    return { changes: [keepCover(made), ...(order.use ? [useCover(made)] : [])] };
  },
});
