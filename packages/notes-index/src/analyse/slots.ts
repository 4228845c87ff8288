/*
 * A note is stored as up to 32 rows of the FTS5 table, with the rowid `id * 32 + slot`. Each term goes in the row that
 * says how often it occurs, and again in a row that says how long the name is that holds it. So a term's rowids alone
 * are all that ranking needs: no positions are stored, and scores never depend on FTS5's own statistics.
 */

export const SLOT_BITS = 5
export const SLOTS = 1 << SLOT_BITS

/** The frequency that each of the slots from 1 stands for. BM25 saturates, so high ones need no precision. */
const FREQUENCIES = [1, 2, 3, 4, 5, 6, 8, 10, 13, 18, 26, 40, 64, 110, 200]
/** The name length, in terms, that each of the remaining slots stands for. */
const NAME_LENGTHS = [1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 19, 25, 33, 45, 64]

/** The slot of a note's keys (see `keys.ts`). */
export const KEY_SLOT = 0
export const FIRST_NAME_SLOT = 1 + FREQUENCIES.length
/** By slot: its frequency or name length. */
export const SLOT_VALUES: readonly number[] = [0, ...FREQUENCIES, ...NAME_LENGTHS]

export function frequencySlot(count: number): number {
  let slot = 1
  while (slot < FREQUENCIES.length && FREQUENCIES[slot]! <= count) slot++
  return slot
}

export function nameSlot(length: number): number {
  const index = NAME_LENGTHS.findIndex((limit) => limit >= length)
  return index < 0 ? SLOTS - 1 : FIRST_NAME_SLOT + index
}
