import { sql } from "kysely";
import type { Call } from "./calls.ts";
import { type Db, q } from "./db.ts";

/** The roles that run once, such as the listing, are among a book's first calls; the others recur among its last. */
const WINDOW = { first: 50, last: 2000 };

/** The latest call of each role, in the order in which the roles first appear. */
export const latestCalls = (db: Db): Call[] =>
  db.all(
    sql<Call>`
      with seen as (
        select * from (select id, role from calls order by id limit ${WINDOW.first})
        union select * from (select id, role from calls order by id desc limit ${WINDOW.last})
      )
      select calls.* from (select min(id) as first, max(id) as last from seen group by role)
      join calls on calls.id = last order by first`.compile(q),
  );
