import { join } from 'node:path'
import { tempFolder } from '../../support/vault.ts'
import { importPeer } from './install.ts'
import type { Searcher } from './searcher.ts'

const COLLECTION = 'notes'

/** qmd's own store for `root`, kept in `dbPath`. Its `update()` indexes the folder. */
export async function openQmdStore(root: string, dbPath: string) {
  const { createStore } = await importPeer('@tobilu/qmd')
  return createStore({ dbPath, config: { collections: { [COLLECTION]: { path: root, pattern: '**/*.md' } } } })
}

export async function searchQmd(store: Awaited<ReturnType<typeof openQmdStore>>, query: string, limit: number) {
  const results: { displayPath: string }[] = await store.searchLex(query, { limit })
  return results.map(({ displayPath }) => displayPath.slice(COLLECTION.length + 1))
}

/** qmd's keyword search, as it ships. */
export async function openQmd(root: string): Promise<Searcher> {
  const folder = tempFolder()
  const store = await openQmdStore(root, join(folder.path, 'index.sqlite'))
  await store.update()
  return {
    search: (query, limit) => searchQmd(store, query, limit),
    async [Symbol.asyncDispose]() {
      await store.close()
      folder[Symbol.dispose]()
    },
  }
}
