import { hash } from 'node:crypto'
import * as fs from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test, vi } from 'vitest'
import { answersOf, need, noise, pathOf, textOf, vaultOf } from './support.ts'

function withDatabase(file: string, work: (database: DatabaseSync) => unknown) {
  const database = new DatabaseSync(file)
  try {
    return work(database)
  } finally {
    database.close()
  }
}

function overwrite(file: string, position: number, bytes: Buffer) {
  const descriptor = fs.openSync(file, 'r+')
  fs.writeSync(descriptor, bytes, 0, bytes.length, position)
  fs.closeSync(descriptor)
}

/** Fills the leaf and overflow pages of a table with noise. */
const inPages = (table: string) => (notes) => {
  const query = "SELECT pgoffset, pgsize FROM dbstat WHERE name = ? AND pagetype != 'internal'"
  const pages = withDatabase(notes.database(), (database) => database.prepare(query).all(table))
  expect(pages.length).toBeGreaterThan(0)
  for (const { pgoffset, pgsize } of pages) overwrite(notes.database(), pgoffset, noise(pgsize))
}

/** Changes the bytes of stored values and leaves their pages well formed, so that SQLite notices nothing. */
const inValues = (query: string, change: (value: Buffer) => Buffer) => (notes) => {
  const rows = withDatabase(notes.database(), (database) => database.prepare(query).all())
  const bytes = fs.readFileSync(notes.database())
  const found = rows
    .map((row) => Buffer.from(Object.values(row)[0]))
    .map((value) => ({ value, position: bytes.indexOf(value) }))
    .filter(({ position }) => position >= 0)
  expect(found.length).toBeGreaterThan(0)
  for (const { value, position } of found) overwrite(notes.database(), position, change(value))
}

const replacing = (from: string, to: string) => (value: Buffer) =>
  Buffer.from(value.toString('latin1').replaceAll(from, to), 'latin1')

const DAMAGE = {
  'cut in half': (notes) => fs.truncateSync(notes.database(), fs.statSync(notes.database()).size >> 1),
  'emptied, with every file beside it': (notes) => {
    for (const file of notes.indexFiles()) fs.truncateSync(file)
  },
  'overwritten with noise, with every file beside it': (notes) => {
    for (const file of notes.indexFiles()) overwrite(file, 0, noise(fs.statSync(file).size || 4096))
  },
  deleted: (notes) => fs.rmSync(notes.database()),
  'deleted with its folder': (notes) => fs.rmSync(notes.indexDir, { recursive: true }),
  'of another format': (notes) =>
    withDatabase(notes.database(), (database) => database.exec('DELETE FROM outlines; PRAGMA user_version = 9999')),
  'with pages of noise in its postings': inPages('postings_data'),
  'with pages of noise in its filters': inPages('filters'),
  'with pages of noise in its outlines': inPages('outlines'),
  'with wrong terms in its postings': inValues('SELECT block FROM postings_data', replacing('eron', 'erom')),
  'with noise inside its filters': inValues('SELECT bits FROM filters', (value) => noise(value.length)),
  'with wrong titles in its outlines': inValues('SELECT json FROM outlines', replacing('Title', 'Wrong')),
}

describe.each(['while it is open', 'between processes'])('%s', (when) => {
  test.each(Object.keys(DAMAGE))('an index %s is built again, on disk', async (kind) => {
    const notes = vaultOf(60)
    await setTimeout(30)
    const first = notes.start()
    await first.index.list({ limit: 1 })
    if (when === 'between processes') await first.kill()
    // Past the tick of the clock that stamps files.
    await setTimeout(30)
    DAMAGE[kind](notes)
    notes.edit(1)
    await notes.expectFresh(when === 'between processes' ? notes.open() : first.index)
    const query = 'SELECT count(*) AS count FROM outlines'
    expect(withDatabase(notes.database(), (database) => database.prepare(query).get().count)).toBe(60)
  })
})

