import { sameStamp } from '../read/stamp.ts'
import type { Catalog } from '../store/catalog.ts'
import { type Exclusion, obsidianExclusions, readObsidianFilters } from '../walk/scope.ts'
import { Walker } from '../walk/walk.ts'

export interface Changes {
  /** Files that are new, or may differ from their entries. */
  readonly changed: string[]
  /** Entries whose files are gone or left out. */
  readonly removed: string[]
}

/** Finds where a folder differs from its index. */
export class Surveyor {
  /** Reasons by path, for entries that are not in the index and are looked at again on every call. */
  readonly problems = new Map<string, string>()
  readonly #root: string
  readonly #globs: readonly Exclusion[]

  constructor(root: string, globs: readonly Exclusion[]) {
    this.#root = root
    this.#globs = globs
  }

  survey(catalog: Catalog): Changes {
    const changed: string[] = []
    const seen = new Uint8Array(catalog.lastId + 1)
    this.problems.clear()
    new Walker(this.#root, [...this.#globs, ...obsidianExclusions(readObsidianFilters(this.#root))], {
      note: (path, stats) => {
        const entry = catalog.files.get(path)
        if (entry) seen[entry.id] = 1
        if (!entry || !sameStamp(entry, stats)) changed.push(path)
      },
      problem: (path, reason) => this.problems.set(path, reason),
    }).walk()
    const removed: string[] = []
    for (const { id, path } of catalog.files.values()) if (!seen[id]) removed.push(path)
    return { changed, removed }
  }
}
