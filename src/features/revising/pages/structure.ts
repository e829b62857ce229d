import { html } from "hono/html";
import type { Visit } from "../../../ui/web/page.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";
import { withImpact } from "./impact.ts";

const shown = ({ prose }: Visit, text?: string) => text && html`<div class="prose" dir="auto">${prose(text)}</div>`;

export function insertScene(visit: Visit) {
  const input = inputFor(operations.insertScene, visit.sent, "after", "text", "note");
  const written = input.text
    ? "Your scene is in the book, and the next run reads it."
    : "The next run writes the scene.";
  return withImpact(visit, {
    what: `Insert a scene after scene ${input.after}`,
    act: "/insert-scene",
    back: `/scenes/${Math.max(1, input.after)}`,
    operation: operations.insertScene,
    input,
    detail: shown(visit, input.text ?? input.note),
    done: () => written,
  });
}

export function moveScene(visit: Visit) {
  const input = inputFor(operations.moveScene, visit.sent, "scene", "after");
  const { scene, after } = input;
  const place = after < scene ? after + 1 : after;
  return withImpact(visit, {
    what: `Move scene ${scene} to ${after > 0 ? `follow scene ${after}` : "the start"}`,
    act: `/scenes/${scene}/move`,
    back: `/scenes/${scene}`,
    operation: operations.moveScene,
    input,
    done: () => ({ at: `/scenes/${place}`, notice: `It is now scene ${place}.` }),
  });
}

export function deleteScene(visit: Visit) {
  const input = inputFor(operations.deleteScene, visit.sent, "scene");
  return withImpact(visit, {
    what: `Take out scene ${input.scene}`,
    act: `/scenes/${input.scene}/delete`,
    back: `/scenes/${input.scene}`,
    operation: operations.deleteScene,
    input,
    done: () => ({ at: "/history", notice: "The scene is out of the book, and stays in its history." }),
  });
}

const ofChapter = (chapter: number, what: string, act: string) => ({
  what,
  act: `/chapters/${chapter}/${act}`,
  back: `/chapters/${chapter}`,
});

export function retitleChapter(visit: Visit) {
  const input = inputFor(operations.retitleChapter, visit.sent, "chapter", "title");
  const change = ofChapter(input.chapter, `Call it “${input.title}”`, "retitle");
  return withImpact(visit, {
    ...change,
    operation: operations.retitleChapter,
    input,
    done: () => "It has its new title.",
  });
}

export function splitChapter(visit: Visit) {
  const input = inputFor(operations.splitChapter, visit.sent, "chapter", "at");
  const change = ofChapter(input.chapter, `Begin a new chapter at scene ${input.at}`, "split");
  return withImpact(visit, {
    ...change,
    operation: operations.splitChapter,
    input,
    done: () => "The chapter is now two.",
  });
}

export function mergeChapter(visit: Visit) {
  const input = inputFor(operations.mergeChapter, visit.sent, "chapter");
  const change = ofChapter(input.chapter, "Join this chapter and the next", "merge");
  return withImpact(visit, {
    ...change,
    operation: operations.mergeChapter,
    input,
    done: () => "The two chapters are now one.",
  });
}

export function deleteChapter(visit: Visit) {
  const input = inputFor(operations.deleteChapter, visit.sent, "chapter");
  const done = () => ({ at: "/history", notice: "The chapter is out of the book, and stays in its history." });
  return withImpact(visit, {
    ...ofChapter(input.chapter, "Take out this chapter", "delete"),
    operation: operations.deleteChapter,
    input,
    done,
  });
}

export function addChapter(visit: Visit) {
  const input = inputFor(operations.addChapter, visit.sent, "text", "after", "title", "kind");
  return withImpact(visit, {
    what: `Add your ${input.kind}`,
    act: "/add-chapter",
    back: "/chapters",
    operation: operations.addChapter,
    input,
    detail: shown(visit, input.text),
    done: () => "It is in the book, and the next run reads it.",
  });
}
