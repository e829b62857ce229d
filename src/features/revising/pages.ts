import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { historyPage, revertBook } from "./pages/history.ts";
import { rename } from "./pages/rename.ts";
import * as structure from "./pages/structure.ts";
import { editScene, recheck, rewriteScene, undoEdit, withdrawRewrite } from "./pages/text.ts";

export const pages = bookRoutes()
  .get("/history", page(historyPage))
  .post("/revert", ...action(revertBook))
  .post("/undo", ...action(undoEdit))
  .post("/recheck", ...action(recheck))
  .post("/rename", ...action(rename))
  .post("/scenes/:scene/edit", ...action(editScene))
  .post("/scenes/:scene/rewrite", ...action(rewriteScene))
  .post("/scenes/:scene/withdraw", ...action(withdrawRewrite))
  .post("/scenes/:scene/move", ...action(structure.moveScene))
  .post("/scenes/:scene/delete", ...action(structure.deleteScene))
  .post("/insert-scene", ...action(structure.insertScene))
  .post("/add-chapter", ...action(structure.addChapter))
  .post("/chapters/:chapter/retitle", ...action(structure.retitleChapter))
  .post("/chapters/:chapter/split", ...action(structure.splitChapter))
  .post("/chapters/:chapter/merge", ...action(structure.mergeChapter))
  .post("/chapters/:chapter/delete", ...action(structure.deleteChapter));
