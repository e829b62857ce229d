// Writes one long rehearsal book through the built command, and measures what its length costs.
//   npx tsx research/scale/run.ts [SCENES] [FOLDER]
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { thawRequest } from "../../src/engine/frozen-request.ts";
import { openBook } from "../../src/features/index.ts";
import { joined } from "../../src/models/port.ts";
import { q } from "../../src/store/db.ts";
import { estimateTokens } from "../../src/text/words.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const scenes = Number(process.argv[2] ?? 10_000);
const cwd = process.argv[3] ?? mkdtempSync(join(tmpdir(), "serialist-scale-"));
mkdirSync(cwd, { recursive: true });

function timed(...args: string[]): number {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: {} });
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`);
  return performance.now() - began;
}

/** User and system time of all of a process's threads, from Linux's /proc. */
function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

async function write(): Promise<{ cpuAt: Map<number, number>; peakMb: number }> {
  timed(CLI, "new", "The Long Ferry", "--premise", "A ferry town.", "--scenes", String(scenes), "--seed", "1");
  // Without --until-idle the process outlives its last scene, so its peak memory can be read after the final export.
  const run = spawn(process.execPath, [CLI, "run", "--model", "rehearsal"], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const pid = run.pid ?? 0;
  const cpuAt = new Map<number, number>();
  let peakMb = 0;
  const watch = setInterval(() => {
    const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
    peakMb = Math.max(peakMb, Number(peak ?? 0) / 1024);
  }, 50);
  run.on("exit", () => clearInterval(watch));
  for await (const line of createInterface(run.stderr)) {
    const scene = /^scene (\d+)/.exec(line)?.[1];
    if (scene) cpuAt.set(Number(scene), cpuMs(pid));
    else if (line.startsWith("Waiting")) run.kill("SIGTERM");
  }
  if (run.exitCode === null) await once(run, "exit");
  if (!cpuAt.has(scenes)) throw new Error(`The run stopped after scene ${cpuAt.size - 1}.`);
  return { cpuAt, peakMb };
}

const median = (...args: string[]) => Array.from({ length: 21 }, () => timed(...args)).sort((a, b) => a - b)[10] ?? 0;

const { cpuAt, peakMb } = await write();
const perScene = (from: number) => ((cpuAt.get(from + 100) ?? 0) - (cpuAt.get(from) ?? 0)) / 100;
const [early, late] = [perScene(100), perScene(scenes - 100)];
const bare = median("-e", "0");

const { db, view, path } = openBook(join(cwd, "book.db"));
let proseBytes = 0;
for (let scene = 1; scene <= scenes; scene++) proseBytes += Buffer.byteLength(view.manuscript.scene(scene)?.text ?? "");
let longestPrompt = 0;
for (const { request } of db.all(q.selectFrom("calls").select("request").where("role", "=", "drafter"))) {
  const { system, user } = thawRequest(db.blobs, request);
  longestPrompt = Math.max(longestPrompt, estimateTokens(joined([...system, ...user])));
}
/** The tokens of every role's prompts, for each of the hundred scenes after one. */
function promptsPerScene(after: number): number {
  // A sitting's later scenes may have no call of their own.
  const callAfter = (scene: number) =>
    db.get(q.selectFrom("calls").select("id").where("scene", ">", view.places.sceneId(scene)).orderBy("id"))?.id ??
    Number.MAX_SAFE_INTEGER;
  const calls = q.selectFrom("calls").select("request");
  const rows = db.all(calls.where("id", ">=", callAfter(after)).where("id", "<", callAfter(after + 100)));
  const requests = rows.map(({ request }) => thawRequest(db.blobs, request));
  return requests.reduce((sum, { system, user }) => sum + estimateTokens(joined([...system, ...user])), 0) / 100;
}
const [earlyTokens, lateTokens] = [promptsPerScene(100), promptsPerScene(scenes - 100)];
const count = (kind: "entity" | "rule") => view.ledger.definitions(kind, scenes + 1).length;
const chapters = view.manuscript.completeChapters();
const claims = db.get(q.selectFrom("claims").select(q.fn.countAll<number>().as("count")))?.count ?? 0;
const load = `${(claims / scenes).toFixed(1)} claims a scene; ${(count("entity") / chapters).toFixed(1)} entities and ${(count("rule") / chapters).toFixed(1)} rules a chapter`;
const words = view.manuscript.words();
db.close();

const times = (ms: number) => `${ms.toFixed(0)} ms, ${(ms / bare).toFixed(1)}× bare Node (${bare.toFixed(0)} ms)`;
console.table({
  Book: `${scenes} scenes, ${words} words, in ${cwd}`,
  Load: load,
  "Prompts a scene": `${earlyTokens.toFixed(0)} tokens early, ${lateTokens.toFixed(0)} late: ${(lateTokens / earlyTokens).toFixed(2)}×`,
  "CPU a scene": `${early.toFixed(1)} ms early, ${late.toFixed(1)} ms late: ${(late / early).toFixed(2)}×`,
  "CPU a scene, by tenths": Array.from({ length: 10 }, (_, i) =>
    perScene(Math.max(0, Math.round(((i + 1) * scenes) / 10) - 100)).toFixed(0),
  ).join(" "),
  "Idle tick": times(median(CLI, "tick", "--model", "rehearsal")),
  Status: times(median(CLI, "status")),
  Database: `${(statSync(path).size / 1e6).toFixed(0)} MB, ${(statSync(path).size / proseBytes).toFixed(2)}× the prose`,
  "Peak memory of run": `${peakMb.toFixed(0)} MB`,
  "Longest drafter's prompt": `${longestPrompt} tokens`,
  Verify: `${(timed(CLI, "verify") / 1000).toFixed(1)} s`,
});
