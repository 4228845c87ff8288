import { lstatSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import type { Stamp } from '../read/stamp.ts'
import { spawn, type Thread } from '../thread/channel.ts'

export interface FileStats extends Stamp {
  readonly nlink: number
}

/** Memory that two threads share while they work through one list of files from its two ends. */
interface Board {
  /** How far the walk has come from the front, and the helper from the back. */
  readonly reached: Int32Array
  /** `FIELDS` numbers for each file. They stay 0 if the helper failed on it. */
  readonly stats: Float64Array
}

const [FRONT, BACK] = [0, 1]
const FIELDS = 4

export interface StatApi {
  stat(paths: string, board: Board): void
}

/** The helper's half. `paths` are joined with NUL, since one string crosses threads much faster than a list. */
export function statFromBack(root: string, paths: string, { reached, stats }: Board): void {
  const list = paths.split('\0')
  for (let at = list.length - 1; at > Atomics.load(reached, FRONT); at--) {
    try {
      const { nlink, size, mtimeMs, ctimeMs } = lstatSync(`${root}/${list[at]}`)
      stats.set([nlink, size, mtimeMs, ctimeMs], at * FIELDS)
    } catch {
      // The walk tries this file again, and reports the fault.
    }
    Atomics.store(reached, BACK, at)
  }
}

/** Below this, a helper thread saves less than it costs. */
const MIN_FILES = 2000

/** Gets the stats of many files on two cores. It never waits for its helper, which may be late or dead. */
export class StatReader {
  readonly #root: string
  #helper?: Thread<StatApi>

  constructor(root: string) {
    this.#root = root
  }

  /** Starts the helper, if repeated walks of about `count` files make that worth while. */
  expect(count: number): void {
    if (this.#helper || count < MIN_FILES || availableParallelism() < 2) return
    this.#helper = spawn<StatApi>('stat', this.#root)
    this.#helper.worker.unref()
  }

  /** A function that gives the stats of `paths[at]`, or throws. Call it for each index in turn. */
  read(paths: readonly string[]): (at: number) => FileStats {
    const readOwn = (at: number): FileStats => lstatSync(`${this.#root}/${paths[at]}`)
    if (!this.#helper || paths.length < MIN_FILES) return readOwn
    const reached = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT))
    const stats = new Float64Array(new SharedArrayBuffer(paths.length * FIELDS * Float64Array.BYTES_PER_ELEMENT))
    reached[BACK] = paths.length
    this.#helper.remote.stat.asEvent(paths.join('\0'), { reached, stats }).catch(() => {})
    return (at) => {
      Atomics.store(reached, FRONT, at)
      const first = at * FIELDS
      if (at < Atomics.load(reached, BACK) || stats[first] === 0) return readOwn(at)
      return { nlink: stats[first]!, size: stats[first + 1]!, mtimeMs: stats[first + 2]!, ctimeMs: stats[first + 3]! }
    }
  }

  close(): void {
    void this.#helper?.worker.terminate()
  }
}
