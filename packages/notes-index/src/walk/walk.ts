import { type Dirent, lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs'
import { cannotRead, isMissing } from '../errors.ts'
import { isNoteName } from './file-names.ts'
import { isInside } from './root.ts'
import { type Exclusion, isHidden } from './scope.ts'
import type { FileStats, StatReader } from './stats.ts'

/** Paths are relative to the root, with `/`. */
export interface Visitor {
  /** Before the folder is read. Its path is empty or ends in `/`. */
  folder(path: string): void
  symlink(path: string): void
  note(path: string, stats: FileStats): void
  /** An entry that may hold notes and cannot be searched. */
  problem(path: string, reason: string): void
}

/** Visits the notes below a real root. It follows no symlink. */
export class Walker {
  readonly #root: string
  readonly #exclusions: readonly Exclusion[]
  readonly #stats: StatReader
  readonly #visitor: Visitor
  /** Found, and not yet visited. */
  readonly #notes: string[] = []

  constructor(root: string, exclusions: readonly Exclusion[], stats: StatReader, visitor: Visitor) {
    this.#stats = stats
    this.#root = root
    this.#exclusions = exclusions
    this.#visitor = visitor
  }

  walk(): void {
    this.#children('')
    this.#visitNotes()
  }

  /** Visits one entry as the walk would, if it is there, and returns its stats. */
  visit(path: string): Stats | undefined {
    const name = path.slice(path.lastIndexOf('/') + 1)
    try {
      const stats = lstatSync(`${this.#root}/${path}`)
      this.#entry(path, name, stats)
      this.#visitNotes()
      return stats
    } catch (error) {
      this.#failed(path, error)
      return undefined
    }
  }

  #visitNotes(): void {
    const paths = this.#notes.splice(0)
    const statsAt = this.#stats.read(paths)
    paths.forEach((path, at) => {
      try {
        this.#visitor.note(path, statsAt(at))
      } catch (error) {
        this.#failed(path, error)
      }
    })
  }

  #failed(path: string, error: unknown): void {
    if (!isMissing(error)) this.#visitor.problem(path, cannotRead(error))
    else if (path.includes('\uFFFD')) this.#visitor.problem(path, 'its name is not UTF-8; rename it')
  }

  #children(prefix: string): void {
    this.#visitor.folder(prefix)
    for (const entry of readdirSync(`${this.#root}/${prefix}`, { withFileTypes: true })) {
      this.#entry(prefix + entry.name, entry.name, entry)
    }
  }

  #entry(path: string, name: string, kind: Dirent | Stats): void {
    const isFolder = kind.isDirectory()
    if (isHidden(name) || !(isFolder || kind.isSymbolicLink() || isNoteName(name))) return
    if (this.#exclusions.some((excludes) => excludes(isFolder ? `${path}/` : path))) return
    try {
      if (isFolder) this.#children(`${path}/`)
      else if (kind.isSymbolicLink()) this.#link(path)
      else if (kind.isFile()) this.#notes.push(path)
      else this.#visitor.problem(path, 'not a regular file')
    } catch (error) {
      this.#failed(path, error)
    }
  }

  #link(path: string): void {
    this.#visitor.symlink(path)
    let target: string
    try {
      target = realpathSync.native(`${this.#root}/${path}`)
    } catch {
      this.#visitor.problem(path, 'a symlink that leads nowhere')
      return
    }
    if (isInside(this.#root, target) || this.#exclusions.some((excludes) => excludes(`${path}/`))) return
    if (isNoteName(path) || lstatSync(target).isDirectory()) {
      this.#visitor.problem(path, 'a symlink that leads outside the notes folder, which is never followed')
    }
  }
}
