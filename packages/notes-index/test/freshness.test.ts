import * as fs from 'node:fs'
import { dirname, join, relative } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { folderOf, places, search } from './folder.ts'

const PIECES = [
  ...['cache', 'Caches', 'caching', 'water', 'meter', 'the', 'C++', 'v1.2.3', 'foo_bar', 'ＲＯＯＭ４', 'ΟΔΟΣ', 'İz'],
  ...[
    'Zürich',
    'Zu\u0308rich',
    'straße',
    '缓存',
    '緩存',
    '数据',
    '库',
    '𠮷野',
    '한글',
    '한글'.normalize('NFD'),
    'ｶﾞｽ',
    '🌱',
  ],
  ...[' ', ' ', ' ', '  ', '\t', '\n', '\r\n', '\n# ', '，', '"', '…'],
]
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''))
const folder = fc.constantFrom('a', 'a/deep', '数据')
const path = fc.tuple(fc.oneof(fc.constant('.'), folder), fc.constantFrom('x.md', 'Cache.txt', '缓存 water.md'))
const file = path.map((parts) => join(...parts))
const edit = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant('write'), file, text) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('disguise'), file) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('remove'), fc.oneof(file, folder)) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('rename'), file, file) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('rename'), folder, fc.constantFrom('b', 'c')) },
)
const query = fc
  .tuple(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }), fc.nat(2))
  .map(([pieces, cut]) => [...pieces.join('')].slice(cut).join(''))
  .filter((query) => query.trim() !== '' && !/[\r\n]/.test(query))

function apply({ root, write }, [kind, path, argument]: string[]) {
  const file = join(root, path)
  if (kind === 'write') return write(path, argument)
  if (!fs.existsSync(file)) return
  if (kind === 'remove') return fs.rmSync(file, { recursive: true })
  if (kind === 'rename') {
    if (path === argument) return
    fs.rmSync(join(root, argument), { recursive: true, force: true })
    fs.mkdirSync(dirname(join(root, argument)), { recursive: true })
    return fs.renameSync(file, join(root, argument))
  }
  // Other text of the same size, under the same mtime.
  fs.writeFileSync(file, [...fs.readFileSync(file, 'utf8')].reverse().join(''))
  fs.utimesSync(file, 1e9, 1e9)
}

function plainScan(root: string, query: string) {
  const folded = (text: string) =>
    text
      .replace(/[\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC'))
      .normalize()
      .toLowerCase()
      .replaceAll('ς', 'σ')
  return fs
    .readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .sort()
    .flatMap((path) =>
      [path, ...fs.readFileSync(join(root, path), 'utf8').split(/\r\n|\r|\n/)].flatMap((line, number) =>
        folded(line).includes(folded(query)) ? { path, line: number, snippet: line.trim() } : [],
      ),
    )
}

test('after any edits, exact equals a plain scan and ranked equals a fresh index', { timeout: 120_000 }, async () => {
  const steps = fc.array(fc.tuple(edit, fc.array(query, { minLength: 3, maxLength: 3 })), {
    minLength: 25,
    maxLength: 40,
  })
  let hitsSeen = 0
  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const notes = folderOf()
      const index = notes.open()
      for (const [edit, queries] of steps) {
        apply(notes, edit)
        if (edit[0] === 'write') fs.utimesSync(join(notes.root, edit[1]), 1e9, 1e9)
        for (const query of queries) {
          const expected = plainScan(notes.root, query)
          const { hits, total } = await search(index, query, { mode: 'exact' })
          expect(hits.map(({ path, line, snippet }) => ({ path, line, snippet }))).toEqual(expected)
          expect(total).toBe(expected.length)
          hitsSeen += total
        }
      }
      const fresh = notes.open({ indexDir: join(notes.base, 'fresh') })
      for (const query of steps.flatMap(([, queries]) => queries)) {
        expect(await search(index, query)).toEqual(await search(fresh, query))
      }
      await Promise.all([index.close(), fresh.close()])
    }),
    { seed: 20270105, numRuns: 10 },
  )
  expect(hitsSeen).toBeGreaterThan(300)
})

test('a second process finds what the first has indexed, and what changed in between', async () => {
  const notes = folderOf({ 'a.md': 'heron', 'b.md': 'heron' })
  const first = notes.open()
  expect(await places(first, 'heron')).toEqual(['a.md:1', 'b.md:1'])
  await first.close()
  notes.write('a.md', 'crane')
  expect(await places(notes.open(), 'heron')).toEqual(['b.md:1'])
})

test('a root that is missing is an error until it appears', async () => {
  const notes = folderOf()
  const root = join(notes.root, 'later')
  const index = notes.open({ root })
  await expect(search(index, 'heron')).rejects.toMatchObject({
    code: 'ROOT_UNAVAILABLE',
    message: expect.stringContaining(root),
  })
  notes.write('later/a.md', 'heron')
  expect(await places(index, 'heron')).toEqual(['a.md:1'])
})

test.runIf(process.platform === 'linux')(
  'a watched folder is followed through edits that send it no plain event',
  async () => {
    const notes = folderOf({ 'a.md': 'heron', 'sub/b.md': 'heron' })
    fs.linkSync(join(notes.root, 'a.md'), join(notes.base, 'outside.md'))
    const index = notes.open()
    expect((await index.index()).freshness).toBe('watch')

    fs.writeFileSync(join(notes.base, 'outside.md'), 'crane')
    expect(await places(index, 'crane')).toEqual(['a.md:1'])

    fs.linkSync(join(notes.root, 'sub/b.md'), join(notes.root, 'c.md'))
    notes.write('c.md', 'stork')
    expect(await places(index, 'stork', { mode: 'exact' })).toEqual(['c.md:1', 'sub/b.md:1'])

    for (const text of ['egret', 'ibis']) {
      fs.rmSync(notes.root, { recursive: true })
      notes.write('d.md', '')
      await search(index, text)
      notes.write('d.md', text)
      expect(await places(index, text)).toEqual(['d.md:1'])
    }
  },
)
