-- One row for each passage of a few sentences. Its rowid is scene * 1024 + the passage's place in the scene.
-- The index keeps no text and no positions: it only says which passages hold a term, and store/search/ ranks them.
-- Terms arrive folded and split by prose/passages.ts, so the tokenizer has only to stem them.
CREATE VIRTUAL TABLE passages_fts USING fts5 (
  text, content = '', contentless_delete = 1, detail = none, tokenize = 'porter ascii'
);

-- Lets a process read only the embeddings that were written since it last looked.
CREATE INDEX records_by_event ON records (kind, event);
