import { log } from "../../../host/log.ts";
import type { Edition, Source } from "../../book/index.ts";
import { bind, isBound } from "./bind.ts";
import { type Bound, isQuickToBind } from "./bound.ts";
import type { Folder } from "./folder.ts";
import { refresh, writeBookPage } from "./refresh.ts";
import { type Lag, lagOf, OUT_OF_DATE, STATE, type State } from "./state.ts";
import { type Superseded, supersededIn } from "./superseded.ts";
import { removeSpareTiers, tiersOf } from "./tiers.ts";

/** Writing them again would make every rewrite in a long book cost as much as the book is long. */
function unbind(folder: Folder, { files, rest }: Superseded): Bound | undefined {
  for (const file of files) folder.remove(file);
  if (files.length > 0) {
    log(
      "warn",
      "EPUBs and other whole-serial files that no longer match the book were removed from the library. `serialist library` writes them again, and so does the end of a run.",
      { library: folder.at("."), removed: files.length },
    );
  }
  return rest;
}

/** Closes the distance between a folder and its book. With `whole`, the whole-serial files also gain what is new. */
function writeFolder(source: Source, edition: Edition, folder: Folder, lag: Lag, whole: boolean): void {
  if (lag.current && lag.was && (!whole || isBound(source, edition, folder, lag.was))) return;
  folder.remove(STATE);
  const { state, changed } = refresh(source, edition, folder, lag);
  const superseded = supersededIn(source, edition, folder, state, changed);
  const binds =
    superseded.files.length > 0
      ? whole || isQuickToBind(source.view)
      : whole && !isBound(source, edition, folder, state);
  const bound = binds
    ? bind(source, edition, folder, { ...state, bound: superseded.rest })
    : unbind(folder, superseded);
  const after: State = { ...state, bound };
  writeBookPage(source, edition, folder, after);
  folder.remove(OUT_OF_DATE);
  folder.write(STATE, JSON.stringify(after));
}

/** A tier's EPUB follows each release while that is cheap, since no run may end to write it. */
export function writeLibrary(source: Source, edition: Edition, folder: Folder, lag: Lag, whole: boolean): void {
  writeFolder(source, edition, folder, lag, whole);
  removeSpareTiers(source.view, folder);
  for (const tier of tiersOf(source.view, folder))
    writeFolder(source, edition, tier, lagOf(source, edition, tier), whole || isQuickToBind(source.view));
}
