// Times every page of the console on a long book. See the README beside this file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { backup } from "../../src/features/book/backup.ts";
import { status } from "../../src/features/book/status.ts";
import { direct } from "../../src/features/directing/directives.ts";
import { openBook } from "../../src/features/index.ts";
import { ingest } from "../../src/features/review/findings.ts";
import { packaged } from "../../src/host/package.ts";

const ROUNDS = 9;
const DIRECTIVES = 30;
const folder = mkdtempSync(join(tmpdir(), "serialist-console-"));
const path = join(folder, "book.db");
const original = openBook(process.argv[2]);
backup(original, path);
original.db.close();

const book = openBook(path);
const { scenes, chapters, words } = status(book);
const middle = Math.ceil(scenes.accepted / 2);
const [{ id: lead }] = book.view.ledger.mainCast(1);
const { text, hash } = book.view.manuscript.scene(middle) ?? { text: "", hash: "" };
// The rehearsal model's scenes are clean, and a real book's pages have more to show.
for (let n = 1; n <= DIRECTIVES; n++) direct(book, { kind: "veto", text: `No ferry number ${n}.` });
const finding = { rule: "motive", severity: "warning", message: "Nothing so far accounts for this.", quote: "" };
ingest(book, JSON.stringify(Array.from({ length: scenes.accepted }, (_, i) => ({ ...finding, scene: i + 1 }))));
book.db.close();

const PAGES = [
  ...["", "/live", "/chapters", "/chapters/1", `/chapters/${chapters.complete}`, `/scenes/${middle}`],
  ...["/direct", "/review", "/history", "/plans", "/charts", "/charts?from=1", "/publish", "/settings"],
  ...["/source", "/branches", "/timeline", "/habits", "/readers", "/release", `/release/${chapters.complete}`],
  ...["/model", "/backups", "/search?q=the&from=109"],
  ...["/cast", "/world", "/promises", "/secrets"].flatMap((page) => [page, `${page}?scene=${middle}`]),
  ...[`/cast?name=${lead}`, `/cast?pov=${lead}`, `/search?q=${encodeURIComponent(text.split(/\s+/, 6).join(" "))}`],
];

const PREVIEWS: Record<string, Record<string, string>> = {
  [`/scenes/${middle}/edit`]: { base: hash, text: `${text}\n\nThe bell rang twice.` },
  [`/scenes/${middle}/rewrite`]: {},
  [`/scenes/${middle}/move`]: { after: String(middle + 1) },
};

const posting = (fields: Record<string, string>) => ({ method: "POST", body: new URLSearchParams(fields) });

const manuscript = new FormData();
manuscript.append("asks", "yes");
manuscript.append(
  "manuscript",
  new File([Array.from({ length: 2000 }, (_, i) => `Chapter ${i + 1}\n\n${text}`).join("\n\n")], "long.txt"),
);

/** The console must go on answering during each of these. */
const SLOW: Record<string, RequestInit> = {
  "/books/book.db/export?format=epub": {},
  "/import": { method: "POST", body: manuscript },
  "/books/book.db/revert": posting({ revision: String(middle), confirmed: "yes" }),
};

const args = [packaged("dist", "cli.js"), "web", "--port", "0", "--database", path];
const child = spawn(process.execPath, args, { env: {}, stdio: ["ignore", "pipe", "ignore"] });
try {
  const url = new URL(String((await once(child.stdout, "data"))[0]));
  const cookie = (await fetch(url)).headers.get("set-cookie")?.split(";")[0] ?? "";
  const rows: Record<string, object> = {};
  for (const page of [...PAGES, ...Object.keys(PREVIEWS)]) {
    const sent = PREVIEWS[page] && posting(PREVIEWS[page]);
    const times: number[] = [];
    let bytes = 0;
    for (let round = 0; round < (sent ? 1 : ROUNDS); round++) {
      const began = performance.now();
      const response = await fetch(`${url.origin}/books/book.db${page}`, { headers: { cookie }, ...sent });
      bytes = (await response.arrayBuffer()).byteLength;
      times.push(Math.round(performance.now() - began));
      if (!response.ok) throw new Error(`${page} gave ${response.status}.`);
    }
    const median = times.toSorted((a, b) => a - b)[times.length >> 1];
    rows[page.slice(0, 30) || "/"] = { "first ms": times[0], "median ms": median, kB: Math.round(bytes / 1000) };
  }
  console.log(`${scenes.accepted} scenes, ${words} words`);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)}`);
  console.table(rows);
  for (const [path, sent] of Object.entries(SLOW)) {
    const began = performance.now();
    let status = 0;
    const slow = fetch(url.origin + path, { headers: { cookie }, redirect: "manual", ...sent }).then((response) => {
      status = response.status;
      return response.arrayBuffer();
    });
    let longest = 0;
    while (status === 0) {
      const asked = performance.now();
      await (await fetch(`${url.origin}/books/book.db/chapters`, { headers: { cookie } })).arrayBuffer();
      longest = Math.max(longest, performance.now() - asked);
      await setTimeout(100);
    }
    await slow;
    console.log(
      `${path}: ${status} in ${Math.round(performance.now() - began)} ms; the slowest page meanwhile, ${Math.round(longest)} ms`,
    );
  }
} finally {
  child.kill();
  await once(child, "close");
  rmSync(folder, { recursive: true });
}
