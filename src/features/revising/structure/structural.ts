import type * as z from "zod";
import type { Book } from "../../../engine/feature.ts";
import { flag } from "../../../engine/input.ts";
import { operation } from "../../../engine/operation.ts";
import type { Forcing } from "../../book/index.ts";
import { impactBasis } from "../impact.ts";
import { type Rearrangement, restructure, restructureImpact } from "./restructure.ts";

/** An operation that is one revision, with a guard on released chapters and a preview. */
export function structural<Shape extends z.ZodRawShape>(
  name: string,
  about: string,
  shape: Shape,
  rearrangement: (input: z.output<z.ZodObject<Shape>>, book: Book) => Rearrangement,
) {
  const input = { ...shape, force: flag("change released chapters too") };
  type Input = z.output<z.ZodObject<Shape>> & Forcing;
  return operation({
    name,
    about,
    actor: "author",
    effect: "library",
    input,
    preview: (book, given, { worker }) =>
      restructureImpact(book, rearrangement(given as Input, book), given as Input, worker),
    basis: (book, given, impact) => [impactBasis(book, given, impact), book.view.places.version()],
    run: (book, given) => restructure(book, rearrangement(given as Input, book), given as Input),
  });
}
