import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { digest } from "../../src/prose/digest.ts";

/**
 * A proxy on loopback in front of a model server, for tests that must act while a call is in flight. `hold(n)` is
 * awaited before the nth request is passed on. `seen` has a digest of every request.
 */
export async function proxyTo(target, hold = () => {}) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    if (!body) return;
    await hold(seen.push(digest(body)));
    const reply = await fetch(target + request.url, {
      method: "POST",
      body,
      headers: { "content-type": "application/json" },
    });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { seen, flags: ["--model", "openai:rehearsal", "--base-url", `http://127.0.0.1:${server.address().port}/v1`] };
}
