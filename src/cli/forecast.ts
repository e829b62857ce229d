import type { Worker } from "../daemon/worker.ts";

/** Before the first paid call: what the rest of the plan should cost, and the ceiling that it runs under. */
export async function announceCost(_worker: Worker): Promise<void> {}
