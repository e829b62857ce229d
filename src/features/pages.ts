import { bookRoutes, outerRoutes } from "../ui/web/routes.ts";
import { pages as backups } from "./backups/pages.ts";
import { pages as book } from "./book/pages.ts";
import { pages as branching } from "./branching/pages.ts";
import { pages as directing } from "./directing/pages.ts";
import { pages as doctor } from "./doctor/pages.ts";
import { pages as importing, outerPages as uploading } from "./importing/pages.ts";
import { pages as inspecting } from "./inspecting/pages.ts";
import { pages as ledger } from "./ledger/pages.ts";
import { pages as outlining } from "./outlining/pages.ts";
import { pages as planning } from "./planning/pages.ts";
import { pages as publishing } from "./publishing/pages.ts";
import { pages as readers } from "./readers/pages.ts";
import { pages as rereading } from "./rereading/pages.ts";
import { pages as review } from "./review/pages.ts";
import { pages as revising } from "./revising/pages.ts";
import { pages as running } from "./running/pages.ts";
import { pages as search } from "./search/pages.ts";
import { outerPages as shelf } from "./shelf/pages.ts";

export { overviewPage } from "./running/pages.ts";

/** The pages that are about no one book. */
export const outerPages = outerRoutes().route("/", shelf).route("/", uploading);

/** Every feature's pages within a book. */
export const bookPages = bookRoutes();
for (const pages of [
  backups,
  book,
  branching,
  directing,
  doctor,
  importing,
  inspecting,
  ledger,
  outlining,
  planning,
  publishing,
  readers,
  rereading,
  review,
  revising,
  running,
  search,
])
  bookPages.route("/", pages);
