import type { Wait } from "../story/job.ts";
import type { Need } from "../story/need.ts";
import { digestOf, shortId } from "../text/digest.ts";
import type { Remedy } from "../text/remedy.ts";
import type { Book } from "./feature.ts";
import { outlook } from "./outlook.ts";
import { PAUSED } from "./schedule.ts";

export const entryId = ({ kind, identity }: Pick<Need, "kind" | "identity">): string => shortId([kind, identity]);

export interface InboxEntry extends Omit<Need, "identity"> {
  id: string;
  /** Whether some work cannot go on until it is dealt with. */
  holdsWork: boolean;
  /** The note that closed it, or null. */
  resolved: string | null;
}

/** A pause is the person's own choice, and a wait with an end passes without them. */
export const needsPerson = (wait: Wait): boolean =>
  wait !== PAUSED && (wait.kind === "person" || (wait.kind === "ceiling" && wait.until === undefined));

const actOf = ({ operation, args }: Remedy) => digestOf([operation, args]);

const explains = ({ remedies }: Pick<Need, "remedies">, { remedy }: Wait) =>
  remedy !== undefined && remedies.some((each) => actOf(each) === actOf(remedy));

function entryOfWait({ kind, reason, fix, remedy }: Wait): InboxEntry {
  return {
    // Not by the reason, in which a server may put a new request id each time.
    id: shortId(["wait", kind, fix ?? reason]),
    kind: "wait",
    noun: "hold-up",
    message: fix && !remedy ? `${reason} To mend it, ${fix}.` : reason,
    remedies: remedy ? [remedy] : [],
    holdsWork: true,
    resolved: null,
  };
}

/**
 * Everything that needs a person, with what holds the work first: each feature's needs, and any wait that no open one
 * explains. So resolving a need never hides that the book is standing still.
 */
export function inbox(book: Book, waits?: readonly Wait[]): InboxEntry[] {
  return book.db.read(() => {
    const all = waits ?? outlook(book).waits;
    const holding = all.filter(needsPerson);
    const entries = book.features
      .flatMap(({ needs }) => needs?.(book) ?? [])
      .map(({ identity, ...need }): InboxEntry => {
        const id = entryId({ kind: need.kind, identity });
        const holdsWork = all.some((wait) => explains(need, wait));
        return { id, ...need, holdsWork, resolved: book.view.judgements.resolution(id) };
      });
    const unexplained = holding.filter((wait) => !entries.some((entry) => isOpen(entry) && explains(entry, wait)));
    return [...unexplained.map(entryOfWait), ...entries].sort((a, b) => Number(b.holdsWork) - Number(a.holdsWork));
  });
}

export const isOpen = ({ resolved }: InboxEntry): boolean => resolved === null;
