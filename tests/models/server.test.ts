import { expect, test } from "vitest";
import { writtenBook } from "../support/books.ts";
import { ask, PROTOCOLS, request, SCHEMA, serve, wired } from "./wire.ts";

const user = { role: "user", content: "Hello." };
const MESSAGE = { model: "m", max_tokens: 500, messages: [user] };
const cached = { type: "text", text: "a", cache_control: { type: "ephemeral" } };
const withField = (field) => ({ ...SCHEMA, properties: { status: field } });
const format = (schema) => ({ output_config: { format: { type: "json_schema", schema } } });
const strict = (schema) => ({
  response_format: { type: "json_schema", json_schema: { name: "n", strict: true, schema } },
});

async function statusOf(url, body) {
  const headers = { "anthropic-version": "2023-06-01" };
  return (await fetch(url, { method: "POST", headers, body: JSON.stringify({ ...MESSAGE, ...body }) })).status;
}

test("the server refuses what Anthropic refuses", async () => {
  const url = `${(await serve("anthropic")).url}/v1/messages`;
  expect(await statusOf(url, format(SCHEMA))).toBe(200);
  const refused = [
    ...[
      { temperature: 1 },
      { top_p: 1 },
      { top_k: 1 },
      { thinking: { type: "disabled" } },
      { tool_choice: { type: "any" } },
    ],
    { messages: [user, { role: "assistant", content: "{" }] },
    { system: Array(5).fill(cached) },
    ...[
      { type: "integer", minimum: 1 },
      { type: "string", nullable: true },
      { type: "array", minItems: 2 },
      { type: "object" },
      { $ref: "#" },
    ].map((field) => format(withField(field))),
    format({
      ...SCHEMA,
      properties: Object.fromEntries(Array.from({ length: 25 }, (_, i) => [i, { type: "string" }])),
    }),
  ];
  for (const body of refused) expect([body, await statusOf(url, body)]).toEqual([body, 400]);
});

test("the server refuses what OpenAI refuses", async () => {
  const url = `${(await serve("openai")).url}/v1/chat/completions`;
  expect(await statusOf(url, strict(SCHEMA))).toBe(200);
  const refused = [
    { top_k: 1 },
    { model: "gpt-5" },
    { response_format: { type: "json_object" } },
    { stream_options: { include_usage: true } },
    strict({ ...SCHEMA, required: [] }),
  ];
  for (const body of refused) expect([body, await statusOf(url, body)]).toEqual([body, 400]);
});

test("a prefix is read from the cache only if it is long enough, marked, unchanged, in reach and fresh", async () => {
  let now = 0;
  const { table } = await serve("anthropic", undefined, { now: () => now });
  const part = (text, breakpoint) => ({ name: "part", reason: "", text, breakpoint });
  const long = "word ".repeat(1520);
  const meter = async (...system) => {
    const { usage } = await ask(table, request({ system }));
    return [usage.cacheReadTokens, usage.cacheWriteTokens];
  };
  expect(await meter(part("Short.", true))).toEqual([0, 0]);
  expect(await meter(part(long))).toEqual([0, 0]);
  expect(await meter(part(long, true))).toEqual([0, 2000]);
  expect(await meter(part(long), part("abc", true))).toEqual([2000, 1]);
  expect(await meter(part("abc"), part(long, true))).toEqual([0, 2001]);
  expect(await meter(part(long), ...Array(20).fill(part("x")), part("y", true))).toEqual([0, 2021]);
  expect(await meter(part(long, true), ...["a", "b", "c", "d", "e"].map((text) => part(text, true)))).toEqual([
    2000, 5,
  ]);
  now = 301_000;
  expect(await meter(part(long, true))).toEqual([0, 2000]);
});

test.each(PROTOCOLS)(
  "a book written over %s is the rehearsal's own, and its later drafts read from the cache",
  async (protocol) => {
    const { book, run, calls } = await wired(protocol, undefined, { scenes: 2, server: { cacheMinimum: 512 } });
    await run();
    expect(book.view.manuscript.head()).toBe((await writtenBook({ scenes: 2 })).view.manuscript.head());
    expect(book.view.book.field("prose")).toBe("rehearsal");
    expect(calls().findLast(({ role }) => role === "drafter").cache_read_tokens).toBeGreaterThan(512);
  },
);
