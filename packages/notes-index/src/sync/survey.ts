import { sameStamp } from '../read/stamp.ts'
import type { Catalog } from '../store/catalog.ts'
import type { Store } from '../store/store.ts'
import { type Exclusion, obsidianExclusions, readObsidianFilters } from '../walk/scope.ts'
import { StatReader } from '../walk/stats.ts'
import { Walker } from '../walk/walk.ts'
import { Watcher } from '../walk/watcher.ts'

export interface Changes {
  /** Files that are new, or may differ from their entries. */
  readonly changed: string[]
  /** Entries whose files are gone or left out. */
  readonly removed: string[]
}

/** Finds where a folder differs from its index: among the paths that the watcher names, or else by a whole walk. */
export class Surveyor {
  /** Reasons by path, for entries that are not in the index and are looked at again on every call. */
  readonly problems = new Map<string, string>()
  readonly watcher: Watcher
  readonly #root: string
  readonly #stats: StatReader
  readonly #globs: readonly Exclusion[]
  /** The only paths that may differ from the index, or `undefined` if any may. */
  #suspects?: Set<string>
  /** Symlinks and hard-linked files, which can change with no event in their folder. */
  readonly #linked = new Set<string>()
  #filters: readonly string[] = []

  constructor(root: string, globs: readonly Exclusion[]) {
    this.#root = root
    this.#globs = globs
    this.#stats = new StatReader(root)
    this.watcher = new Watcher(root)
  }

  /** Reports the same changes again until `settle` is called. */
  async survey(store: Store): Promise<Changes> {
    const touched = await this.watcher.drain()
    const filters = readObsidianFilters(this.#root)
    const hasSameScope = filters.join('\n') === this.#filters.join('\n')
    this.#filters = filters
    // Another process may have stored a state of a file that this one has already seen pass.
    const foreign = store.read(() => store.takeForeignChanges())
    this.#suspects =
      touched && hasSameScope && this.#suspects
        ? new Set([...this.#suspects, ...touched, ...foreign, ...this.#linked, ...this.problems.keys()])
        : undefined
    this.problems.clear()
    return (this.#suspects && this.#check(this.#suspects, store.catalog)) ?? this.#walk(store.catalog)
  }

  /** Records that the index now holds the changes of the last survey. */
  settle(): void {
    this.#suspects = new Set()
  }

  close(): void {
    this.watcher.close()
    this.#stats.close()
  }

  #walker(catalog: Catalog, changed: string[], onNote: (path: string, id?: number) => void): Walker {
    return new Walker(this.#root, [...this.#globs, ...obsidianExclusions(this.#filters)], this.#stats, {
      folder: (path) => this.watcher.add(path),
      symlink: (path) => this.#linked.add(path),
      problem: (path, reason) => this.problems.set(path, reason),
      note: (path, stats) => {
        const entry = catalog.files.get(path)
        if (!entry || !sameStamp(entry, stats)) changed.push(path)
        onNote(path, entry?.id)
        if (stats.nlink > 1) this.#linked.add(path)
      },
    })
  }

  #walk(catalog: Catalog): Changes {
    const changed: string[] = []
    const seen = new Uint8Array(catalog.lastId + 1)
    this.#suspects = undefined
    this.problems.clear()
    this.#linked.clear()
    if (!this.watcher.isReliable) this.#stats.expect(catalog.files.size)
    this.watcher.renew(() =>
      this.#walker(catalog, changed, (_path, id = 0) => {
        seen[id] = 1
      }).walk(),
    )
    const removed: string[] = []
    for (const { id, path } of catalog.files.values()) if (!seen[id]) removed.push(path)
    return { changed, removed }
  }

  /** `undefined` if it meets a new or changed hard link, whose other name may be any note. */
  #check(paths: ReadonlySet<string>, catalog: Catalog): Changes | undefined {
    const changed: string[] = []
    const seen = new Set<string>()
    const walker = this.#walker(catalog, changed, (path) => seen.add(path))
    for (const path of paths) {
      // A folder that is not watched is out of scope, or is no longer a real folder.
      if (!this.watcher.isWatching(path.slice(0, path.lastIndexOf('/') + 1))) continue
      const wasLinked = this.#linked.has(path)
      const changedBefore = changed.length
      const stats = walker.visit(path)
      // It need not be a note itself, nor in scope.
      if (stats?.isFile() && stats.nlink > 1 && (!wasLinked || changed.length > changedBefore)) return undefined
    }
    if (!this.watcher.isReliable) return undefined
    return {
      changed: [...new Set(changed)],
      removed: [...paths].filter((path) => catalog.files.has(path) && !seen.has(path)),
    }
  }
}
