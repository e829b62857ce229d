import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  return existsSync(join(folder, "migrations")) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A file that ships with Serialist, whether it runs from `src/` or from `dist/`. */
export const packaged = (...path: string[]): string => join(root, ...path);
