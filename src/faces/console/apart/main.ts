// The process that does one slow operation for the console.

import { StalePreview } from "../../../engine/confirmation.ts";
import { type AnyOperation, type CallOptions, operationsIn } from "../../../engine/operation.ts";
import { at, withBook } from "../../../features/index.ts";
import * as operations from "../../../features/operations.ts";
import { deskOfBook, deskOfShelf } from "../../../features/shelf/index.ts";
import { asFault, type Fault, messageOf } from "../../../host/fault.ts";

export interface Order {
  name: string;
  isPreview: boolean;
  path: string;
  /** Where a new book is to go, if not at `path`. */
  shelf?: string;
  input: Record<string, unknown>;
  /** A `File` cannot cross between processes. */
  upload?: { name: string; bytes: Uint8Array<ArrayBuffer> };
  options: CallOptions;
}

export type Outcome = { result: unknown } | { message: string; parts?: Fault["parts"]; isStale: boolean };

async function carryOut({ name, isPreview, path, shelf, input, upload, options }: Order): Promise<Outcome> {
  const operation = operationsIn(operations).find(({ description }) => description.name === name) as AnyOperation;
  const given = upload ? { ...input, upload: new File([upload.bytes], upload.name) } : input;
  const call = isPreview ? operation.preview : operation;
  try {
    const site = {
      ...at(path),
      pathFor: (title: string) => (shelf ? deskOfShelf(shelf) : deskOfBook(path)).placeFor(title),
    };
    return {
      result: await (operation.description.needsBook
        ? withBook(path, (book) => call(book, given, options))
        : call(site, given, options)),
    };
  } catch (error) {
    const fault = asFault(error, path);
    return { message: messageOf(fault ?? error), parts: fault?.parts, isStale: error instanceof StalePreview };
  }
}

// Ctrl-C reaches this process too, and what it has begun is better finished.
process.on("SIGINT", () => {});
process.once("message", async (order: Order) => process.send?.(await carryOut(order), () => process.disconnect()));
