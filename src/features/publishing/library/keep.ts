import type { Book } from "../../../engine/feature.ts";
import { fault } from "../../../host/fault.ts";
import { log } from "../../../host/log.ts";
import { withFileLock } from "../../../store/file-lock.ts";
import { provenanceOf } from "../../../store/provenance.ts";
import { remedy } from "../../../text/remedy.ts";
import { editionOf, type Source } from "../../book/index.ts";
import { COVER_MANIFEST, dueCovers, type ListedCover, strayCovers } from "./covers.ts";
import { type Folder, folderOf } from "./folder.ts";
import { frontOf, isFarBehind, lagOf, OUT_OF_DATE, revisionsTo, STATE, trustedState } from "./state.ts";
import { spareTiers, tiersOf } from "./tiers.ts";

export const sourceOf = ({ db, view }: Book): Source => ({ view, provenance: provenanceOf(db) });

/** Well under a lease, since no heartbeat runs meanwhile. What is left undone, the next refresh finds in the log. */
const PATIENCE_MS = 20_000;

function locked(folder: Folder, write: () => void): void {
  const done = withFileLock(folder.lockPath(), PATIENCE_MS, () => {
    write();
    return true;
  });
  if (!done) throw fault`Another process is still writing ${folder.at(".")}. Run ${remedy("library")} when it ends.`;
}

/** Drawing is slow and asynchronous, so it is done before the lock is taken. */
export async function writeCovers(book: Book, retry: boolean): Promise<ListedCover[]> {
  const folder = folderOf(book.path);
  // A folder that cannot be made is found before any drawing, or every commit would draw in vain.
  folder.lockPath();
  const { covers, files } = await dueCovers(sourceOf(book), editionOf(book.view), folder, retry);
  locked(folder, () => {
    // The manifest vouches for the images, so it goes first and returns last.
    if (files.size > 1) folder.remove(COVER_MANIFEST);
    for (const path of strayCovers(folder, covers)) folder.remove(path);
    for (const [path, content] of files) folder.write(path, content);
  });
  return covers;
}

/** `front` is what the covers were drawn for. If the book has had another title or cover since, they are drawn again. */
async function writePages(book: Book, front: string, { whole = false, afresh = false }): Promise<void> {
  const { writeLibrary } = await import("./write.ts");
  const [source, folder] = [sourceOf(book), folderOf(book.path)];
  let found = front;
  // The snapshot is taken under the lock, so a later writer never shows an earlier book.
  locked(folder, () =>
    book.db.read(() => {
      for (const each of afresh ? [folder, ...tiersOf(book.view, folder)] : []) each.remove(STATE);
      const edition = editionOf(book.view);
      const lag = lagOf(source, edition, folder);
      found = lag.front;
      if (found === front) writeLibrary(source, edition, folder, lag, whole);
    }),
  );
  if (found === front) return;
  await writeCovers(book, false);
  await writePages(book, found, { whole });
}

/** Writes what lags behind the book, from its first complete chapter on. Returns the page to open, if there is one. */
export async function keepLibrary(book: Book, whole: boolean): Promise<string | undefined> {
  const { db, view } = book;
  const folder = folderOf(book.path);
  const begun = whole ? view.manuscript.accepted() > 0 : view.manuscript.completeChapters() > 0;
  if (!begun && !folder.has("index.html")) return undefined;
  const lag = db.read(() => lagOf(sourceOf(book), editionOf(view), folder));
  const newFront = lag.front !== lag.was?.front;
  const covers = whole || newFront ? await writeCovers(book, false) : [];
  const problem = newFront && covers.find((cover) => cover.inUse && cover.problem)?.problem;
  if (problem) log("warn", `The cover is incomplete. ${problem}`);
  const tiersLag = () =>
    spareTiers(view, folder).length > 0 ||
    tiersOf(view, folder).some((tier) => !lagOf(sourceOf(book), editionOf(view), tier).current);
  if (whole || !lag.current || db.read(tiersLag)) await writePages(book, lag.front, { whole });
  return folder.at(lag.through > 0 ? "index.html" : "serial.html");
}

/** Checks every file of a book's library against the book, whatever the `library` setting says. */
export async function rebuildLibrary(book: Book): Promise<ListedCover[]> {
  const front = frontOf(book.view, editionOf(book.view));
  const covers = await writeCovers(book, true);
  await writePages(book, front, { whole: true, afresh: true });
  return covers;
}

const NOT_KEPT =
  "This library may hold text, a name or a cover that the book has since changed, because the `library` setting is off. Run `serialist library` before you publish from it.";

/** A library that has been turned off is left as it is, and says so once the book changes what it holds. */
export function watchLibrary(book: Book): void {
  const [source, folder] = [sourceOf(book), folderOf(book.path)];
  locked(folder, () =>
    book.db.read(() => {
      const edition = editionOf(book.view);
      const was = trustedState(source, edition, folder);
      if (was?.front !== frontOf(book.view, edition) || revisionsTo(source, was).any) {
        folder.write(OUT_OF_DATE, `${NOT_KEPT}\n`);
        folder.remove(STATE);
        log("warn", NOT_KEPT, { library: folder.at(".") });
      } else if (isFarBehind(source, was)) {
        folder.write(STATE, JSON.stringify({ ...was, position: source.provenance.position() }));
      }
    }),
  );
}
