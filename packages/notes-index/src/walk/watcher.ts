import { type FSWatcher, statfsSync, statSync, watch } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { errno, isMissing } from '../errors.ts'

/** ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs. On other disks, edits can bypass this kernel. */
const LOCAL_DISKS = new Set([0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x01021994, 0x794c7630])
/** Far below inotify's queue of 16,384 events, whose overflow Node does not report. */
const BURST_EVENTS = 1000
/**
 * A write through a memory map or a new hard link outside the folder sends no event, nor does a mount. So a walk is
 * trusted only for this many times as long as it took, which keeps the cost of walking again to half a percent.
 */
const TRUST_FACTOR = 200
const MIN_TRUST_MS = 1000

/**
 * Spares the walk where that proves the same: with inotify on a local disk. The kernel queues an event before the
 * write that causes it returns, so a drained queue holds every edit that finished before the call.
 */
export class Watcher {
  /** False once any folder could not be watched. It then reports nothing, and every call walks. */
  isReliable = process.platform === 'linux'
  readonly #root: string
  /** By the folder's path, which is empty or ends in `/`. */
  #watches = new Map<string, FSWatcher>()
  #touched = new Set<string>()
  #events = 0
  #mayHaveMissed = true
  #rootIdentity = ''
  #trustedUntil = 0

  constructor(root: string) {
    this.#root = root
  }

  /** The paths touched since the last drain, or `undefined` if only a walk can tell. */
  async drain(): Promise<Set<string> | undefined> {
    if (!this.isReliable) return undefined
    // The second turn begins after the event loop has read the queue.
    await setImmediate()
    await setImmediate()
    const { dev, ino } = statSync(this.#root, { bigint: true })
    const identity = `${dev}:${ino}`
    const isWhole =
      this.isReliable &&
      performance.now() < this.#trustedUntil &&
      !this.#mayHaveMissed &&
      identity === this.#rootIdentity
    const touched = this.#touched
    this.#rootIdentity = identity
    this.#touched = new Set()
    this.#events = 0
    this.#mayHaveMissed = false
    return isWhole ? touched : undefined
  }

  /** Runs a whole `walk`, which must `add` each folder, and then drops the watches from before it. */
  renew(walk: () => void): void {
    const old = this.#watches
    this.#watches = new Map()
    const began = performance.now()
    try {
      walk()
      this.#trustedUntil = began + Math.max(MIN_TRUST_MS, TRUST_FACTOR * (performance.now() - began))
    } finally {
      // Each watch that ends queues an event that Node does not pass on. One that was added again does not end.
      if (
        old
          .keys()
          .filter((folder) => !this.#watches.has(folder))
          .toArray().length > BURST_EVENTS
      )
        this.#mayHaveMissed = true
      for (const watcher of old.values()) watcher.close()
    }
  }

  /** Call it before the folder is read, so that no edit falls between the two. */
  add(folder: string): void {
    if (!this.isReliable) return
    try {
      // With the closing `/`, an event about the folder itself has no name.
      const path = `${this.#root}/${folder}`
      if (!LOCAL_DISKS.has(statfsSync(path).type >>> 0)) {
        this.close()
        return
      }
      const watcher = watch(path, { persistent: false }, (_, name) => this.#touch(folder, name))
      this.#watches.get(folder)?.close()
      this.#watches.set(
        folder,
        watcher.on('error', () => this.close()),
      )
    } catch (error) {
      // The walk is about to fail on such a folder too.
      if (!isMissing(error) && errno(error) !== 'EACCES') this.close()
    }
  }

  #touch(folder: string, name: string | null): void {
    const path = folder + name
    const isPlainFile = name && !name.includes('\uFFFD') && !this.#watches.has(`${path}/`)
    if (!isPlainFile || ++this.#events > BURST_EVENTS) this.#mayHaveMissed = true
    else this.#touched.add(path)
  }

  isWatching(folder: string): boolean {
    return this.#watches.has(folder)
  }

  close(): void {
    this.isReliable = false
    for (const watcher of this.#watches.values()) watcher.close()
    this.#watches.clear()
  }
}
