import { existsSync, mkdirSync, statSync, truncateSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { isBusy, isUnwritable } from './faults.ts'

const POLL_MS = 10

/**
 * Runs `work` while no other process or thread holds the lock `file`. The lock is a write transaction on an empty
 * database, so the system frees it when its holder dies. `whileWaiting` is called between tries, and may throw.
 */
export async function withLock<T>(file: string, work: () => T | Promise<T>, whileWaiting?: () => void): Promise<T> {
  let lock = tryLock(file)
  for (; !lock; lock = tryLock(file)) {
    await setTimeout(POLL_MS)
    whileWaiting?.()
  }
  try {
    return await work()
  } finally {
    lock.close()
  }
}

function tryLock(file: string): DatabaseSync | undefined {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  let lock: DatabaseSync | undefined
  try {
    lock = new DatabaseSync(file)
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE')
    return lock
  } catch (error) {
    lock?.close()
    // SQLite reports a folder that has just been deleted as it does one that cannot be written.
    if (isBusy(error) || !existsSync(dirname(file))) return undefined
    if (isUnwritable(error) || statSync(file).size === 0) throw error
    // Nothing is ever written to the file, so whatever it holds is damage.
    truncateSync(file)
    return undefined
  }
}
