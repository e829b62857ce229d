import { sql } from "kysely";
import { wordKeys } from "../prose/words.ts";
import { type Db, q } from "./db.ts";

export interface Hit {
  scene: number;
  text: string;
}

export interface Bounds {
  before: number;
  limit: number;
}

/** Puts a scene's text in the index, or with null takes it out. */
export function indexScene(db: Db, scene: number, text: string | null, replacing: boolean): void {
  if (replacing) db.run(q.deleteFrom("passages_fts").where("rowid", "=", scene));
  if (text !== null) db.run(q.insertInto("passages_fts").values({ rowid: scene, text }));
}

export function searchView(db: Db) {
  return {
    /** The best passage of each of `limit` distinct scenes before a coordinate. */
    find(query: string, { before, limit }: Bounds): Hit[] {
      const terms = wordKeys(query).map((word) => `"${word}"`);
      if (terms.length === 0) return [];
      const ranked = sql<Hit>`
        select scenes.number as scene, scenes.text from passages_fts join scenes on scenes.number = passages_fts.rowid
        where passages_fts match ${terms.join(" OR ")} and passages_fts.rowid < ${before} order by rank limit ${limit}`;
      return db.all(ranked.compile(q)).map(({ scene, text }) => ({ scene, text: db.blobs.get(text) }));
    },
  };
}
