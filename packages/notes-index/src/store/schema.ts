/** Raise this whenever the schema, or what parsing and analysis put in it, changes. Each has its own folder. */
export const FORMAT = 4

/** Terms arrive ready, with spaces between them, so FTS5 must split at nothing else. */
const PUNCTUATION = '!#$%&()*+,-./:;<=>?@[\\]^_`{|}~'

/** It keeps the rollback journal. A write-ahead log maps a file into memory, and truncating that kills the process. */
export const SCHEMA = `
  PRAGMA auto_vacuum = INCREMENTAL;
  BEGIN IMMEDIATE;
  -- A changed note gets a new id, so that other processes find what is new by id alone.
  CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL,
    size INTEGER NOT NULL, mtimeMs REAL NOT NULL, ctimeMs REAL NOT NULL, length INTEGER NOT NULL,
    day INTEGER NOT NULL, problem TEXT
  ) STRICT;
  CREATE TABLE outlines (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;
  -- Only documents have a row.
  CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
  CREATE TABLE filters (id INTEGER PRIMARY KEY, bits BLOB NOT NULL) STRICT;
  CREATE VIRTUAL TABLE postings USING fts5(
    terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '${PUNCTUATION}'"
  );
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(postings, row);
  INSERT INTO postings (postings, rank) VALUES ('crisismerge', 200);
  PRAGMA user_version = ${FORMAT};
  COMMIT;
`
