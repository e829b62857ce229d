import pRetry, { AbortError } from "p-retry";
import type { Config } from "./config.ts";
import { messageOf } from "./fault.ts";
import { checkAddress, guardedFetch } from "./outbound.ts";
import { runProgram } from "./subprocess.ts";

/** A listener that hangs holds up the book for no longer than this on each try. */
const TIMEOUT_MS = 10_000;

/** A webhook's path is its secret, so an error names only the host. */
async function toWebhook(address: string, body: string): Promise<void> {
  const { host } = checkAddress(address);
  const send = async () => {
    const init = { method: "POST", headers: { "content-type": "application/json" }, body };
    const response = await guardedFetch(address, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      (error) => {
        throw new AbortError(`${host} could not be reached: ${messageOf(error.cause ?? error)}`);
      },
    );
    await response.body?.cancel();
    const problem = `${host} answered ${response.status}.`;
    if (!response.ok)
      throw response.status >= 500 || response.status === 429 ? new Error(problem) : new AbortError(problem);
  };
  await pRetry(send, { retries: 2, minTimeout: 250 });
}

async function toCommand(command: string[], input: string): Promise<void> {
  const { code } = await runProgram(command, { input, timeoutMs: TIMEOUT_MS });
  if (code !== 0) throw new Error(`${command[0]} ${code === null ? "was stopped" : `exited with ${code}`}.`);
}

/** Sends a notification as JSON: the body of a POST, or a line on a command's stdin. One failing does not stop the other. */
export async function deliver(
  { webhook, command }: NonNullable<Config["notify"]>,
  notification: object,
): Promise<void> {
  const json = JSON.stringify(notification);
  const deliveries = [webhook && toWebhook(webhook, json), command && toCommand(command, `${json}\n`)];
  await Promise.allSettled(deliveries);
  await Promise.all(deliveries);
}
