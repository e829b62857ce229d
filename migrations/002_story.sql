-- The story as the head has it. Scenes, chapters and arcs are numbered from 1 through the whole serial, and no act
-- renumbers them, so a number is also an identity. Columns marked "blob" hold a hash.

CREATE TABLE book (
  field TEXT PRIMARY KEY,
  value TEXT NOT NULL -- JSON
) STRICT;

-- Two lineages. Each revision's hash covers its parent and what it changed; the highest number is the head.
CREATE TABLE revisions (
  lineage TEXT NOT NULL CHECK (lineage IN ('manuscript', 'plan')),
  number INTEGER NOT NULL,
  hash TEXT NOT NULL,
  event INTEGER NOT NULL, -- which carries the reason and the changes
  PRIMARY KEY (lineage, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE plans (
  slot TEXT NOT NULL CHECK (slot IN ('series', 'arc', 'chapter', 'lock', 'steer')),
  id ANY NOT NULL,
  first_scene INTEGER, -- of an arc or chapter
  plan TEXT NOT NULL, -- blob
  PRIMARY KEY (slot, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX plans_by_scene ON plans (slot, first_scene);

CREATE TABLE scenes (
  number INTEGER PRIMARY KEY,
  text TEXT NOT NULL, -- blob
  words INTEGER NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('model', 'imported', 'edited')),
  decision TEXT NOT NULL,
  extraction TEXT, -- blob; null until the scene has been read into the ledger
  accepted_at INTEGER NOT NULL
) STRICT;
CREATE INDEX scenes_unread ON scenes (number) WHERE extraction IS NULL;
CREATE INDEX scenes_by_time ON scenes (accepted_at);

-- Hashes of each scene's 50-word blocks, for the gate against repeated passages.
CREATE TABLE fingerprints (
  hash INTEGER NOT NULL,
  scene INTEGER NOT NULL,
  PRIMARY KEY (hash, scene)
) STRICT, WITHOUT ROWID;

CREATE TABLE decisions (
  scene INTEGER NOT NULL,
  id TEXT NOT NULL,
  event INTEGER NOT NULL, -- which carries the decision
  PRIMARY KEY (scene, id)
) STRICT, WITHOUT ROWID;

-- Findings on the head's text and from outside. Those on rejected candidates stay with their decisions.
CREATE TABLE findings (
  scene INTEGER NOT NULL,
  id TEXT NOT NULL,
  severity TEXT NOT NULL,
  source TEXT NOT NULL,
  body TEXT NOT NULL, -- JSON
  PRIMARY KEY (scene, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX findings_blocking ON findings (source, scene) WHERE severity = 'blocking';

CREATE TABLE dismissals (
  finding TEXT PRIMARY KEY,
  reason TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- What each scene asked of the book before it. After a change, the scenes with other answers are the ones to recheck.
CREATE TABLE questions (
  scene INTEGER NOT NULL,
  question TEXT NOT NULL,
  answer TEXT NOT NULL, -- a digest
  PRIMARY KEY (scene, question)
) STRICT, WITHOUT ROWID;

-- A row exists once everything under it is there to be summarised. It is current while the two sources agree.
CREATE TABLE summaries (
  level TEXT NOT NULL CHECK (level IN ('chapter', 'arc', 'volume')),
  number INTEGER NOT NULL,
  source TEXT NOT NULL,
  written_from TEXT,
  summary TEXT, -- blob
  PRIMARY KEY (level, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX summaries_due ON summaries (level, number) WHERE source IS NOT written_from;

CREATE TABLE takes (
  subject TEXT PRIMARY KEY,
  number INTEGER NOT NULL,
  failures INTEGER NOT NULL,
  note TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Open ones only; the log has the rest.
CREATE TABLE proposals (
  hash TEXT PRIMARY KEY,
  subject TEXT NOT NULL,
  event INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Open ones only.
CREATE TABLE errands (
  key TEXT PRIMARY KEY,
  event INTEGER NOT NULL,
  job TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;
CREATE INDEX errands_in_order ON errands (event);

-- Typed values that are read back only by kind, key or coordinate (story/records.ts).
CREATE TABLE records (
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  at INTEGER NOT NULL,
  event INTEGER NOT NULL,
  body TEXT NOT NULL, -- blob
  PRIMARY KEY (kind, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_by_coordinate ON records (kind, at);
