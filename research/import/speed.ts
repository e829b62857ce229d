// Times the built `import` on a text file, and on ten of it end to end. See README.md.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [path] = process.argv.slice(2);
if (!path) throw new Error("Usage: tsx research/import/speed.ts FILE");

const whole = readFileSync(path, "utf8");
const story = whole.slice(whole.lastIndexOf("BOOK ONE"), whole.search(/^\W*End of (?:the )?Project Gutenberg/im));

/** Each copy has its vowels exchanged in another way, or the store would keep one copy of each scene for all ten. */
function copy(number: number): string {
  const vowels = number < 5 ? "aeiou" : "uoiea";
  return story.replace(/[aeiou]/g, (vowel) => vowels.charAt(("aeiou".indexOf(vowel) + number) % 5));
}

const REPORT = "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
const folder = mkdtempSync(join(tmpdir(), "serialist-"));
try {
  console.log("| Input | Chapters | Words | Wall | CPU | Peak memory |\n|---|---|---|---|---|---|");
  const inputs = { Once: whole, "Ten times": Array.from({ length: 10 }, (_, i) => copy(i)).join("") };
  for (const [name, text] of Object.entries(inputs)) {
    const file = join(folder, `${name}.txt`);
    writeFileSync(file, text);
    const args = ["--import", REPORT, "dist/cli.js", "import", file, "--database", `${file}.db`, "--json"];
    const start = performance.now();
    const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 1e8 });
    const wall = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(stderr);
    const { chapters, words } = JSON.parse(stdout);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.slice(stderr.lastIndexOf("{")));
    const cpu = (userCPUTime + systemCPUTime) / 1e6;
    console.log(
      `| ${name} | ${chapters} | ${words} | ${wall.toFixed(1)} s | ${cpu.toFixed(1)} s | ${Math.round(maxRSS / 1024)} MB |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
