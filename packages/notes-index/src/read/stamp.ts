/** What tells one version of a file from another without reading it. Tools can restore mtime, but not ctime. */
export interface Stamp {
  readonly size: number
  readonly mtimeMs: number
  readonly ctimeMs: number
}

/** Above the coarsest clock that kernels stamp files with (16 ms). */
const FINE_TICK_MS = 25
/** FAT's tick, assumed wherever a stamp has no fraction of a second. */
const COARSE_TICK_MS = 2000

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size
}

/** How much longer the file is too young for its stats to be trusted. */
export function settlingMs({ mtimeMs, ctimeMs }: Stamp, now: number): number {
  const left = (time: number): number => {
    const tick = time % 1000 ? FINE_TICK_MS : COARSE_TICK_MS
    return Math.abs(now - time) < tick ? time + tick + 1 - now : 0
  }
  return Math.max(left(ctimeMs), left(mtimeMs))
}

/**
 * The stamp to keep for a file that was read at `readAt`. A second write in the same tick would leave the stats as
 * they are, so a file that young gets a stamp that equals no other, and is read again.
 */
export function stampToKeep(stats: Stamp, readAt: number): Stamp {
  const { size, mtimeMs, ctimeMs } = stats
  return { size, mtimeMs, ctimeMs: settlingMs(stats, readAt) > 0 ? -1 : ctimeMs }
}
