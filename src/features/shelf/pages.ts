import type { Answer, OuterVisit, Page } from "../../ui/web/page.ts";
import { action, outerRoutes, page } from "../../ui/web/routes.ts";
import { saveCeilings, shelfFragment, shelfPage } from "./pages/shelf.ts";
import { startFromBrief, startPage } from "./pages/start.ts";

const homePage = (visit: OuterVisit): Page => (visit.shelf ? shelfPage(visit, visit.shelf) : startPage(visit));

const liveShelf = (visit: OuterVisit): Answer =>
  visit.shelf ? { fragment: shelfFragment(visit, visit.shelf) } : new Response(null, { status: 404 });

export const outerPages = outerRoutes()
  .get("/", page(homePage))
  .get("/live", page(liveShelf))
  .get("/new", page(startPage))
  .post("/ceilings", ...action(saveCeilings))
  .post("/new", ...action(startFromBrief));
