import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { contentsPage } from "./pages/contents.ts";
import { putAway, saveSettings, settingsPage } from "./pages/settings.ts";

export const pages = bookRoutes()
  .get("/chapters", page(contentsPage))
  .get("/settings", page(settingsPage))
  .post("/settings", ...action(saveSettings))
  .post("/put-away", ...action(putAway));
