import type { Result } from "./result.ts";
import type { Worker } from "./worker.ts";

export async function notify(_worker: Worker, _result: Result): Promise<void> {}
