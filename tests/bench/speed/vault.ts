import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'

/** Where one of several copies of the notes lies. */
export const copyFolder = (root: string, copy: number): string => join(root, `copy-${copy}`)

export function copyNotes(source: string, paths: readonly string[], target: string): void {
  for (const path of paths)
    cpSync(join(source, path), join(target, path), { preserveTimestamps: true, dereference: true })
}

/** Reads every file, which brings it into the page cache, and returns their size. */
export function readThrough(folder: string): number {
  const files = globSync('**', { cwd: folder, dot: true, absolute: true })
  return files.reduce((bytes, file) => bytes + readIfPresent(file), 0)
}

/** A running engine may remove its journal or lock at any time. */
function readIfPresent(file: string): number {
  try {
    return readFileSync(file).length
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return 0
    throw error
  }
}
