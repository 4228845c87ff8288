import { accessSync, constants, lstatSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { cannotRead } from '../errors.ts'
import { settlingMs, stampToKeep } from '../read/stamp.ts'
import type { NoteRecord } from '../store/store.ts'
import type { Absence } from '../sync/record.ts'
import { spawn, type Thread } from '../thread/channel.ts'
import type { DocumentApi } from '../thread/document-worker.ts'
import type { Outcome } from './content.ts'
import { MAX_MEMORY_MB, MAX_SECONDS, TOO_LARGE_UNPACKED } from './types.ts'

const CHECK_MS = 100

/** Reads one document at a time, in a worker that is killed if the document passes a limit. */
export class Extractor {
  readonly #root: string
  #thread?: Thread<DocumentApi>

  constructor(root: string) {
    this.#root = root
  }

  /** It never rejects. */
  async record(path: string): Promise<NoteRecord | Absence> {
    try {
      const file = `${this.#root}/${path}`
      // Every call tries an unreadable file again, which must not cost a worker.
      accessSync(file, constants.R_OK)
      // A file that is too young to stamp would be read twice.
      await sleep(settlingMs(lstatSync(file), Date.now()))
      const stamp = stampToKeep(lstatSync(file), Date.now())
      const { reason, ...outcome } = await this.#read(path)
      return reason ? { path, reason } : { path, stamp, ...outcome }
    } catch (error) {
      return { path, reason: cannotRead(error) }
    }
  }

  close(): void {
    void this.#thread?.worker.terminate()
    this.#thread = undefined
  }

  async #read(path: string): Promise<Outcome> {
    this.#thread ??= spawn<DocumentApi>('document', this.#root)
    const { worker, remote } = this.#thread
    const { promise: broken, resolve } = Promise.withResolvers<Outcome>()
    let breach: Outcome | undefined
    const stop = (problem: string): void => {
      breach ??= { problem }
      resolve(breach)
    }
    const deadline = performance.now() + MAX_SECONDS * 1000
    // A worker's own limits leave out buffers, which is where unpacked data lies.
    const timer = setInterval(async () => {
      if (performance.now() > deadline) return stop(`takes longer to read than the limit of ${MAX_SECONDS} s; split it`)
      const heap = await worker.getHeapStatistics().catch(() => undefined)
      if (heap && heap.used_heap_size + heap.external_memory > MAX_MEMORY_MB * 2 ** 20) stop(TOO_LARGE_UNPACKED)
    }, CHECK_MS)
    try {
      const outcome = await Promise.race([broken, remote.read(path)])
      if (outcome === breach) this.close()
      return outcome
    } catch (error) {
      this.close()
      if (!remote.$closed) throw error
      return { problem: 'broken: it crashed the parser; save it again' }
    } finally {
      clearInterval(timer)
    }
  }
}
