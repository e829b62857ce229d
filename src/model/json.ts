import type { z } from "zod";

/** The one JSON object in a reply, or the reason that there is none. */
export function recoverJson(reply: string): { value: unknown } | { problem: string } {
  const [start, end] = [reply.indexOf("{"), reply.lastIndexOf("}")];
  if (start < 0 || end < start) return { problem: "The reply holds no JSON object." };
  try {
    return { value: JSON.parse(reply.slice(start, end + 1)) };
  } catch (error) {
    return { problem: `The reply is not valid JSON: ${(error as Error).message}` };
  }
}

const PLACEHOLDER = /^[[<(]?(?:placeholder|tbd|todo|lorem ipsum.*|string|\.\.\.|…)[\]>)]?$/i;

function placeholders(value: unknown, path: string): string[] {
  if (typeof value === "string") return PLACEHOLDER.test(value.trim()) ? [`${path} is a placeholder.`] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => placeholders(each, path ? `${path}.${key}` : key));
}

/** A reply as the value that its schema describes, or what to tell the model is wrong with it. */
export function parseReply<T>(reply: string, schema: z.ZodType<T>): { value: T } | { problems: string[] } {
  const json = recoverJson(reply);
  if ("problem" in json) return { problems: [json.problem] };
  const parsed = schema.safeParse(json.value);
  if (!parsed.success)
    return { problems: parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`) };
  const problems = placeholders(parsed.data, "");
  return problems.length > 0 ? { problems } : { value: parsed.data };
}
