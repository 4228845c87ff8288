import { NotesError } from '../errors.ts'
import { isBusy, isUnwritable, Superseded } from '../store/faults.ts'
import { openInMemory, openOnDisk } from '../store/home.ts'
import type { IndexOptions, Progress } from '../types.ts'
import { resolveRoot } from '../walk/root.ts'
import { globExclusions } from '../walk/scope.ts'
import { Vault } from './vault.ts'

/** Rebuilds that one call tries on disk before it gives the disk up. */
const MAX_REBUILDS = 2
/** Rebuilds by others that one call starts again after, before they count as failures of the index. */
const MAX_RESTARTS = 50

/** Keeps an index open, whole and up to date, whatever happens to it or to the folder. */
export class Keeper {
  readonly #options: IndexOptions
  readonly #onUpdated: (vault: Vault) => void
  #vault?: Vault
  /** An index that has failed, to be deleted before the next update. */
  #condemned?: Vault
  /** An index that another process kept busy: it is sound, but its catalog may be ahead of it. */
  #interrupted?: Vault
  /** Set once the disk has failed: why the index is kept in memory. */
  #diskFault?: string
  #running: Promise<unknown> = Promise.resolve()
  #next?: Promise<Vault>
  /** The signals of the calls that wait for an update. */
  readonly #waiting = new Set<AbortSignal>()
  #isPaused = false
  #mustRebuild = false

  constructor(options: IndexOptions, onUpdated: (vault: Vault) => void) {
    this.#onUpdated = onUpdated
    this.#options = options
    // A fault here comes up again in the first call, which can report it.
    this.#updated().catch(() => {})
  }

  /** Stops indexing at its next commit, unless a call waits for it. The next call resumes it. */
  pause(): void {
    this.#isPaused = this.#waiting.values().every(({ aborted }) => aborted)
    if (this.#vault && this.#isPaused) this.#vault.documents.isPaused = true
  }

  /** Makes the next update start from an empty index, on disk if that works now. */
  discard(): void {
    this.#mustRebuild = true
    this.#diskFault = undefined
  }

  get progress(): Progress {
    const vault = this.#vault
    return (vault?.progress.total ? vault.progress : vault?.documents.progress) ?? { done: 0, total: 0 }
  }

  /** Runs `work` on an index that has every edit made before the call. If the index fails, it is built again. */
  async use<T>(work: (vault: Vault) => T | Promise<T>, signal: AbortSignal, isThorough = false): Promise<T> {
    for (let failures = 0, restarts = 0; ; ) {
      let vault: Vault | undefined
      try {
        this.#isPaused = false
        this.#waiting.add(signal)
        vault = await this.#withDocuments(isThorough, signal).finally(() => this.#waiting.delete(signal))
        signal.throwIfAborted()
        return await work(vault)
      } catch (error) {
        if (isBusy(error) && !signal.aborted) continue
        if (error instanceof NotesError || signal.aborted) throw error
        const isSuperseded = error instanceof Superseded || (vault && vault !== this.#vault)
        if (isSuperseded && restarts++ < MAX_RESTARTS) continue
        if (failures > MAX_REBUILDS) throw error
        this.#condemned = vault ?? this.#condemned
        if (isUnwritable(error) || (failures === MAX_REBUILDS && !vault)) {
          this.#diskFault = `indexDir ${this.#options.indexDir} cannot be used (${(error as Error).message})`
        }
        failures++
      }
    }
  }

  /** An update, and another after the documents that are worth waiting for: with `isThorough`, all are. */
  async #withDocuments(isThorough: boolean, signal: AbortSignal): Promise<Vault> {
    const vault = await this.#updated()
    if (!vault.documents.isBusy) return vault
    await vault.documents.wait(isThorough, signal)
    return this.#updated()
  }

  /** An update that starts after this call. Calls that arrive while one runs share the next. */
  #updated(): Promise<Vault> {
    this.#next ??= this.#running.then(() => {
      this.#next = undefined
      return this.#update()
    })
    this.#running = this.#next.catch(() => {})
    return this.#next
  }

  async #update(): Promise<Vault> {
    const root = resolveRoot(this.#options.root)
    if (this.#mustRebuild) {
      this.#mustRebuild = false
      this.#condemned = await this.#open(root)
    }
    const vault = await this.#open(root)
    const checkpoint = (): void => {
      if (this.#isPaused) throw new NotesError('Indexing was stopped.', 'INDEX_BUILDING')
    }
    try {
      checkpoint()
      await vault.update(checkpoint)
    } catch (error) {
      if (error instanceof NotesError) throw error
      if (isBusy(error)) {
        this.#interrupted = vault
        throw error
      }
      // The folder may have gone during the walk, which is no fault of the index.
      resolveRoot(this.#options.root)
      this.#condemned = vault
      throw error
    }
    this.#onUpdated(vault)
    return vault
  }

  async #open(root: string): Promise<Vault> {
    const old = this.#vault
    const isCondemned = old === this.#condemned
    if (old?.root === root && !isCondemned && old !== this.#interrupted && old.home.state() !== 'broken') return old
    this.#vault = this.#condemned = this.#interrupted = undefined
    await old?.close(isCondemned && !this.#diskFault)
    const { indexDir, exclude = [] } = this.#options
    const exclusions = await globExclusions(exclude)
    const home = this.#diskFault ? openInMemory(this.#diskFault) : await openOnDisk(indexDir, root, exclude)
    this.#vault = new Vault(root, home, exclusions, () => void this.#updated().catch(() => {}))
    return this.#vault
  }
}
