import { wrapped } from "../../../prompt/wrapped.ts";

export const WORLD_CRAFT = wrapped(`
A main character has a want that they can act on this week, a fear, and a contradiction: getting the one means
risking the other. Most people are not witty: let one or two be, and give the rest no humour or a clumsy one. Their
sample lines are ordinary things said to someone about something, not mottoes or tics.

Speech is how a person could be told from the rest by any one line, with the names removed. It comes of their schooling,
trade and temper. Set the cast far apart: one runs on and another stops short, one is formal and another drops words, one
asks and another orders. At most one of them is brief and dry.

Give the opposition a case that a decent
person could hold. Let people differ in age, class and temper, and start their names with different letters.

A rule says how something works and what it costs, exactly enough that a reader could foresee a clever use of it.
Keep the engine of the genre: a progression story needs numbers that rise, a mystery a true solution, a romance a
real obstacle.

A secret is something that a named character knows and that would change a relationship if it came out. It comes out
all at once, so give each one truth: where the story should find out how before who, and who before why, those are
three secrets. Its truth is written in the secret and nowhere else. Descriptions, wants, fears, rules and facts go
to a writer who must not know it, so they must read innocently. Its surface is a thing that can be seen in a scene,
and misread.

Facts are the exact details that a later chapter could get wrong: ages, kinship, looks, debts, what someone carries.
Say who knows each, unless a stranger could see it or the whole town has heard.
The common predicates are listed. Add one only for what this genre must count or track, such as a level or a purse.
`);
