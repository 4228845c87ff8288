import * as fs from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import type { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { places, search } from '../folder.ts'
import { answersOf, count, pathOf, seeded, vaultOf } from './support.ts'

const NOTHING = { query: 'zzzz', limit: 1 }

test('SIGKILL at any moment of a first index or an update leaves nothing wrong behind', async () => {
  const notes = vaultOf(900)
  const expected = await notes.freshAnswers()
  const timed = notes.start()
  const began = performance.now()
  await timed.index.search(NOTHING)
  const duration = performance.now() - began
  await timed.kill()
  let interrupted = 0
  for (const [round, moment] of seeded(5, count(4, 100), 1000).entries()) {
    if (round % 2 === 0) fs.rmSync(notes.indexDir, { recursive: true })
    else for (let number = 0; number < 900; number++) fs.utimesSync(notes.at(pathOf(number)), round, round)
    const { index, kill } = notes.start()
    const call = index.search(NOTHING).catch(() => interrupted++)
    await setTimeout(duration * (0.15 + (0.8 * moment) / 1000))
    await kill()
    await call
    const next = notes.open()
    expect(await answersOf(next), `round ${round}`).toEqual(expected)
    await next.close()
  }
  expect(interrupted).toBeGreaterThan(0)
})

test('a worker that dies, during a call or between calls, is replaced', async () => {
  const notes = vaultOf(900)
  const workers: Worker[] = []
  const collect = (worker: Worker) => workers.push(worker)
  process.on('worker', collect)
  onTestFinished(() => void process.off('worker', collect))
  const index = notes.open()
  const during = answersOf(index)
  await vi.waitFor(() => expect(notes.database()).toBeDefined(), { timeout: 60_000, interval: 5 })
  await workers[0].terminate()
  const answers = await during
  expect(workers).toHaveLength(2)
  await workers[1].terminate()
  expect(answers).toEqual(await notes.freshAnswers())
  notes.edit(1)
  await notes.expectFresh(index)
})

test('four processes build a cold index once, and each sees every edit while all search', async () => {
  const notes = vaultOf(600)
  // A note as young as the clock's tick is read twice on purpose.
  await setTimeout(50)
  const stopLogging = notes.inject('log', '.md')
  const indexes = Array.from({ length: 4 }, () => notes.start().index)
  await Promise.all(indexes.map((index) => index.list({ limit: 1 })))
  expect(notes.opened()).toHaveLength(600)
  stopLogging()
  await Promise.all(
    indexes.map(async (index, own) => {
      for (let round = 0; round < count(15, 200); round++) {
        const word = `mark${own}of${round}end`
        notes.write(`own${own}.md`, word)
        if (round % 4 === own) fs.rmSync(notes.at(pathOf(round)))
        expect((await places(index, word, round % 2 ? { mode: 'exact' } : {}))[0]).toBe(`own${own}.md:1`)
      }
    }),
  )
  const expected = await notes.freshAnswers()
  for (const index of indexes) expect(await answersOf(index)).toEqual(expected)
})

test('a stop during a cold index returns at once, and harms no other call', async () => {
  const notes = vaultOf(900)
  const index = notes.open()
  const controller = new AbortController()
  const stopped = index.search(NOTHING, controller.signal).catch((reason) => reason)
  const others = answersOf(index)
  await vi.waitFor(() => expect(notes.database()).toBeDefined(), { timeout: 60_000, interval: 5 })
  controller.abort('stop')
  // Before the next timer, however busy the worker is.
  expect(await Promise.race([stopped, setTimeout(0, 'late')])).toBe('stop')
  expect(await others).toEqual(await notes.freshAnswers())
})

test('a stop during a long exact search returns at once, and harms no other call', async () => {
  const notes = vaultOf(20)
  for (let number = 0; number < 40; number++) notes.write(`long${number}.md`, 'q\n'.repeat(50_000))
  const index = notes.open()
  const expected = await answersOf(index)
  const controller = new AbortController()
  const stopped = index.search({ query: 'q', mode: 'exact', limit: 1 }, controller.signal).catch((reason) => reason)
  const other = search(index, 'q', { mode: 'exact', limit: 1 })
  await index.list({ limit: 1 })
  controller.abort('stop')
  expect(await Promise.race([stopped, setTimeout(0, 'late')])).toBe('stop')
  expect((await other).total).toBe(40 * 50_000)
  expect(await answersOf(index)).toEqual(expected)
})

test('mixed calls and edits leave memory and the size of the index flat', async () => {
  const notes = vaultOf(200)
  const { index } = notes.start()
  const samples: { memory: number; disk: number }[] = []
  const steps = seeded(7, count(1000, 10_000), 199)
  for (const [step, number] of steps.entries()) {
    const calls = [
      () => notes.edit(number, step),
      () => index.search({ query: `heron w${number}x`, limit: 10 }),
      () => index.search({ query: `Title ${number} `, mode: 'exact', limit: 10 }),
      () => index.list({ limit: 10, filters: { tags: [`t${number % 3}`] } }),
      () => index.read({ note: `n${number}` }),
    ]
    await calls[step % calls.length]()
    if (step % 25 !== 24) continue
    const disk = notes.indexFiles().reduce((sum, file) => sum + fs.statSync(file).size, 0)
    samples.push({ memory: await index.memory(), disk })
  }
  const half = samples.length / 2
  const growth = (key: 'memory' | 'disk') =>
    Math.max(...samples.slice(half).map((sample) => sample[key])) /
    Math.max(...samples.slice(0, half).map((sample) => sample[key]))
  expect(growth('memory')).toBeLessThan(1.25)
  expect(growth('disk')).toBeLessThan(1.25)
  await notes.expectFresh(index)
})

test.each(['its own', 'another'])('a long search outlasts rebuilds by %s process, on disk', async (whose) => {
  const notes = vaultOf(0)
  for (let number = 0; number < 60; number++) notes.write(`long${number}.md`, 'q\n'.repeat(5000))
  const index = notes.open()
  const rebuilder = whose === 'its own' ? index : notes.start().index
  let isRebuilding = true
  const searching = (async () => {
    while (isRebuilding) {
      expect((await search(index, 'q', { mode: 'exact', offset: 299_999 })).total).toBe(300_000)
    }
  })()
  for (let round = 0; round < 10; round++) await rebuilder.index({ rebuild: true })
  isRebuilding = false
  await searching
  expect((await index.index()).location).toBe(notes.database())
})
