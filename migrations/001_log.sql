-- A book is one file. Its truth is `events`, a hash chain, with long values kept once in `blobs`.
-- Every other table is a projection that `verify` can rebuild from those two, except `jobs`, the queue, which
-- holds only leases and waits and can be lost without losing work.
-- Times are milliseconds since the epoch. Hashes are the first 128 bits of SHA-256, in hex.

CREATE TABLE blobs (
  id INTEGER PRIMARY KEY, -- 1, 2, 3 with no gaps, so that a lost row shows
  hash TEXT NOT NULL UNIQUE,
  body BLOB NOT NULL -- UTF-8, deflated
) STRICT;

CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  type TEXT NOT NULL,
  version INTEGER NOT NULL,
  payload TEXT NOT NULL, -- JSON, in which {"$text": hash} and {"$json": hash} stand for blobs
  blobs INTEGER NOT NULL, -- how many blobs the book held after this event
  hash TEXT NOT NULL -- of this row and the hash before it
) STRICT;

-- The last link, so that a lost last event shows.
CREATE TABLE chain (
  seq INTEGER PRIMARY KEY,
  hash TEXT NOT NULL
) STRICT;

-- The journal. A call is reserved at its worst case before it is sent, and settled when it ends.
CREATE TABLE calls (
  id INTEGER PRIMARY KEY, -- the event that reserved it
  job TEXT NOT NULL,
  step TEXT NOT NULL,
  role TEXT NOT NULL,
  model TEXT NOT NULL,
  chapter INTEGER NOT NULL,
  request TEXT NOT NULL, -- a blob that lists the blobs of its sections
  started_at INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('reserved', 'answered', 'failed', 'unknown')),
  settled INTEGER, -- the event that settled it
  answer TEXT, -- a blob: the raw reply
  detail TEXT NOT NULL, -- why the reply stopped, or why there is none
  input_tokens INTEGER NOT NULL, -- cached ones included
  cache_read_tokens INTEGER NOT NULL,
  cache_write_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  micro_usd INTEGER, -- null where the model has no price
  estimated INTEGER NOT NULL,
  ms INTEGER
) STRICT;
CREATE INDEX calls_by_step ON calls (job, step);

-- Running totals of `calls`, so that checking a ceiling reads two rows.
CREATE TABLE usage (
  period TEXT PRIMARY KEY, -- a UTC day, or 'all'
  calls INTEGER NOT NULL,
  unknown_calls INTEGER NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  micro_usd INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE jobs (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  role TEXT NOT NULL,
  args TEXT NOT NULL,
  chapter INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('queued', 'running', 'parked', 'done', 'dropped')),
  frozen TEXT, -- JSON: what the role has read of the book, kept until the job ends
  token TEXT,
  holder TEXT,
  expires_at INTEGER,
  not_before INTEGER NOT NULL DEFAULT 0,
  wait TEXT, -- JSON: why it is waiting or parked
  setbacks INTEGER NOT NULL DEFAULT 0, -- outages in a row, for the back-off
  crashes INTEGER NOT NULL DEFAULT 0, -- in a row, with no answer stored between them
  revivals INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX jobs_by_state ON jobs (state);
