import { text, whole } from "../../../engine/input.ts";
import * as chapters from "./chapters.ts";
import * as scenes from "./scenes.ts";
import { structural } from "./structural.ts";

const scene = whole("the scene");
const chapter = whole("the chapter's place in the book, counting interludes");

export const insertScene = structural(
  "scene insert",
  "put in a scene of your own, or have the next run write one from a note",
  {
    after: whole("the scene that it is to follow; 0 for the very start", 0),
    text: text("the scene's text").optional(),
    note: text("what should happen in it, for the model to write").optional(),
  },
  ({ after, ...given }) => scenes.insertScene(after, given),
);

export const deleteScene = structural("scene delete", "take a scene out, with its facts", { scene }, (input) =>
  scenes.deleteScene(input.scene),
);

export const moveScene = structural(
  "scene move",
  "put a scene somewhere else, with its facts",
  { scene, after: whole("the scene that it is to follow, as numbered before the move; 0 for the very start", 0) },
  (input) => scenes.moveScene(input.scene, input.after),
);

export const splitChapter = structural(
  "chapter split",
  "make two chapters of one",
  { chapter, at: whole("the scene that is to open the second", 1, undefined, "scene") },
  (input) => chapters.splitChapter(input.chapter, input.at),
);

export const mergeChapter = structural("chapter merge", "join a chapter and the one after it", { chapter }, (input) =>
  chapters.mergeChapter(input.chapter),
);

export const retitleChapter = structural(
  "chapter retitle",
  "give a chapter another title",
  { chapter, title: text("the new title") },
  (input) => chapters.retitleChapter(input.chapter, input.title),
);

export const deleteChapter = structural("chapter delete", "take a chapter out, with its scenes", { chapter }, (input) =>
  chapters.deleteChapter(input.chapter),
);
