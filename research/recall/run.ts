import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureRecall } from "./recall.ts";

const { values } = parseArgs({
  options: {
    gaps: { type: "string", default: "10,100,1000,9000" },
    each: { type: "string", default: "20" },
    keep: { type: "string" },
  },
});

const folder = mkdtempSync(join(tmpdir(), "serialist-recall-"));
const STRETCH = 500;
let cpu = process.cpuUsage();

function progress(scene: number): void {
  if (scene % STRETCH !== 0) return;
  const { user, system } = process.cpuUsage(cpu);
  cpu = process.cpuUsage();
  console.error(`scene ${scene}: ${((user + system) / 1000 / STRETCH).toFixed(1)} ms of CPU a scene`);
}

try {
  const path = values.keep ?? join(folder, "book.db");
  const { byGap, byKind, ...totals } = await measureRecall(
    path,
    values.gaps.split(",").map(Number),
    Number(values.each),
    progress,
  );
  console.table(byGap);
  console.table(byKind);
  console.log(totals);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
