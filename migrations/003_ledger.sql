-- The ledger. A row at (scene, layer, seq) holds from after that scene; scene 0 is before the story.
-- Layer 0 is the scene's own text, and is replaced when the head selects another extraction. Higher layers are world
-- proposals and operator's amendments, in the order they came. Supersession is derived, never stored.

CREATE TABLE layers (
  scene INTEGER NOT NULL,
  layer INTEGER NOT NULL,
  source TEXT NOT NULL CHECK (source IN ('world', 'operator')),
  chapter INTEGER, -- that a world proposal follows; 0 for the seed
  PRIMARY KEY (scene, layer)
) STRICT, WITHOUT ROWID;
CREATE INDEX layers_by_chapter ON layers (chapter);

CREATE TABLE definitions (
  scene INTEGER NOT NULL,
  layer INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('entity', 'rule', 'predicate', 'secret', 'promise')),
  id TEXT NOT NULL,
  main INTEGER NOT NULL, -- a character with a profile
  body TEXT NOT NULL, -- JSON
  PRIMARY KEY (scene, layer, seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX definitions_by_id ON definitions (kind, id, scene);
CREATE INDEX definitions_by_kind ON definitions (kind, main, scene);

-- Every name and alias, found by its first word.
CREATE TABLE names (
  scene INTEGER NOT NULL,
  layer INTEGER NOT NULL,
  entity TEXT NOT NULL,
  name TEXT NOT NULL,
  first_word TEXT NOT NULL,
  PRIMARY KEY (scene, layer, entity, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_word ON names (first_word, name);

CREATE TABLE claims (
  scene INTEGER NOT NULL,
  layer INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  id TEXT NOT NULL,
  entity TEXT NOT NULL,
  predicate TEXT NOT NULL,
  object TEXT NOT NULL,
  value TEXT NOT NULL,
  ended INTEGER NOT NULL,
  flashback INTEGER NOT NULL,
  known_to TEXT, -- JSON; null when it is no one's secret
  span_start INTEGER, -- UTF-16 offsets into the scene's text
  span_end INTEGER,
  PRIMARY KEY (scene, layer, seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX claims_by_predicate ON claims (entity, predicate, scene);
CREATE INDEX claims_by_slot ON claims (entity, predicate, object, flashback, scene);
CREATE INDEX claims_by_object ON claims (object, scene) WHERE object <> '';

-- Each many-valued slot under every cue that should bring it to mind (story/cues.ts), so that one fact among a
-- protagonist's thousands is found without reading the rest.
CREATE TABLE cues (
  cue TEXT NOT NULL,
  entity TEXT NOT NULL,
  since INTEGER NOT NULL, -- the scene of the slot's first claim
  predicate TEXT NOT NULL,
  object TEXT NOT NULL,
  PRIMARY KEY (cue, entity, since, predicate, object)
) STRICT, WITHOUT ROWID;

CREATE TABLE retractions (
  claim TEXT PRIMARY KEY,
  reason TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The life of each promise and secret, so that the open ones are found without reading the closed.
CREATE TABLE threads (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('secret', 'promise')),
  opened INTEGER NOT NULL,
  closed INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX threads_by_end ON threads (kind, closed);
