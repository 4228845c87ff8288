import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import type { NoteRecord } from '../store/store.ts'
import { spawn, type Thread } from '../thread/channel.ts'
import type { RecorderApi } from '../thread/recorder-worker.ts'
import type { Absence } from './record.ts'

type Batch = (NoteRecord | Absence)[]

/** Files to a unit of work. */
const CHUNK_FILES = 50
/** Files to a commit: a stopped run loses little more than this. */
const BATCH_FILES = 400
/** A helper thread must be worth its start. */
const MIN_FILES_PER_HELPER = 500
/** Two helpers make records as fast as one thread can store them. */
const MAX_HELPERS = 2
/** Enough to keep a helper busy while this thread commits. */
const CHUNKS_AHEAD = 6

/** The records of `paths`, in no set order. Helper threads make them on spare cores, and this one when it is idle. */
export async function* recordBatches(root: string, paths: readonly string[]): AsyncGenerator<Batch> {
  if (paths.length === 0) return
  const helperCount = Math.min(MAX_HELPERS, availableParallelism() - 1, Math.floor(paths.length / MIN_FILES_PER_HELPER))
  const helpers = Array.from({ length: helperCount }, () => spawn<RecorderApi>('recorder', root))
  const queue = paths.toReversed()
  const takeChunk = (): string[] => queue.splice(-CHUNK_FILES)
  const ready: Batch = []
  const pending = new Set<Promise<void>>()

  const feed = (helper: Thread<RecorderApi>): void => {
    const chunk = takeChunk()
    if (chunk.length === 0) return
    const work: Promise<void> = helper.remote
      .record(chunk)
      .then(
        (records) => {
          ready.push(...records)
          feed(helper)
        },
        // The helper has died, so its files are done here.
        () => void queue.push(...chunk),
      )
      .finally(() => pending.delete(work))
    pending.add(work)
  }

  try {
    for (let ahead = 0; ahead < CHUNKS_AHEAD; ahead++) helpers.forEach(feed)
    // The parsers are slow to load, and most processes find nothing changed.
    const { recordOf } = await import('./record.ts')
    while (queue.length > 0 || pending.size > 0) {
      if (ready.length >= BATCH_FILES) yield ready.splice(0)
      else if (queue.length > 0) ready.push(...takeChunk().map((path) => recordOf(root, path)))
      else await Promise.race(pending)
      await setImmediate()
    }
    yield ready
  } finally {
    queue.length = 0
    await Promise.all(helpers.map(({ worker }) => worker.terminate()))
  }
}
