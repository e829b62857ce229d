import { dirname } from "node:path";
import * as z from "zod";
import { flag, text } from "../../engine/input.ts";
import { siteOperation } from "../../engine/operation.ts";
import { runChecks } from "./checks.ts";
import * as choosing from "./choosing.ts";

export const doctor = siteOperation({
  name: "doctor",
  about: "check the install, the config and the book's disk",
  actor: "author",
  effect: "book",
  callsModels: true,
  input: { call: flag("also make one small, journalled call to each model") },
  async run({ features, path }, { call }, { worker }) {
    const checks = await runChecks(features, path, worker, call);
    return { ok: checks.every(({ outcome }) => outcome !== "fault"), checks };
  },
});

export const modelInUse = siteOperation({
  name: "model-in-use",
  about: "the model that would write, its price, and what would stop a call to it",
  actor: "author",
  effect: "none",
  input: {},
  run: ({ path }, _, { worker }) => choosing.modelInUse(dirname(path), worker),
});

const price = (of: string) => z.number().min(0).optional().describe(`dollars for a million tokens of ${of}`);

export const chooseDefaultModel = siteOperation({
  name: "set-model",
  about: "write the default model into the config beside the book",
  actor: "author",
  effect: "book",
  input: {
    spec: text("such as anthropic or openai:MODEL", "spec"),
    address: text("the server's address, if it is not the service's own", "url").optional(),
    inputPrice: price("input"),
    outputPrice: price("output"),
    takesKey: flag("that server needs a key"),
  },
  run: ({ path }, input) => choosing.chooseDefault(dirname(path), input),
});
