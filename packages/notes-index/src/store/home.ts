import { hash } from 'node:crypto'
import { existsSync, realpathSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { isInside } from '../walk/root.ts'
import { isBusy, isUnwritable, Superseded } from './faults.ts'
import { withLock } from './lock.ts'
import { FORMAT, SCHEMA } from './schema.ts'
import { Seal, type SealState } from './seal.ts'
import { Store } from './store.ts'

/** Writers take turns through the lock, so SQLite itself is busy only for the length of one transaction. */
const BUSY_TIMEOUT_MS = 30_000

/** An open index, and the place that it is kept in. */
export interface Home {
  readonly store: Store
  /** The database's path, unless it is in memory. */
  readonly file?: string
  /** Why it is in memory. */
  readonly reason?: string
  /** `broken` also if the file has been deleted or replaced since it was opened. */
  state(): SealState
  /** Runs `work` as the only writer among all processes. */
  exclusively(work: () => Promise<void>, whileWaiting: () => void): Promise<void>
  delete(): Promise<void>
}

export function openInMemory(reason: string): Home {
  const database = new DatabaseSync(':memory:')
  database.exec(SCHEMA)
  const store = new Store(database)
  return { store, reason, state: () => 'whole', exclusively: (work) => work(), delete: async () => {} }
}

/** Opens the index of the real `root`, starting it afresh if it is missing, damaged or of another format. */
export async function openOnDisk(indexDir: string, root: string, exclude: readonly string[]): Promise<Home> {
  if (isInside(root, realAncestor(indexDir))) return openInMemory(`indexDir ${indexDir} is inside the notes folder`)
  const folder = join(indexDir, hash('sha256', JSON.stringify([FORMAT, root, exclude])).slice(0, 20))
  const file = join(folder, 'index.db')
  const locked = <T>(work: () => T | Promise<T>, whileWaiting?: () => void): Promise<T> =>
    withLock(join(folder, 'lock'), work, whileWaiting)
  const seal = new Seal(file)
  const { database, inode } = connect(file, seal) ?? (await locked(() => connect(file, seal) ?? create(file, seal)))
  const isOrphaned = (): boolean => inodeOf(file) !== inode
  // SQLite finds a journal by name, so it would take that of the file's successor for a dead writer's, and delete it.
  const refuseOrphan = (): void => {
    if (isOrphaned()) throw new Superseded('the index keeps being deleted or replaced')
  }
  const store = new Store(database, refuseOrphan)
  const state = (): SealState => (isOrphaned() ? 'broken' : seal.state())
  const unsealed = async (work: () => Promise<void>): Promise<void> => {
    refuseOrphan()
    if (seal.state() === 'broken') throw new Error('the index was changed from outside')
    seal.open()
    try {
      await work()
    } finally {
      if (!isOrphaned()) seal.close()
    }
  }
  return {
    store,
    file,
    state,
    exclusively: (work, whileWaiting) => locked(() => unsealed(work), whileWaiting),
    // The open connection keeps the inode from being reused, so a file that another process has replaced is spared.
    delete: () => locked(() => (isOrphaned() ? undefined : remove(file))),
  }
}

function realAncestor(path: string): string {
  return existsSync(path) || dirname(path) === path ? realpathSync.native(path) : realAncestor(dirname(path))
}

function inodeOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino
}

interface Connection {
  readonly database: DatabaseSync
  readonly inode: bigint
}

function connect(file: string, seal: Seal): Connection | undefined {
  const inode = inodeOf(file)
  if (inode === undefined || seal.state() === 'broken') return undefined
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
  try {
    database.exec('PRAGMA synchronous = NORMAL')
    if (database.prepare('PRAGMA user_version').get()!.user_version === FORMAT) return { database, inode }
  } catch (error) {
    if (isUnwritable(error) || isBusy(error)) {
      database.close()
      throw error
    }
  }
  database.close()
  return undefined
}

function remove(file: string): void {
  for (const suffix of ['', '-journal']) rmSync(file + suffix, { force: true })
}

function create(file: string, seal: Seal): Connection {
  seal.open()
  remove(file)
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
  try {
    database.exec(`PRAGMA synchronous = OFF; ${SCHEMA}`)
  } finally {
    database.close()
  }
  seal.close()
  return connect(file, seal)!
}
