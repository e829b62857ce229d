import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import type { WorkerOptions } from "../../engine/worker.ts";
import { type RouteConfig, readConfig } from "../../host/config.ts";
import { Fault } from "../../host/fault.ts";
import { keyVariable } from "../../host/outbound.ts";
import { readText } from "../../host/read-text.ts";
import { chooseModel } from "../../models/choice.ts";
import { PRESETS } from "../../models/presets.ts";
import { router } from "../../models/router.ts";

const ROLE = "drafter";

/** For a server that has no variable of its own. */
const OWN_KEY = "SERIALIST_API_KEY";

/** The model that would write, and what would stop a call to it. */
export function modelInUse(folder: string, options: WorkerOptions) {
  const config = readConfig(folder);
  const chosen = options.routes ? undefined : chooseModel(ROLE, options, config);
  const known = {
    model: chosen?.spec ?? options.routes?.(ROLE)?.model ?? null,
    price: chosen?.price ?? options.routes?.(ROLE)?.price ?? null,
    address: chosen?.base_url ?? null,
    keyVariable: (chosen?.base_url && keyVariable(chosen.base_url, chosen.key_env)) ?? null,
    services: [...Object.keys(PRESETS), "rehearsal"],
    /** It outranks the config. */
    isFromCaller: options.model !== undefined,
  };
  try {
    if (chosen) router(options, config)(ROLE);
    return { ...known, trouble: null };
  } catch (error) {
    if (error instanceof Fault) return { ...known, trouble: error.message };
    throw error;
  }
}

export interface Choosing {
  spec: string;
  address?: string;
  inputPrice?: number;
  outputPrice?: number;
  takesKey?: boolean;
}

/** Replaces `[default]` in the folder's config. Comments would be lost, so the file as it was is kept beside it. */
export function chooseDefault(
  folder: string,
  { spec: model, address, inputPrice, outputPrice, takesKey }: Choosing,
): void {
  if ((inputPrice === undefined) !== (outputPrice === undefined)) throw new Fault("Give both prices, or neither.");
  const route: RouteConfig = {
    model,
    ...(address && { base_url: address }),
    ...(address && takesKey && !keyVariable(address) && { key_env: OWN_KEY }),
    ...(inputPrice !== undefined && { price: { input: inputPrice, output: outputPrice ?? 0 } }),
  };
  // It throws for a model or an address that is none, before anything is written.
  chooseModel(ROLE, {}, { ...readConfig(folder), default: route });
  const path = join(folder, "serialist.toml");
  const was = existsSync(path) ? readText(path, "the config") : "";
  if (was.includes("#")) copyFileSync(path, `${path}.before`);
  writeFileSync(path, stringify({ ...parse(was), default: route }));
}
