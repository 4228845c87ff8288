import type { Embedding } from '../../support/embedding/index.ts'
import { openNotes } from '../../support/runtime.ts'
import type { Searcher } from '../peers/searcher.ts'

/** `note_search` in DSH's tool runtime. A page that repeats a note counts it once, and is not made up for. */
export async function openOurs(root: string, embedding?: Embedding): Promise<Searcher> {
  const notes = await openNotes({}, { config: { root, embedding } })
  const { text } = await notes.call('note_index', {})
  if (text.includes('by meaning')) throw new Error(text)
  return {
    async search(query, limit) {
      const result = await notes.call('note_search', { query, limit })
      if (result.isError || result.text.includes('Search by meaning failed'))
        throw new Error(`${query}: ${result.text}`)
      return [...new Set((result.value as { hits: { path: string }[] }).hits.map(({ path }) => path))]
    },
    [Symbol.asyncDispose]: notes[Symbol.asyncDispose],
  }
}
