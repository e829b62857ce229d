import type { Config } from "../host/config.ts";
import type { Route } from "./port.ts";

export function embeddingRoute(_config: Config): Route | undefined {
  return undefined;
}
