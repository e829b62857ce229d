import { basename, dirname } from "node:path";
import { type Context, Hono } from "hono";
import { createMiddleware } from "hono/factory";
import { raw } from "hono/html";
import { HTTPException } from "hono/http-exception";
import { at, closeBook, onBranch, withBook } from "../../features/index.ts";
import * as operations from "../../features/operations.ts";
import * as pages from "../../features/pages.ts";
import type { Background, Desk } from "../../features/shelf/index.ts";
import { asFault, Fault, messageOf } from "../../host/fault.ts";
import { log } from "../../host/log.ts";
import { type Answer, baseOf, type OuterVisit, type Visit } from "../../ui/web/page.ts";
import type { Answering, Shell } from "../../ui/web/routes.ts";
import { apartFrom } from "./apart/apart.ts";
import { assets } from "./assets.ts";
import { type Access, guard } from "./guard.ts";
import { Recent } from "./recent.ts";
import { requestOf } from "./request.ts";
import { faultPage, problem, responder } from "./respond.ts";

export function consoleApp(desk: Desk, background: Background, access: Access): Hono {
  const respond = responder(desk.shelf !== undefined);
  const apart = apartFrom(desk.shelf);

  /** A book is opened for each request, so that a restored or replaced file is never shown stale. */
  async function visitBook(c: Context, path: string, answering: Answering<Visit>): Promise<Response> {
    const request = { ...(await requestOf(c, background)), apart, site: at(path), folder: dirname(path) };
    const base = baseOf(basename(path));
    return withBook(path, async (book) => {
      const here = c.req.path.replace(/^\/books\/[^/]+|\/$/g, "");
      const within = { title: operations.extent(book).title, base, here };
      const begin: Visit["begin"] = (name, work) => {
        if (background.errand(`${path} ${name}`)?.state === "working")
          throw new Fault("That is still under way. Wait for it to end.");
        const options = { ...request.options, requestKey: undefined, confirm: undefined, stop: background.signal };
        background.begin(
          `${path} ${name}`,
          withBook(path, (own) => work(own, options)),
        );
      };
      const errand = (name: string) => background.errand(`${path} ${name}`);
      const closed: Visit["closed"] = async (work) => {
        await background.stop(book);
        closeBook(book);
        return work(at(path));
      };
      // The one place where markup is not made by the `html` tag. The operation escapes the text itself.
      const prose = (text: string) => raw(operations.proseHtml(book, { text }));
      const visitOf = (line: Visit["book"]): Visit => ({
        ...{ ...request, book: line, base, prose, begin, errand, closed },
        nameOf: (id) => operations.nameOf(line, { id }),
        onBranch: (name) => visitOf(onBranch(book, name)),
      });
      try {
        return await respond(c, await answering(visitOf(book)), 200, within);
      } catch (error) {
        if (!(error instanceof Fault)) throw asFault(error, path) ?? error;
        const isAct = c.req.method === "POST";
        return respond(c, faultPage(isAct ? "Not done" : "Not here", error, base), isAct ? 400 : 404, within);
      }
    });
  }

  const inBook = createMiddleware<Shell<Visit>>(async (c, next) => {
    const path = desk.paths().find((each) => basename(each) === c.req.param("book"));
    if (!path) return c.notFound();
    c.set("serve", (answering) => visitBook(c, path, answering));
    return next();
  });

  // A form that makes a book has no book yet to keep its request key in.
  const answers = new Recent<Promise<Answer>>();

  const outside = createMiddleware<Shell<OuterVisit>>((c, next) => {
    c.set("serve", async (answering) => {
      const request = await requestOf(c, background);
      const site = { ...at(desk.path), pathFor: desk.placeFor };
      const answer = async () => answering({ ...request, apart, site, shelf: desk.shelf });
      const { requestKey } = request.options;
      return respond(c, await (requestKey ? once(requestKey, answer) : answer()));
    });
    return next();
  });

  function once(key: string, answer: () => Promise<Answer>): Promise<Answer> {
    const answered = answers.get(key) ?? answer();
    answers.set(key, answered);
    answered.catch(() => answers.delete(key));
    return answered;
  }

  const app = new Hono({ strict: false });
  app.use(guard(access));
  app.route("/assets", assets);
  app.use("/books/:book/*", inBook);
  app.route("/books/:book", pages.bookPages);
  app.get("/", (c, next) => {
    const [only] = desk.shelf ? [] : desk.paths();
    return only ? visitBook(c, only, pages.overviewPage) : next();
  });
  app.use(outside);
  app.route("/", pages.outerPages);

  app.notFound((c) => respond(c, problem("Not here", "There is no such page or book."), 404));
  app.onError((error, c) => {
    if (error instanceof HTTPException && error.status === 413)
      return respond(c, problem("Too large", error.message), 413);
    const fault = asFault(error);
    if (fault) return respond(c, faultPage("Not done", fault), 400);
    log("error", "The console met a bug.", { path: c.req.path, err: error });
    return respond(c, problem("Unexpected error", messageOf(error)), 500);
  });
  return app;
}
