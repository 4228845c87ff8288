import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { importPeer } from '../../peers/install.ts'
import { miniSearchOptions } from '../../peers/minisearch.ts'
import { notePaths, readNote } from '../../peers/searcher.ts'
import { LIMIT, type Open } from './engine.ts'

/** MiniSearch knows no files, so this keeps its index as JSON and replaces the notes whose mtime has changed. */
export const open: Open = async (root, indexDir) => {
  const { default: MiniSearch } = await importPeer('minisearch')
  const options = { ...(await miniSearchOptions()), storeFields: ['mtimeMs'] }
  const file = join(indexDir, 'index.json')
  const isSaved = existsSync(file)
  const index = isSaved ? MiniSearch.loadJSON(readFileSync(file, 'utf8'), options) : new MiniSearch(options)
  return {
    async update() {
      for (const path of notePaths(root)) {
        const { mtimeMs } = statSync(join(root, path))
        if (index.getStoredFields(path)?.mtimeMs === mtimeMs) continue
        if (index.has(path)) index.discard(path)
        index.add({ ...readNote(root, path), mtimeMs })
      }
    },
    search: async (query) =>
      index
        .search(query)
        .slice(0, LIMIT)
        .map(({ id }: { id: string }) => id),
    async close() {
      if (!isSaved) writeFileSync(file, JSON.stringify(index))
    },
  }
}
