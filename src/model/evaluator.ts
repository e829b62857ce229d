import type { Config } from "../host/config.ts";
import type { Route } from "./port.ts";

export function evaluatorRoute(_config: Config): Route | undefined {
  return undefined;
}
