import { hash } from 'node:crypto'
import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { isInside } from '../walk/root.ts'
import { isUnwritable } from './faults.ts'
import { withLock } from './lock.ts'
import { FORMAT, SCHEMA } from './schema.ts'
import { Store } from './store.ts'

/** Writers take turns through the lock, so SQLite itself is busy only while it recovers or checkpoints. */
const BUSY_TIMEOUT_MS = 30_000
/** The write-ahead log is cut back to this after a large batch. */
const MAX_IDLE_LOG_BYTES = 4_000_000

/** An open index, and the place that it is kept in. */
export interface Home {
  readonly store: Store
  /** The database's path, unless it is in memory. */
  readonly file?: string
  /** Why it is in memory. */
  readonly reason?: string
  /** Whether the file has been deleted or replaced since it was opened. */
  isOrphaned(): boolean
  /** Runs `work` as the only writer among all processes. */
  exclusively(work: () => Promise<void>, whileWaiting: () => void): Promise<void>
  delete(): Promise<void>
}

export function openInMemory(reason: string): Home {
  const database = new DatabaseSync(':memory:')
  database.exec(SCHEMA)
  const store = new Store(database)
  return { store, reason, isOrphaned: () => false, exclusively: (work) => work(), delete: async () => {} }
}

/** Opens the index of the real `root`, starting it afresh if it is missing, damaged or of another format. */
export async function openOnDisk(indexDir: string, root: string, exclude: readonly string[]): Promise<Home> {
  if (isInside(root, realAncestor(indexDir))) return openInMemory(`indexDir ${indexDir} is inside the notes folder`)
  const folder = join(indexDir, hash('sha256', JSON.stringify([FORMAT, root, exclude])).slice(0, 20))
  const file = join(folder, 'index.db')
  const locked = <T>(work: () => T | Promise<T>, whileWaiting?: () => void): Promise<T> => {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    return withLock(join(folder, 'lock'), work, whileWaiting)
  }
  const { database, inode } = connect(file) ?? (await locked(() => connect(file) ?? create(file)))
  const store = new Store(database)
  const isOrphaned = (): boolean => inodeOf(file) !== inode
  return {
    store,
    file,
    isOrphaned,
    exclusively: locked,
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

function connect(file: string): Connection | undefined {
  const inode = inodeOf(file)
  if (inode === undefined) return undefined
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
  try {
    database.exec(`PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${MAX_IDLE_LOG_BYTES}`)
    if (database.prepare('PRAGMA user_version').get()!.user_version === FORMAT) return { database, inode }
  } catch (error) {
    if (isUnwritable(error)) {
      database.close()
      throw error
    }
  }
  database.close()
  return undefined
}

function remove(file: string): void {
  for (const suffix of ['', '-wal', '-shm', '-journal']) rmSync(file + suffix, { force: true })
}

function create(file: string): Connection {
  remove(file)
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
  try {
    database.exec(`PRAGMA synchronous = OFF; ${SCHEMA}`)
  } finally {
    database.close()
  }
  return connect(file)!
}
