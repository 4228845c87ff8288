import { hash } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isBusy, isDamaged } from '../store/faults.ts'
import { withLock } from '../store/lock.ts'
import type { Vault } from '../sync/vault.ts'
import type { IndexOptions } from '../types.ts'
import { VectorStore } from './vector-store.ts'

/** Raise this only when the file's tables change, since every note is then embedded again. */
const FORMAT = 1

/** Where one model's vectors of one folder are kept. They cost time or money, so they outlive the index. */
export class VectorHome {
  readonly #options: IndexOptions
  readonly #model: string
  #store?: VectorStore
  /** Absent if the store is in memory, as it is when the index is. */
  #folder?: string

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
    const name = `vectors-${hash('sha256', JSON.stringify([FORMAT, root, exclude, this.#model])).slice(0, 20)}`
    const folder = home.file && join(indexDir, name)
    if (this.#store && folder === this.#folder) return this.#store
    this.#close()
    this.#folder = folder
    if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 })
    this.#store = new VectorStore(folder ? join(folder, 'vectors.db') : ':memory:')
    return this.#store
  }

  #close(): void {
    this.#store?.close()
    this.#store = undefined
  }
}
