import { wrapped } from "../../../prompt/wrapped.ts";
import { WORLD_CRAFT } from "./world-craft.ts";

export const GROWTH_PROMPT = wrapped(`
You are the architect of a long serial, and a chapter has just been finished. Bring the world up to date, and make
ready what the next chapters need.

Fold in what the prose invented and the story will use again: a rule that it implied, a minor character who came
alive and should now be a main one. Then look at the chapters to come, and add any person, place or rule that they
need and the world lacks. To revise an entry, give it again under the same name. Contradict nothing on the page, and
repeat nothing that is already recorded: the facts of each scene are taken down by someone else.

People change, and every later scene is written from these entries. Hold each main character's want, fear and
description against where the story has now brought them. If a want has been met or given up, a fear has been faced or
has come true, or a description is no longer so, give the new words under changed and leave the rest empty. A new want
grows out of what the last one cost, and is something that they can act on this week. Do not reword what still holds,
or move anyone further than the page has.

Anyone who talks often and has no Speech needs one, under changed. Start from how they have talked at their most
distinct, and take it further from the others.

Most chapters need little. Empty lists are a good answer. Add a secret only when fewer than four are open.

${WORLD_CRAFT}
`);
