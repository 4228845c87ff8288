import assert from 'node:assert/strict'
import { MAX_LIMIT } from '../request.ts'
import type { BulkAccess, NotesProvider } from '../types.ts'
import { ABSENT, type Check, type Subject, severalHits } from './subject.ts'

function notesOf({ provider }: Subject): NotesProvider {
  return provider as NotesProvider
}

/** For a provider of kind `notes`, by name. */
export const NOTES_CHECKS: Record<string, Check> = {
  async 'reads each hit at its path and line'(subject) {
    for (const { url, path, line, snippet, highlights = [] } of await severalHits(subject)) {
      assert(path && snippet && line !== undefined, `${url}: a note's hit needs a path, a line and a snippet.`)
      assert(url.endsWith(`#L${line}`), `${url} must end in #L${line}.`)
      const note = await notesOf(subject).read({ note: path, ...(line > 0 && { line }), limit: 1 })
      assert.equal(note.path, path, `Reading ${path} gave ${note.path}.`)
      // A long line's snippet is cut and marked, so only its match is sure to be in the line.
      const match = snippet.slice(...(highlights[0] ?? []))
      const text = line === 0 ? path : note.text.split('\n', 1).join()
      assert(text.includes(match), `Line ${line} of ${path} does not hold "${match}".`)
    }
  },

  async 'refuses to read a note that is not there'(subject) {
    const read = async (): Promise<unknown> => notesOf(subject).read({ note: `${ABSENT}.md` })
    await assert.rejects(read, { code: 'SEARCH_NOTE_NOT_FOUND' }, 'A missing note must be SEARCH_NOTE_NOT_FOUND.')
  },

  async 'lists the notes that it has indexed'(subject) {
    const provider = notesOf(subject)
    const { notes: indexed } = await provider.index({})
    assert(indexed > 0, 'index() counts no notes.')
    for (const limit of [1, MAX_LIMIT]) {
      const { notes, total } = await provider.list({ limit })
      assert.equal(total, indexed, `list() counts ${total} notes, and index() ${indexed}.`)
      assert.equal(notes.length, Math.min(limit, total), `limit ${limit} gave ${notes.length} of ${total} notes.`)
    }
  },
}

/** For a provider of notes that has `bulk`, by name. */
export const BULK_CHECKS: Record<string, Check> = {
  async 'hands over every note at the version that it lists'(subject) {
    const provider = notesOf(subject)
    const { notes: indexed } = await provider.index({})
    const bulk = provider.bulk as BulkAccess
    const { notes } = await bulk.versions()
    assert.equal(notes.length, indexed, `versions() counts ${notes.length} notes, and index() ${indexed}.`)
    const some = notes.slice(0, MAX_LIMIT)
    const read = await bulk.read([...some.map(({ path }) => path), `${ABSENT}.md`])
    assert.deepEqual(
      new Map(read.map(({ path, version, text }) => [path, [version, text.length]])),
      new Map(some.map(({ path, version, length }) => [path, [version, length]])),
      'bulk.read() must give the listed notes, with their versions and lengths, and leave out a missing one.',
    )
  },
}
