import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { addFact, correctFact, retractFact } from "./pages/facts.ts";
import { castPage, worldPage } from "./pages/sheets.ts";
import { promisesPage, secretsPage } from "./pages/threads.ts";
import { setGap, timelinePage } from "./pages/timeline.ts";

export const pages = bookRoutes()
  .get("/cast", page(castPage))
  .get("/world", page(worldPage))
  .get("/promises", page(promisesPage))
  .get("/secrets", page(secretsPage))
  .get("/timeline", page(timelinePage))
  .post("/gap", ...action(setGap))
  .post("/facts", ...action(addFact))
  .post("/facts/correct", ...action(correctFact))
  .post("/facts/retract", ...action(retractFact));
