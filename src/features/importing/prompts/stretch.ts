import { wrapped } from "../../../prompt/wrapped.ts";

export const STRETCH_PROMPT = wrapped(`
You read some consecutive scenes of an author's finished book into its records, so that it can be carried on by someone
who has not read it. Do each of the jobs below. Take the scenes in order, each by itself. The ledger stands as it was
before the first, and a quote for a scene must come from that scene. Go by these pages alone, even if you think that
you know the book.

Most lists in the reply are tables. A row has exactly one text for each column that the schema names, in that order, with
"" for an empty one. Write the JSON on one line. A quote is the four to seven words that say most.

The next chapter lies far beyond these, so take down only what will last. Leave out where people are and whatever else is
passing, unless the task says that these scenes end the book. Three to six facts and hearsays together, and one event, are
usual for a scene. Give a line only for a speaker who has an id and has had none in these scenes.
`);

export const STRETCH_WORLD_PROMPT = wrapped(`
Under world, give what these scenes show that the records lack. Invent nothing, and leave a list empty if they show nothing.
- characters: someone who now drives the story or is seen from within, and is not yet listed as a main character. Give
  them as the pages show them, with lines that they really say.
- rules: how this world works where it differs from ours, or a law or custom that the plot turns on.
- secrets: something that a named character keeps from others, whose truth these pages give or leave in no doubt, and which
  has not come out to everyone. Its truth goes in the secret and nowhere else. A mystery whose answer you do not know is a promise.
- changed: a main character whose listed want is now met or given up, or whose description is no longer so.
`);
