import { DatabaseSync } from 'node:sqlite'
import { readNotes, type Searcher, wordsAndPairs } from './searcher.ts'

/** Plain BM25: FTS5's `bm25()` with Porter stems, any of the distinct terms, and title and text weighted alike. */
export async function openBm25(root: string): Promise<Searcher> {
  const database = new DatabaseSync(':memory:')
  database.exec("CREATE VIRTUAL TABLE notes USING fts5(terms, content = '', tokenize = 'porter unicode61'); BEGIN")
  const notes = readNotes(root)
  const insert = database.prepare('INSERT INTO notes (rowid, terms) VALUES (?, ?)')
  for (const [id, { title, text }] of notes.entries())
    insert.run(BigInt(id), wordsAndPairs(`${title} ${text}`).join(' '))
  database.exec('COMMIT')
  const select = database.prepare('SELECT rowid FROM notes(?) ORDER BY bm25(notes) LIMIT ?')
  return {
    async search(query, limit) {
      const match = Array.from(new Set(wordsAndPairs(query)), (term) => `"${term}"`).join(' OR ')
      return match ? select.all(match, limit).map(({ rowid }) => notes[rowid as number].path) : []
    },
    [Symbol.asyncDispose]: async () => database.close(),
  }
}
