-- The full-text index keeps no text of its own.
CREATE VIRTUAL TABLE passages_fts USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'porter unicode61');
