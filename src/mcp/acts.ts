import { z } from "zod";
import { answerRequest, takeRequests } from "../operator/exchange.ts";
import { status } from "../operator/status.ts";
import { type Tool, tool } from "./tool.ts";

export const ACTS: Record<string, Tool> = {
  take_request: tool(
    `Be the book's model. Works the book as far as the answers so far allow, and returns the oldest request that it \
waits on. Reply with answer_request, then call this again. With no request, \`status\` says whether the book is done.`,
    { name: z.string().describe("One of `others`, in place of the oldest.").optional() },
    async (book, { name }, options) => {
      const requests = await takeRequests(book, options);
      const request = requests.find((each) => each.name === name) ?? requests[0];
      if (!request) return { request: null, status: status(book) };
      return { request, others: requests.filter((each) => each !== request).map((each) => each.name) };
    },
  ),
  answer_request: tool(
    "Answers a request from take_request. The answer passes the same gates and audit as any model's.",
    { name: z.string(), answer: z.string().describe("The whole reply and nothing else: prose, or one JSON object.") },
    (book, { name, answer }, options) => {
      answerRequest(book, options, name, answer);
      return { answered: name };
    },
  ),
};
