import { rmSync } from "node:fs";
import type { View } from "../../../store/view.ts";
import { type Folder, folderOf } from "./folder.ts";

const NAMES = ["public", "advance"] as const;

/** The tiers that a book's settings call for. */
export function tiersOf({ book }: View, { bookPath }: Folder): Folder[] {
  const [released, { advanceChapters }] = [book.field("released"), book.settings()];
  if (advanceChapters === null) return [];
  return NAMES.map((name) =>
    folderOf(bookPath, { name, through: released + (name === "public" ? 0 : advanceChapters) }),
  );
}

/** Those that we wrote, and that the settings no longer call for. They would keep what the book takes back. */
export const spareTiers = (view: View, folder: Folder): string[] =>
  tiersOf(view, folder).length > 0 ? [] : NAMES.filter((name) => folder.has(`.state/${name}`));

export function removeSpareTiers(view: View, folder: Folder): void {
  for (const name of spareTiers(view, folder))
    for (const path of [name, `.state/${name}`]) rmSync(folder.at(path), { recursive: true, force: true });
}