test('an index that is deleted while it is being built is built again, on disk', async () => {
  const notes = vaultOf(900)
  notes.inject('log', '.md')
  const { index } = notes.start()
  const answers = answersOf(index)
  await vi.waitFor(() => expect(notes.opened()).not.toEqual([]), { timeout: 60_000, interval: 5 })
  fs.rmSync(notes.indexDir, { recursive: true, maxRetries: 5 })
  expect(await answers).toEqual(await notes.freshAnswers())
  await index.list({ limit: 1 })
  expect(notes.database()).toBeDefined()
})

test('an index that is whole is not built again', async () => {
  const notes = vaultOf(60)
  await setTimeout(30)
  const first = notes.open()
  await first.list({ limit: 1 })
  await first.close()
  notes.inject('log', '.md')
  await notes.start().index.list({ limit: 1 })
  expect(notes.opened()).toEqual([])
})

test.for(['empty', 'holding an outdated index'])(
  'a read-only indexDir, %s, is done without',
  async (state, { skip }) => {
    // Permissions do not bind root, but they bind the stranger that it is in a new user namespace.
    const wrapper = process.getuid?.() === 0 ? need(skip, ['unshare', '--user']) : []
    const notes = vaultOf(60)
    fs.mkdirSync(notes.indexDir)
    if (state !== 'empty') {
      const first = notes.open()
      await first.list({ limit: 1 })
      await first.close()
    }
    const below = fs.readdirSync(notes.indexDir, { recursive: true }).map((path) => `${notes.indexDir}/${path}`)
    const contents = () => notes.indexFiles().map((file) => hash('sha1', fs.readFileSync(file)))
    const before = contents()
    for (const path of [notes.indexDir, ...below]) fs.chmodSync(path, 0o500)
    try {
      const { index } = notes.start(wrapper)
      for (const number of [1, 4]) {
        notes.edit(number)
        await notes.expectFresh(index)
      }
      expect(contents()).toEqual(before)
    } finally {
      for (const path of [notes.indexDir, ...below]) fs.chmodSync(path, 0o700)
    }
  },
)

test.for([0, 8192, 100_000])('a disk that is full after %i bytes is done without', async (bytes, { skip }) => {
  const notes = vaultOf(300)
  const { index } = notes.start(need(skip, ['prlimit', `--fsize=${bytes}`]))
  await notes.expectFresh(index)
  notes.write(pathOf(1), textOf(1, 1, 2000))
  await notes.expectFresh(index)
  await notes.expectFresh(notes.open())
})

test('indexes with different `exclude` settings share an indexDir, and never their notes', async () => {
  const notes = vaultOf(60)
  const all = notes.open()
  await notes.expectFresh(all)
  const options = { exclude: ['f1'] }
  const some = notes.open(options)
  notes.edit(1)
  await notes.expectFresh(some, options)
  await notes.expectFresh(all)
  expect([(await all.list({ limit: 1 })).total, (await some.list({ limit: 1 })).total]).toEqual([60, 51])
})

/** Makes a call wait for the lock, as it does behind another process's writer. */
async function waitingForLock(notes) {
  const index = notes.open()
  const { location } = await index.index()
  const lock = new DatabaseSync(location.replace(/index\.db$/, 'lock'))
  lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE')
  notes.edit(1)
  const status = index.index()
  await setTimeout(200)
  return { index, location, lock, status }
}

test('a call that waits on a replaced index leaves the journal of its successor alone', async () => {
  const notes = vaultOf(20)
  const { index, location, lock, status } = await waitingForLock(notes)
  fs.rmSync(location)
  withDatabase(location, (successor) => {
    successor.exec('PRAGMA synchronous = OFF; CREATE TABLE t (x); BEGIN; INSERT INTO t VALUES (1)')
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300)
    expect(fs.existsSync(`${location}-journal`)).toBe(true)
  })
  lock.close()
  expect((await status).location).toBe(location)
  await notes.expectFresh(index)
})

test('an indexDir that is deleted while a call waits for its lock is made again', async () => {
  const notes = vaultOf(20)
  const { location, lock, status } = await waitingForLock(notes)
  fs.renameSync(notes.indexDir, `${notes.base}/trash`)
  lock.close()
  expect((await status).location).toBe(location)
})
