import { resolve } from "node:path";
import type { Config } from "../host/config.ts";
import { Fault } from "../host/fault.ts";
import { exchangeProvider } from "./exchange.ts";
import type { Route } from "./port.ts";

/** What the operator chose by flag or environment. It outranks the config's default. */
export interface ModelChoice {
  model?: string;
  baseUrl?: string;
}

/** The route for a role, or undefined where no model has been chosen for it. A key in the environment never chooses one. */
export function modelRoute(role: string, choice: ModelChoice, config: Config): Route | undefined {
  const model = config.roles[role]?.model ?? choice.model ?? config.default.model;
  if (!model) return undefined;
  const route = { model, service: model, price: null, contextTokens: 200_000, thinkingTokens: 0, rehearsal: false };
  if (model.startsWith("exchange:")) {
    return { ...route, model: "exchange", provider: exchangeProvider(resolve(model.slice("exchange:".length))) };
  }
  if (model === "rehearsal") {
    const complete: Route["provider"]["complete"] = async (request) =>
      (await import("./rehearsal/model.ts")).rehearse(request);
    return { ...route, provider: { complete }, rehearsal: true };
  }
  throw new Fault(`"${model}" is not a model. Use rehearsal or exchange:DIR.`);
}
