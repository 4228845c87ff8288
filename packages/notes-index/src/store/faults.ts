import { isMissing } from '../errors.ts'

const BUSY = 5
/** The kind of READONLY that means that the file has been deleted. */
const READONLY_DBMOVED = 1032
/** SQLite's PERM, READONLY, FULL and CANTOPEN. */
const UNWRITABLE = [3, 8, 13, 14]
/** SQLite's CORRUPT and NOTADB. */
const DAMAGED = [11, 26]

/** The open index's file has been deleted or replaced, as by another process's rebuild. */
export class Superseded extends Error {}

/** SQLite's primary result code, if the error is SQLite's. */
function resultCode(error: unknown): number | undefined {
  const { errcode } = error as { errcode?: number }
  return errcode === undefined ? undefined : errcode & 0xff
}

export function isBusy(error: unknown): boolean {
  return resultCode(error) === BUSY
}

/** Whether the index's place is at fault, so that building it there again would not help. */
export function isUnwritable(error: unknown): boolean {
  if (isMissing(error) || (error as { errcode?: number }).errcode === READONLY_DBMOVED) return false
  return UNWRITABLE.includes(resultCode(error) ?? 0) || (error instanceof Error && 'syscall' in error)
}

/** A `SyntaxError` comes from stored JSON. */
export function isDamaged(error: unknown): boolean {
  return DAMAGED.includes(resultCode(error) ?? 0) || error instanceof SyntaxError
}
