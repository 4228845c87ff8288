import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderOf, places, search } from './folder.ts'

test('a file that cannot be searched is named with its reason, and the rest are searched', async () => {
  const notes = folderOf({
    'good.md': 'otter',
    'latin1.md': Buffer.from('otter café', 'latin1'),
    'utf16-no-bom.txt': Buffer.from('otter', 'utf16le'),
    'huge.md': '',
  })
  fs.truncateSync(join(notes.root, 'huge.md'), 32 * 2 ** 20 + 1)
  fs.symlinkSync('nowhere.md', join(notes.root, 'dangling.md'))
  execFileSync('mkfifo', [join(notes.root, 'pipe.md')])
  const { hits, skipped } = await search(notes.open(), 'otter')
  expect(hits.map(({ path }) => path)).toEqual(['good.md'])
  expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    'dangling.md': expect.stringContaining('symlink'),
    'huge.md': expect.stringContaining('32 MB'),
    'latin1.md': expect.stringContaining('save it as UTF-8'),
    'pipe.md': 'not a regular file',
    'utf16-no-bom.txt': expect.stringContaining('save it as UTF-8'),
  })
})

test('only the first 20 skipped files are listed, beside their count', async () => {
  const notes = folderOf(Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`${n}.md`, Buffer.from([0xff])])))
  const { skipped, skippedCount } = await search(notes.open(), 'otter')
  expect([skipped.length, skippedCount]).toEqual([20, 25])
})

test.each([
  [['drafts'], ['a.md', 'b.secret.md', 'x/c.md']],
  [['/drafts/'], ['a.md', 'b.secret.md', 'x/c.md', 'x/drafts/e.md']],
  [
    ['Drafts/**', '*.secret.md'],
    ['a.md', 'x/c.md', 'x/drafts/e.md'],
  ],
  [['x/*.md'], ['a.md', 'b.secret.md', 'drafts/d.md', 'x/drafts/e.md']],
])('exclude %j leaves %j', async (exclude, expected) => {
  const paths = ['a.md', 'b.secret.md', 'drafts/d.md', 'x/c.md', 'x/drafts/e.md']
  const index = folderOf(Object.fromEntries(paths.map((path) => [path, 'otter']))).open({ exclude })
  expect(await places(index, 'otter', { mode: 'exact' })).toEqual(expected.map((path) => `${path}:1`))
})

test("a change to Obsidian's excluded files applies to the next call", async () => {
  const notes = folderOf({ 'a.md': 'otter', 'old/b.md': 'otter', 'c draft.md': 'otter' })
  const index = notes.open()
  expect(await places(index, 'otter')).toHaveLength(3)
  notes.write('.obsidian/app.json', JSON.stringify({ userIgnoreFilters: ['Old/', '/draft\\.md$/', '/(/'] }))
  expect(await places(index, 'otter')).toEqual(['a.md:1'])
})

test('nothing is created inside the root, even when indexDir is there', async () => {
  const notes = folderOf({ 'a.md': 'otter' })
  expect(await places(notes.open({ indexDir: join(notes.root, 'cache/index') }), 'otter')).toEqual(['a.md:1'])
  expect(fs.readdirSync(notes.root)).toEqual(['a.md'])
})

test('only its owner can enter the folder of an index', async () => {
  const notes = folderOf({ 'a.md': 'otter' })
  await search(notes.open(), 'otter')
  const [name] = fs.readdirSync(notes.indexDir)
  expect(fs.statSync(join(notes.indexDir, name)).mode & 0o777).toBe(0o700)
})
