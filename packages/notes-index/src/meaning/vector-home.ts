import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isBusy, isDamaged, isUnwritable } from '../store/faults.ts'
import { withLock } from '../store/lock.ts'
import type { Vault } from '../sync/vault.ts'
import type { IndexOptions } from '../types.ts'
import { VectorStore } from './vector-store.ts'

/** Raise this only when the file's tables change, since every note is then embedded again. */
const FORMAT = 1
const FILE = 'vectors.db'

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 16)
const inodeOf = (folder?: string): bigint | undefined =>
  folder === undefined ? undefined : statSync(join(folder, FILE), { bigint: true, throwIfNoEntry: false })?.ino

/** The vector file that was last written, among the folders of `indexDir` that start with `family`. */
function latestFile(indexDir: string, family: string): string | undefined {
  try {
    return readdirSync(indexDir)
      .filter((name) => name.startsWith(family))
      .map((name) => join(indexDir, name, FILE))
      .filter((file) => existsSync(file))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0]
  } catch {
    return undefined
  }
}

/** Where one model's vectors of one folder are kept. They cost time or money, so they outlive the index. */
export class VectorHome {
  readonly #options: IndexOptions
  readonly #model: string
  #store?: VectorStore
  #root?: string
  /** Absent if the store is in memory, as it is when the index is or its own file cannot be written. */
  #folder?: string
  #inode?: bigint
  #isUnwritable = false

  constructor(options: IndexOptions, model: string) {
    this.#options = options
    this.#model = model
  }

  /** Runs `work` on the store of `vault`. A store that fails is opened again, and is emptied only if it is damaged. */
  use<T>(vault: Vault, work: (store: VectorStore) => T): T {
    for (let isRetry = false; ; isRetry = true) {
      try {
        return work(this.#open(vault))
      } catch (error) {
        this.#close()
        if (isRetry || isBusy(error)) throw error
        if (isUnwritable(error)) this.#isUnwritable = true
        if (isDamaged(error) && this.#folder) rmSync(this.#folder, { recursive: true, force: true })
      }
    }
  }

  /** Runs `work` while no other process embeds, so that no piece is paid for twice. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.#folder ? withLock(join(this.#folder, 'lock'), work) : work()
  }

  #open({ root, home }: Vault): VectorStore {
    const { indexDir, exclude = [] } = this.#options
    // Two profiles with different `exclude` would sweep away each other's vectors, so each has a folder.
    const family = `vectors-${digest([FORMAT, root, this.#model])}-`
    const folder = home.file && !this.#isUnwritable ? join(indexDir, family + digest(exclude)) : undefined
    if (this.#store && root === this.#root && folder === this.#folder && inodeOf(folder) === this.#inode)
      return this.#store
    this.#close()
    this.#root = root
    this.#folder = folder
    const forerunner = inodeOf(folder) === undefined ? latestFile(indexDir, family) : undefined
    if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 })
    const store = new VectorStore(folder ? join(folder, FILE) : ':memory:')
    this.#store = store
    this.#inode = inodeOf(folder)
    if (forerunner) store.write(() => store.inherit(forerunner))
    return store
  }

  #close(): void {
    this.#store?.close()
    this.#store = undefined
  }
}
