import { join } from 'node:path'
import { openQmdStore, searchQmd } from '../../peers/qmd.ts'
import { LIMIT, type Open } from './engine.ts'

export const open: Open = async (root, indexDir) => {
  const store = await openQmdStore(root, join(indexDir, 'index.sqlite'))
  return { search: (query) => searchQmd(store, query, LIMIT), update: () => store.update(), close: () => store.close() }
}
