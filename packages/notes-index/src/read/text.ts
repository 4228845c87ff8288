import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs'
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'

/** Several times the longest book. */
export const MAX_NOTE_MB = 32
/** UTF-16 or UTF-32 that is read as UTF-8 is up to half NULs. A stray one in real text is harmless. */
const MAX_NUL_SHARE = 0.05
/** Neither a symlink nor a FIFO that was swapped in after the walk may be opened or waited for. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK

/** A file that stays unsearchable until it changes. The message is the reason. */
export class Unsearchable extends Error {}

/** A file's text, with `\n` line ends. It throws as `readBytes` does. */
export function readText(file: string, onStats?: (stats: Stats) => void): string {
  const text = decode(readBytes(file, MAX_NOTE_MB, onStats))
  if (text === undefined) throw new Unsearchable('not UTF-8 text; save it as UTF-8')
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}

/** `onStats` gets the file's stats before the read. Throws `Unsearchable` or a system error. */
export function readBytes(file: string, maxMb: number, onStats?: (stats: Stats) => void): Buffer {
  const descriptor = openSync(file, OPEN_FLAGS)
  try {
    const stats = fstatSync(descriptor)
    onStats?.(stats)
    if (!stats.isFile()) throw new Unsearchable('not a regular file')
    if (stats.size > maxMb * 2 ** 20) throw new Unsearchable(`larger than the limit of ${maxMb} MB; split it`)
    const bytes = Buffer.allocUnsafe(stats.size)
    let length = 0
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, length)
    }
    return bytes.subarray(0, length)
  } finally {
    closeSync(descriptor)
  }
}

function decode(bytes: Buffer): string | undefined {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)
    const isBinary = text.includes('\0') && text.replaceAll('\0', '').length < text.length * (1 - MAX_NUL_SHARE)
    return isBinary ? undefined : text
  } catch {
    return undefined
  }
}

/** Normalising takes quadratic time in the length of a run of accents. One twice this long is always caught. */
const ACCENT_STRIDE = 128
const PILED_ACCENTS = new RegExp(`\\p{M}{${ACCENT_STRIDE}}`, 'uy')

export function refusePiledAccents(text: string): void {
  for (let at = 0; at + ACCENT_STRIDE <= text.length; at += ACCENT_STRIDE) {
    PILED_ACCENTS.lastIndex = at
    if (PILED_ACCENTS.test(text)) throw new Unsearchable(`a letter reaches the limit of ${ACCENT_STRIDE} accents`)
  }
}
