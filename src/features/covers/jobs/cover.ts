import * as z from "zod";
import { jobKind, Stuck } from "../../../engine/job-kind.ts";
import type { ArtRequest } from "../../../models/images.ts";
import { task, tryJson } from "../../../prompt/ask.ts";
import { fields, instructions, part, partIf } from "../../../prompt/pack.ts";
import { titleOf } from "../../../story/book.ts";
import { prose } from "../../../story/plan.ts";
import { clip } from "../../../text/words.ts";
import { goesIntoUse } from "../catalogue.ts";
import { ART_DIRECTOR_PROMPT } from "../prompts/art-director.ts";
import { type Cover, type CoverOrder, coverName, keepCover, PICTURES, useCover } from "../records.ts";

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

export const briefSchema = z.object({ brief: prose("The picture, in 60 to 120 words of English.").max(2000) });

export const coverJob = jobKind({
  name: "cover",
  lane: "covers",
  subject: (order: CoverOrder) => coverName(order),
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
    return { key, order, user, undirected, reference: order.reference && view.records.get(PICTURES, order.reference) };
  },

  async run({ key, order, user, undirected, reference }, steps) {
    const model = steps.model("artist");
    if (!model)
      throw new Stuck("No image model is set up. Add [images] to serialist.toml, or run `serialist cover` again.");
    const prompt = {
      role: "art-director",
      system: [instructions(ART_DIRECTOR_PROMPT)],
      user,
      maxTokens: 600,
      budget: 12_000,
    };
    const directed = steps.model(prompt.role) ? await tryJson(steps, "direction", prompt, briefSchema) : undefined;
    const direction = directed?.brief ?? undirected;
    const brief = { name: "brief", text: `An illustration. ${direction}\n\n${FRAMING}`, reason: "what to paint" };
    const request: ArtRequest = { role: "artist", system: [], user: [brief], maxTokens: 0, reference };
    await steps.call("art", request);
    const made: Cover = {
      volume: order.volume,
      variant: order.variant,
      art: { by: "model", job: key, model, direction },
    };
    const isUsed = order.use && steps.look("use", (view) => goesIntoUse(view, order.volume, "model"));
    return { changes: [keepCover(made), ...(isUsed ? [useCover(made)] : [])] };
  },
});
