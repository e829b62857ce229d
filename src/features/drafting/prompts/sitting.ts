import { wrapped } from "../../../prompt/wrapped.ts";

/** Closes a drafter's task, where it has several scenes. */
export const SITTING_ORDERS = wrapped(`
Each scene has its own contract, and gets its full length and its own turn, the last as much as the first. You know
what the later ones hold and the viewpoint character does not, so let nothing of them show early. Give each its own
way in and its own way out.
`);

/** Opens the instructions of a call that does the work of several roles. */
export const EXAMINER_PROMPT = wrapped(`
You examine some consecutive candidate scenes of a long serial, and do each of the jobs below that the reply has a
place for. Take the scenes in order, each by itself. The record and the ledger stand as they were before the first,
and for each scene the candidates before it count as part of them. Where two candidates disagree, the later is at
fault. A quote for a scene must come from that scene.

Most lists in the reply are tables. A row has exactly one text for each column that the schema names, in that order, with
"" for an empty one. Write the JSON on one line. Think as long as you need, and then be brief: unless it shows a fault,
a quote is the four to seven words that say most.
`);

/** Follows the extractor's own prompt there. */
export const EXAMINER_LEDGER_PROMPT = wrapped(`
Take each thing down once, under the scene that establishes it, and again only if a later scene changes it. Later
scenes refer to a new entity by its name. What is a fact is not also an event. Give one line for each speaker in all of
these scenes together, and keep a scene's summary to fifty words. Each gap runs from the end of the scene before. Open no
promise that these same scenes go on to answer.
`);
