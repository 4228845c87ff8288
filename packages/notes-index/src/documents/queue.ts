import { lstatSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { sameStamp } from '../read/stamp.ts'
import type { NoteRecord } from '../store/store.ts'
import type { Absence } from '../sync/record.ts'
import type { Progress } from '../types.ts'
import { Extractor } from './extractor.ts'

/** With two, one slow document holds up no other. */
const MAX_EXTRACTORS = 2
/** Calls wait for a new document for this long after it is found, but not once it has been this long in reading. */
const PATIENCE_MS = { queued: 8000, reading: 3000 }
/** Finished documents are committed together this often. */
const COMMIT_MS = 1000
const POLL_MS = 10
const PENDING = 'is still being read; note_index or `dsh-search index` waits for it'

interface Job {
  readonly path: string
  /** When calls stop waiting for it, or 0 until the notes are indexed. */
  patientUntil: number
  isTaken?: boolean
  result?: NoteRecord | Absence
}

/** Reads documents in the background, so that neither the notes nor a call is held up for long. */
export class DocumentQueue {
  isPaused = false
  readonly #root: string
  readonly #onReady: () => void
  #jobs = new Map<string, Job>()
  readonly #extractors = new Set<Extractor>()
  #given: string[] = []
  #done = 0
  #commit?: NodeJS.Timeout

  /** `onReady` asks for an update, which collects what has been read. */
  constructor(root: string, onReady: () => void) {
    this.#root = root
    this.#onReady = onReady
  }

  /** Whether the index lacks a document that it is going to have. */
  get isBusy(): boolean {
    return this.#jobs.size > 0
  }

  get progress(): Progress {
    const unread = this.#jobs
      .values()
      .filter(({ result }) => !result)
      .toArray().length
    return unread > 0 ? { done: this.#done, total: this.#done + unread } : { done: 0, total: 0 }
  }

  /** Takes all the `paths` that the index lacks, and gives for each its record, or why it has none yet. */
  exchange(paths: readonly string[]): (NoteRecord | Absence)[] {
    const old = this.#jobs
    this.#jobs = new Map()
    this.#given = []
    if (old.size === 0) this.#done = 0
    return paths.map((path) => {
      const known = old.get(path)
      const job: Job = known && this.#isCurrent(known) ? known : { path, patientUntil: 0 }
      this.#jobs.set(path, job)
      if (job.result) this.#given.push(path)
      return job.result ?? { path, reason: PENDING }
    })
  }

  /** Records that the index has what the last exchange gave, and starts on the documents that wait. */
  settle(): void {
    for (const path of this.#given.splice(0)) this.#jobs.delete(path)
    for (const job of this.#jobs.values()) job.patientUntil ||= performance.now() + PATIENCE_MS.queued
    this.isPaused = false
    const wanted = Math.min(MAX_EXTRACTORS, this.#jobs.size)
    for (let count = this.#extractors.size; count < wanted; count++) void this.#work()
  }

  /** Waits until no document is worth waiting for, or with `isThorough` until all are read or the queue is paused. */
  async wait(isThorough: boolean, signal: AbortSignal): Promise<void> {
    const isAwaited = ({ result, patientUntil }: Job): boolean =>
      !result && (isThorough || performance.now() < patientUntil)
    while (!this.isPaused && this.#jobs.values().some(isAwaited)) await sleep(POLL_MS, undefined, { signal })
  }

  close(): void {
    this.#jobs.clear()
    clearTimeout(this.#commit)
    for (const extractor of this.#extractors) extractor.close()
  }

  async #work(): Promise<void> {
    const extractor = new Extractor(this.#root)
    this.#extractors.add(extractor)
    for (let job = this.#take(); job; job = this.#take()) {
      job.result = await extractor.record(job.path)
      this.#done++
      // A file that could not be opened is tried again by the next call, and not in a loop.
      if (!('stamp' in job.result) || !this.isBusy) continue
      this.#commit ??= setTimeout(() => {
        this.#commit = undefined
        this.#onReady()
      }, COMMIT_MS)
    }
    this.#extractors.delete(extractor)
    extractor.close()
  }

  #take(): Job | undefined {
    const job = this.isPaused ? undefined : this.#jobs.values().find(({ isTaken }) => !isTaken)
    if (!job) return undefined
    job.isTaken = true
    job.patientUntil = Math.min(job.patientUntil, performance.now() + PATIENCE_MS.reading)
    return job
  }

  #isCurrent({ result }: Job): boolean {
    if (!result || !('stamp' in result)) return true
    const stats = lstatSync(`${this.#root}/${result.path}`, { throwIfNoEntry: false })
    return stats !== undefined && sameStamp(result.stamp, stats)
  }
}
