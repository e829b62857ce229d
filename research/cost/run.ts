// Prices some chapters of a book from its journal.
//   npx tsx research/cost/run.ts BOOK FIRST LAST
import { thawRequest } from "../../src/engine/frozen-request.ts";
import { workOf } from "../../src/features/book/index.ts";
import { closeBook, openBook } from "../../src/index.ts";
import { joined } from "../../src/models/port.ts";
import { q } from "../../src/store/db.ts";

const CHARACTERS_A_TOKEN = 3.8;
/** claude-opus-5-6, in USD per million tokens. */
const PRICE = { input: 4, output: 20, cacheRead: 0.2 };
const BATCH_SHARE = 0.5;

const [path = "book.db", first = 1, last = 1] = process.argv
  .slice(2)
  .map((each, i) => (i > 0 ? Number(each) : each)) as [string?, number?, number?];
const book = openBook(path);
const { db, view } = book;
const chapters = view.plan.chapters(first, last);
const scenes = view.manuscript.scenes(chapters[0]?.firstScene ?? 1, chapters.at(-1)?.lastScene ?? 0);
const thousands = scenes.reduce((sum, { words }) => sum + words, 0) / 1000;
const answered = db.all(q.selectFrom("calls").selectAll().where("state", "=", "answered").orderBy("id"));

/** Work that comes once an arc is counted from its latest job up to these chapters, at its rate. */
const ONCE_AN_ARC = ["director", "read-through"];
const periodic = ONCE_AN_ARC.flatMap((role) => {
  const job = answered.findLast(
    (call) => call.role === role && (view.places.ofChapter(call.chapter) ?? 0) <= last,
  )?.job;
  const weight = chapters.length / view.book.settings().arcChapters;
  return answered.filter((call) => call.job === job && call.role === role).map((call) => ({ call, weight }));
});
const own = answered.filter(
  ({ role, chapter }) => !ONCE_AN_ARC.includes(role) && chapters.some(({ id }) => id === chapter),
);

/** What the call before it of the same work had cached: its sections through the last breakpoint that this one shares. */
const lastSections = new Map<string, string[]>();
function cachedCharacters(work: string, sections: { text: string; breakpoint?: boolean }[]): number {
  const before = lastSections.get(work) ?? [];
  lastSections.set(
    work,
    sections.map(({ text }) => text),
  );
  const differs = sections.findIndex(({ text }, i) => text !== before[i]);
  const shared = sections.slice(0, differs < 0 ? undefined : differs);
  return joined(shared.slice(0, shared.findLastIndex(({ breakpoint }) => breakpoint) + 1)).length;
}

const rows = new Map<string, { calls: number; in: number; out: number; cached: number; repeats: number }>();
for (const { call, weight } of [...own.map((call) => ({ call, weight: 1 })), ...periodic]) {
  const { system, user, schema } = thawRequest(db.blobs, call.request);
  const form = { text: schema ? JSON.stringify(schema) : "" };
  const work = workOf(call);
  const row = rows.get(work) ?? { calls: 0, in: 0, out: 0, cached: 0, repeats: 0 };
  rows.set(work, {
    calls: row.calls + weight,
    in: row.in + weight * (joined([...system, ...user]).length + form.text.length),
    out: row.out + weight * db.blobs.get(call.answer ?? "").length,
    repeats: row.repeats + Number(lastSections.has(work)),
    cached: row.cached + cachedCharacters(work, [form, ...system, ...user]),
  });
}

const usd = (characters: number, price: number) => (characters / CHARACTERS_A_TOKEN / 1e6 / thousands) * price;
const priced = [...rows].map(([work, { calls, cached, repeats, ...size }]) => {
  const uncached = usd(size.in, PRICE.input) + usd(size.out, PRICE.output);
  // In a running book the first call finds a warm cache too.
  const read = repeats && (cached / repeats) * calls;
  return {
    work,
    "calls a chapter": calls / chapters.length,
    "characters in": size.in / thousands,
    "characters out": size.out / thousands,
    uncached,
    cached: uncached - usd(read, PRICE.input - PRICE.cacheRead),
    "by batch": uncached * BATCH_SHARE,
  };
});
const columns = Object.keys(priced[0] ?? {}).slice(1) as Exclude<keyof (typeof priced)[number], "work">[];
const line = (some: typeof priced) =>
  Object.fromEntries(
    columns.map((name) => [name, Number(some.reduce((sum, row) => sum + row[name], 0).toPrecision(3))]),
  );
console.log(`For each 1,000 of ${Math.round(thousands * 1000)} words:`);
console.table({ ...Object.fromEntries(priced.map((row) => [row.work, line([row])])), all: line(priced) });
closeBook(book);
