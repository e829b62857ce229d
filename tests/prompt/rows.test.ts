import { expect, test } from "vitest";
import * as z from "zod";
import { wireSchema } from "../../src/models/schema.ts";
import { tabled, untabled } from "../../src/prompt/rows.ts";

const quote = z.string().describe("Exact words.");
const schema = z.object({
  summary: z.string(),
  facts: z.array(
    z.object({
      value: z.string(),
      ended: z.boolean(),
      passing: z.boolean().default(false),
      knownTo: z.array(z.string()),
      quote,
    }),
  ),
  moves: z.array(z.object({ move: z.enum(["paid", "advanced"]), quote })).default([]),
  secrets: z.array(z.object({ id: z.string(), stances: z.array(z.object({ who: z.string() })) })),
});

test("a table names its columns, and explains each once", () => {
  const { facts, moves, secrets } = wireSchema(tabled(schema)).properties;
  expect(facts.description).toMatch(/^Rows of \[value, marks, knownTo, quote\].*ended, passing.*quote: Exact words\.$/);
  expect(moves.description).toBe("Rows of [move, quote]. move: One of paid, advanced.");
  expect(secrets.items.type).toBe("object");
});

test("rows are read as the entries that they stand for", () => {
  const facts = [
    ["a scar", "", "", "the scar | the burn"],
    [56, "Passing, ended", "ilse, Old Tom", "fifty-six"],
    ["a debt", "ended", ["ilse", "tom"], "paid"],
  ];
  expect(schema.parse(untabled(schema, { summary: "It ends.", facts, secrets: [] })).facts).toEqual([
    { value: "a scar", ended: false, passing: false, knownTo: [], quote: "the scar | the burn" },
    { value: "56", ended: true, passing: true, knownTo: ["ilse", "Old Tom"], quote: "fifty-six" },
    { value: "a debt", ended: true, passing: false, knownTo: ["ilse", "tom"], quote: "paid" },
  ]);
});

test("a row that lacks a cell is not guessed at, and an entry with its names stands", () => {
  const moves = [["paid"], { move: "paid", quote: "at last" }];
  expect(untabled(schema, { moves }).moves).toEqual(moves);
});
