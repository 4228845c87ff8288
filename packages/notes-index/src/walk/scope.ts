import { readText } from '../read/text.ts'

/** What Word puts beside an open document. */
const WORD_LOCK = /^~\$.*\.docx$/i

/** Whether an entry, and everything below it, is left out. A folder's path ends in `/`. */
export type Exclusion = (path: string) => boolean

export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || WORD_LOCK.test(name)
}

/** The user's `exclude` globs. As in `.gitignore`, one with no inner `/` matches at any depth. */
export async function globExclusions(globs: readonly string[]): Promise<Exclusion[]> {
  const patterns = globs
    .map((glob) => glob.normalize().replace(/\/$/, ''))
    .filter(Boolean)
    .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`))
  if (patterns.length === 0) return []
  const { default: picomatch } = await import('picomatch')
  const matches = picomatch(patterns, { nocase: true, nonegate: true })
  return [(path) => matches(path.normalize().replace(/\/$/, ''))]
}

/** Obsidian's "Excluded files" setting. Like Obsidian, this takes a missing or broken file for no setting. */
export function readObsidianFilters(root: string): string[] {
  try {
    const filters: unknown = JSON.parse(readText(`${root}/.obsidian/app.json`)).userIgnoreFilters
    return Array.isArray(filters) ? filters.filter((filter) => typeof filter === 'string' && filter.trim()) : []
  } catch {
    return []
  }
}

/** Each filter is a `/regular expression/` or the start of a path, in any letter case. */
export function obsidianExclusions(filters: readonly string[]): Exclusion[] {
  return filters.flatMap((filter): Exclusion[] => {
    const text = filter.trim().normalize()
    if (!/^\/.+\/$/.test(text)) return [(path) => path.normalize().toLowerCase().startsWith(text.toLowerCase())]
    try {
      const pattern = new RegExp(text.slice(1, -1), 'i')
      return [(path) => !path.endsWith('/') && pattern.test(path.normalize())]
    } catch {
      return []
    }
  })
}
