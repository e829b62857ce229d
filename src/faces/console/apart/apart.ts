import { fork } from "node:child_process";
import { once } from "node:events";
import pLimit from "p-limit";
import { StalePreview } from "../../../engine/confirmation.ts";
import type { Site } from "../../../engine/feature.ts";
import type { AnyOperation, CallOptions } from "../../../engine/operation.ts";
import { Fault } from "../../../host/fault.ts";
import { packaged } from "../../../host/package.ts";
import type { Visit } from "../../../ui/web/page.ts";
import type { Order, Outcome } from "./main.ts";

/** Each may hold a whole book in memory. */
const inTurn = pLimit(2);

async function outcomeOf(order: Order): Promise<unknown> {
  const child = fork(packaged("dist/apart.js"), {
    serialization: "advanced",
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  child.send(order);
  const ended = once(child, "disconnect").then(() => [undefined]);
  const [outcome] = (await Promise.race([once(child, "message"), ended])) as [Outcome | undefined];
  if (!outcome)
    throw new Fault(
      "The work stopped before it was done, perhaps for want of memory. Look at the book, and try again.",
    );
  if ("result" in outcome) return outcome.result;
  const { message, parts, isStale } = outcome;
  throw parts ? Object.assign(new (isStale ? StalePreview : Fault)(message), { parts }) : new Error(message);
}

/** SQLite works on the one thread, so an export or a large revert in this process would stop every page. */
export function apartFrom(shelf: string | undefined): Visit["apart"] {
  const apart = ({ description }: AnyOperation) => {
    const calling =
      (isPreview: boolean) =>
      async (
        { path }: Site,
        { upload, ...input }: { upload?: File } = {},
        { model, baseUrl, requestKey, confirm }: CallOptions = {},
      ) => {
        const file = upload && { name: upload.name, bytes: new Uint8Array(await upload.arrayBuffer()) };
        const options = { model, baseUrl, requestKey, confirm };
        return inTurn(() =>
          outcomeOf({ name: description.name, isPreview, path, shelf, input, upload: file, options }),
        );
      };
    return Object.assign(calling(false), { description, preview: calling(true) });
  };
  return apart as unknown as Visit["apart"];
}
