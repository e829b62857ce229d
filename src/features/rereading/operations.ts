import { flag, text, whole } from "../../engine/input.ts";
import { operation } from "../../engine/operation.ts";
import { measuring } from "../book/index.ts";
import { planReadThrough } from "./asking.ts";
import * as found from "./habits.ts";

export const readThrough = measuring({
  name: "read-through",
  about: "have a model read an arc whole, for contradictions, habits and debts",
  input: { arc: whole("the arc (default: the latest that has closed)").optional(), all: flag("every arc, in order") },
  plan: planReadThrough,
});

export const habits = operation({
  name: "habits",
  about: "what the book keeps doing and what it owes, with quotes and rates arc by arc",
  actor: "reader",
  effect: "none",
  input: { arcs: whole("the rates of only so many of the latest arcs").optional() },
  run: found.allHabits,
});

export const keepHabit = operation({
  name: "habits keep",
  about: "keep a habit as a refrain",
  actor: "author",
  effect: "book",
  input: { id: text("its id, as `habits` gives it", "id"), undo: flag("treat it as a habit again") },
  run: found.keepHabit,
});
