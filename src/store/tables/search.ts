/** The tables of `migrations/004_search.sql`, which explains their columns. */
export interface SearchTables {
  passages_fts: { rowid: number; text: string };
}
