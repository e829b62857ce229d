import type { SceneVersion } from "./events.ts";
import { type SceneId, sceneId, serialOf } from "./identity.ts";

/** What a Word export says of each scene, in a bookmark's name, which editing leaves alone. */
export interface SceneMark {
  id: SceneId;
  hash: string;
  origin: SceneVersion["origin"];
}

const ORIGINS = { m: "model", e: "edited", i: "imported" } as const;

/** Word allows a name 40 characters, and hides one that begins with an underscore. */
export const sceneMark = ({ id, hash, origin }: SceneMark): string =>
  `_${origin[0]}${serialOf(id).toString(36)}_${hash}`;

export function readSceneMark(name: string): SceneMark | undefined {
  const [, origin, id = "", hash = ""] = /^_([mei])([a-z0-9]{1,5})_([0-9a-f]{32})$/.exec(name) ?? [];
  if (!origin) return undefined;
  return { id: sceneId(Number.parseInt(id, 36)), hash, origin: ORIGINS[origin as keyof typeof ORIGINS] };
}
