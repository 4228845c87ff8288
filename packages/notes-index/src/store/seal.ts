import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { isMissing } from '../errors.ts'

/** `open` while a writer is at work, or after one has died. */
export type SealState = 'whole' | 'open' | 'broken'

/**
 * SQLite keeps no checksums, so damage inside a value would give wrong answers and no error. Each writer therefore
 * ends by recording the database's stats beside it, and a database with other stats was written by something else.
 */
export class Seal {
  readonly #database: string
  readonly #file: string
  #lastWhole?: string

  constructor(database: string) {
    this.#database = database
    this.#file = `${database}-seal`
  }

  state(): SealState {
    if (this.#stats() === this.#lastWhole) return 'whole'
    const recorded = this.#recorded()
    const stats = this.#stats()
    // A writer may have started, or even finished, between the two.
    if (recorded === undefined || recorded !== this.#recorded()) return 'open'
    if (recorded !== stats) return 'broken'
    this.#lastWhole = stats
    return 'whole'
  }

  /** Only the holder of the lock may open and close it. */
  open(): void {
    rmSync(this.#file, { force: true })
  }

  close(): void {
    writeFileSync(`${this.#file}.new`, this.#stats())
    renameSync(`${this.#file}.new`, this.#file)
  }

  /** Without ctime, which `chmod` and backup tools change. */
  #stats(): string {
    const stats = statSync(this.#database, { bigint: true, throwIfNoEntry: false })
    return `${stats?.ino} ${stats?.size} ${stats?.mtimeNs}`
  }

  #recorded(): string | undefined {
    try {
      return readFileSync(this.#file, 'latin1')
    } catch (error) {
      if (isMissing(error)) return undefined
      throw error
    }
  }
}
