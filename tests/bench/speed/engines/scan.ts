import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { notePaths } from '../../peers/searcher.ts'
import type { Open } from './engine.ts'

/** No index: every query reads every note. */
export const open: Open = async (root) => {
  async function search(query: string): Promise<string[]> {
    const needle = query.toLowerCase()
    return notePaths(root).filter((path) => readFileSync(join(root, path), 'utf8').toLowerCase().includes(needle))
  }
  return { search, exact: search }
}
