import { openNotes } from '../../support/runtime.ts'
import type { Searcher } from '../peers/searcher.ts'

/** `note_search` in DSH's tool runtime. A page that repeats a note counts it once, and is not made up for. */
export async function openOurs(root: string): Promise<Searcher> {
  const notes = await openNotes({}, { config: { root } })
  return {
    async search(query, limit) {
      const result = await notes.call('note_search', { query, limit })
      if (result.isError) throw new Error(`${query}: ${result.text}`)
      return [...new Set((result.value as { hits: { path: string }[] }).hits.map(({ path }) => path))]
    },
    [Symbol.asyncDispose]: notes[Symbol.asyncDispose],
  }
}
