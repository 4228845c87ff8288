import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { NotesIndex } from '../dist/index.js'

/** A real folder of notes, and indexes of it, that last for one test. */
export function folderOf(files: Record<string, string | Uint8Array> = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'notes-index-')))
  const root = join(base, 'notes')
  const indexDir = join(base, 'index')
  const opened: NotesIndex[] = []
  const write = (path: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  const open = (options = {}) => {
    const index = new NotesIndex({ root, indexDir, ...options })
    opened.push(index)
    return index
  }
  mkdirSync(root)
  for (const [path, content] of Object.entries(files)) write(path, content)
  onTestFinished(async () => {
    await Promise.all(opened.map((index) => index.close()))
    rmSync(base, { recursive: true, force: true })
  })
  return { base, root, indexDir, write, open }
}

export async function search(index: NotesIndex, query: string, options = {}) {
  return index.search({ query, limit: 100, ...options })
}

/** The hits as `path:line`. */
export async function places(index: NotesIndex, query: string, options = {}) {
  return (await search(index, query, options)).hits.map(({ path, line }) => `${path}:${line}`)
}
