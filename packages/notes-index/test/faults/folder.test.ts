import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { places, search } from '../folder.ts'
import { answersOf, count, need, pathOf, seeded, textOf, vaultOf } from './support.ts'

/** Until the index has settled, it reads young notes again whatever the watcher says. */
async function settle(index) {
  await index.list({ limit: 1 })
  await setTimeout(40)
  await index.list({ limit: 1 })
}

test('thousands of files that change at once are all seen', async () => {
  const size = count(1500, 20_000)
  const notes = vaultOf(size)
  const index = notes.open()
  await settle(index)
  for (let number = 0; number < size; number++) {
    fs.rmSync(notes.at(pathOf(number)))
    notes.edit(number % 10 ? number : size + number)
  }
  await notes.expectFresh(index)
})

test.skipIf(process.platform !== 'linux')("an edit is seen though the kernel's event queue overflowed", async () => {
  const notes = vaultOf(20)
  const { index, signal } = notes.start()
  await settle(index)
  notes.write('f0/a.png', '')
  notes.write('f0/b.png', '')
  const queueLength = Number(fs.readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'))
  signal('SIGSTOP')
  // The kernel merges an event with an equal one before it.
  for (let event = 0; event < queueLength + 100; event++) fs.utimesSync(notes.at(`f0/${'ab'[event % 2]}.png`), 1, 1)
  notes.edit(1)
  notes.write('new/deep/a.md', textOf(2, 1))
  signal('SIGCONT')
  await notes.expectFresh(index)
  notes.write('new/deep/a.md', textOf(3, 2))
  await notes.expectFresh(index)
})

/** Each is followed by edits, which show whether the folders are still watched. */
const CHANGES = {
  'a folder is renamed': ({ at }) => fs.renameSync(at('f1'), at('moved')),
  'two folders trade names': ({ at }) => {
    fs.renameSync(at('f1'), at('spare'))
    fs.renameSync(at('f2'), at('f1'))
    fs.renameSync(at('spare'), at('f2'))
  },
  'a folder is moved out and back, edited': ({ at, base }) => {
    fs.renameSync(at('f1'), join(base, 'out'))
    fs.writeFileSync(join(base, 'out/n1.md'), textOf(1, 1))
    fs.renameSync(join(base, 'out'), at('f1'))
  },
  'a folder is removed and made again': ({ at, edit }) => {
    fs.rmSync(at('f1'), { recursive: true })
    edit(1)
  },
  'a folder becomes a symlink to one outside': ({ at, base }) => {
    fs.renameSync(at('f1'), join(base, 'out'))
    fs.symlinkSync(join(base, 'out'), at('f1'))
  },
  'a note becomes a folder': ({ at, write }) => {
    fs.rmSync(at(pathOf(1)))
    write(`${pathOf(1)}/inner.md`, textOf(1, 1))
  },
  'a note is saved by renaming a hidden file over it': ({ at, write }) => {
    write('f1/.n1.tmp', textOf(1, 1))
    fs.renameSync(at('f1/.n1.tmp'), at(pathOf(1)))
  },
  'a note gains a hard link in the folder, and is edited through it': ({ at, write }) => {
    fs.linkSync(at(pathOf(1)), at('f2/twin.md'))
    write('f2/twin.md', textOf(1, 1))
  },
  'a note gains a hard link that is no note, and is edited through it': ({ at, write }) => {
    fs.linkSync(at(pathOf(1)), at('f2/twin.bak'))
    write('f2/twin.bak', textOf(1, 1))
  },
  'the root is removed and made again': ({ root, edit }) => {
    fs.rmSync(root, { recursive: true })
    for (let number = 0; number < 10; number++) edit(number)
  },
  'the root is swapped for another': ({ root, base, edit }) => {
    fs.renameSync(root, join(base, 'old'))
    for (let number = 0; number < 10; number++) edit(number)
  },
  "the root's parent is swapped for another": ({ base }) => {
    fs.renameSync(join(base, 'parent'), join(base, 'old'))
    fs.cpSync(join(base, 'old'), join(base, 'parent'), { recursive: true })
    fs.writeFileSync(join(base, 'parent/notes', pathOf(1)), textOf(1, 1))
  },
  'the root becomes a symlink to another': ({ root, base, edit }) => {
    fs.rmSync(root)
    fs.mkdirSync(join(base, 'other'))
    fs.symlinkSync(join(base, 'other'), root)
    for (let number = 0; number < 10; number++) edit(number)
  },
  "Obsidian's excluded files change": ({ write }) => write('.obsidian/app.json', '{"userIgnoreFilters":["f1/"]}'),
}

test.each(Object.keys(CHANGES))('answers stay fresh when %s', async (kind) => {
  const notes = vaultOf(20)
  if (/parent|root becomes/.test(kind)) {
    fs.mkdirSync(join(notes.base, 'parent'))
    fs.renameSync(notes.root, join(notes.base, 'parent/notes'))
    fs.symlinkSync(join(notes.base, 'parent/notes'), notes.root)
  }
  const index = notes.open()
  await settle(index)
  CHANGES[kind](notes)
  await notes.expectFresh(index)
  await settle(index)
  for (const path of fs.readdirSync(notes.root, { recursive: true })) {
    if (/n\d+\.md$/.test(path) && fs.statSync(notes.at(path)).isFile()) notes.write(path, textOf(99, 2))
  }
  await notes.expectFresh(index)
})

test('an edit through a hard link outside the folder is seen', async () => {
  const notes = vaultOf(20)
  fs.linkSync(notes.at(pathOf(1)), join(notes.base, 'twin'))
  const index = notes.open()
  await settle(index)
  fs.writeFileSync(join(notes.base, 'twin'), textOf(1, 1))
  await notes.expectFresh(index)
})

test('a root that is removed is an error, and is searched again once restored', async () => {
  const notes = vaultOf(20)
  const index = notes.open()
  await settle(index)
  fs.renameSync(notes.root, join(notes.base, 'away'))
  await expect(search(index, 'heron')).rejects.toMatchObject({ code: 'ROOT_UNAVAILABLE' })
  fs.writeFileSync(join(notes.base, 'away', pathOf(1)), textOf(1, 1))
  fs.renameSync(join(notes.base, 'away'), notes.root)
  await notes.expectFresh(index)
})

test.for([
  ['max_inotify_instances', 0],
  ['max_inotify_watches', 3],
  ['max_inotify_watches', 20],
])('at the limit %s = %i, the folder is walked', async ([limit, value], { skip }) => {
  // The limit is the new user namespace's own.
  const script = `echo ${value} > /proc/sys/user/${limit} && exec "$@"`
  const wrapper = need(skip, ['unshare', '--user', '--map-root-user', 'sh', '-c', script, 'sh'])
  const notes = vaultOf(20)
  const { index } = notes.start(wrapper)
  await settle(index)
  for (const version of [0, 1]) {
    for (let number = 0; number < 30; number++) notes.write(`new${number}/a.md`, textOf(number, version))
    await notes.expectFresh(index)
    await settle(index)
  }
  expect((await index.index({})).freshness).toBe('walk')
})

test.each(['vanish', 'vanish-open'])('a note that is deleted as it is read (%s) leaves the index', async (fault) => {
  const notes = vaultOf(20)
  notes.inject(fault, pathOf(1))
  const { index } = notes.start()
  await index.list({ limit: 1 })
  expect(fs.existsSync(notes.at(pathOf(1)))).toBe(false)
  await notes.expectFresh(index)
})

test.each(['indexed', 'searched'])(
  'a note that gives EAGAIN as it is %s is reported, and tried again',
  async (when) => {
    const notes = vaultOf(20)
    const { index } = notes.start()
    await settle(index)
    const heal = notes.inject('EAGAIN', pathOf(1))
    if (when === 'indexed') notes.edit(1)
    expect(await search(index, 'Title', { mode: 'exact' })).toMatchObject({
      total: 19,
      skipped: [{ path: pathOf(1), reason: 'cannot be read (EAGAIN)' }],
    })
    await expect(index.read({ note: pathOf(1) })).rejects.toThrow()
    heal()
    await notes.expectFresh(index)
  },
)

test.skipIf(process.platform === 'win32')('a FIFO named x.md is reported, and never waited for', async () => {
  const notes = vaultOf(20)
  notes.write('x.md', 'osprey')
  const index = notes.open()
  await settle(index)
  fs.rmSync(notes.at('x.md'))
  execFileSync('mkfifo', [notes.at('x.md')])
  expect((await answersOf(index))[0].skipped).toEqual([{ path: 'x.md', reason: 'not a regular file' }])
  await notes.expectFresh(index)
  fs.rmSync(notes.at('x.md'))
  notes.write('x.md', 'osprey')
  expect(await places(index, 'osprey')).toEqual(['x.md:1'])
  await notes.expectFresh(index)
})

test('a large folder that cannot be watched is walked on two threads, and every edit is seen', async ({ skip }) => {
  const notes = vaultOf(2100)
  const script = 'echo 0 > /proc/sys/user/max_inotify_instances && exec "$@"'
  const { index } = notes.start(need(skip, ['unshare', '--user', '--map-root-user', 'sh', '-c', script, 'sh']))
  await settle(index)
  for (let round = 1; round <= 10; round++) {
    const numbers = seeded(round, 8, 2099)
    for (const number of numbers) notes.edit(number, round)
    const { hits } = await index.search({ query: `edition${round}`, mode: 'exact', limit: 100 })
    expect(new Set(hits.map(({ path }) => path))).toEqual(new Set(numbers.map(pathOf)))
  }
})

test('an edit that sends no event, through a hard link made outside after indexing, is seen soon', async () => {
  const notes = vaultOf(20)
  const index = notes.open()
  await settle(index)
  fs.linkSync(notes.at(pathOf(1)), join(notes.base, 'twin'))
  fs.writeFileSync(join(notes.base, 'twin'), 'osprey')
  await expect.poll(() => places(index, 'osprey'), { timeout: 15_000 }).toEqual([`${pathOf(1)}:1`])
  fs.writeFileSync(join(notes.base, 'twin'), 'kestrel')
  expect(await places(index, 'kestrel')).toEqual([`${pathOf(1)}:1`])
})

test.each(['indexed', 'searched'])('overlapping calls all report a note that fails as it is %s', async (when) => {
  const notes = vaultOf(20)
  for (let number = 0; number < 10; number++) notes.write(`long${number}.md`, 'e\n'.repeat(20_000))
  const { index } = notes.start()
  await settle(index)
  notes.inject('EAGAIN', pathOf(1))
  if (when === 'indexed') notes.edit(1)
  let isScanning = true
  const others = [1, 2].map(async () => {
    while (isScanning) await index.list({ limit: 1 })
  })
  const counts = []
  for (let round = 0; round < 4; round++) {
    counts.push((await search(index, 'e', { mode: 'exact', limit: 1 })).skippedCount)
  }
  isScanning = false
  await Promise.all(others)
  expect(counts).toEqual(Array(4).fill(1))
})
