import { expect, test } from 'vitest'
import { cutLine } from '../src/snippet/snippet.ts'
import { folderOf, places, search } from './folder.ts'

const many = (count: number, text: (n: number) => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}.md`, text(n)]))

test('a long note that holds the phrase comes before a hundred short ones that hold its words', async () => {
  const index = folderOf({
    ...many(100, () => 'meter water reading reading'),
    'long.md': `${'Other things entirely.\n'.repeat(2000)}Send the water\nmeter reading.`,
  }).open()
  expect((await places(index, 'water meter reading'))[0]).toBe('long.md:2001')
})

test.each([8, 80])('with %i matching notes, pages are slices of one list', async (count) => {
  const text = (n: number) => `${'plum '.repeat(n % 7)}\n${n % 3 ? 'plum jam' : 'jam'}\n${'filler '.repeat(n)}jam`
  const index = folderOf(many(count, text)).open()
  const whole = await search(index, 'plum jam')
  const paged = []
  for (let offset = 0; offset < whole.total + 3; offset += 3) {
    const page = await search(index, 'plum jam', { limit: 3, offset })
    expect(page.total).toBe(whole.total)
    paged.push(...page.hits)
  }
  expect(paged).toEqual(whole.hits)
  expect(new Set(whole.hits.slice(0, count).map(({ path }) => path)).size).toBe(count)
  expect(whole.total).toBe(count > 50 ? count : 22)
})

test('notes that share only single characters with a Chinese word come last, marked as weak', async () => {
  const index = folderOf({ 'a.md': '小猫在睡觉', 'b.md': '猫粮吃完了', 'c.md': '跑步' }).open()
  const { hits } = await search(index, '猫粮')
  expect(hits.map(({ path, match }) => [path, match])).toEqual([
    ['b.md', undefined],
    ['a.md', 'weak'],
  ])
})

test('a note that lacks a word of the query is marked as partial', async () => {
  const index = folderOf({ 'a.md': 'rye starter', 'b.md': 'rye bread' }).open()
  const { hits } = await search(index, 'what is my rye starter?')
  expect(hits.map(({ path, match }) => [path, match])).toEqual([
    ['a.md', undefined],
    ['b.md', 'partial'],
  ])
})

test('the start of a word, a fragment and a symbol are all found', async () => {
  const index = folderOf({ 'a.md': 'Kubernetes', 'b.md': 'wx3200pro', 'c.md': 'a => b' }).open()
  expect(await places(index, 'kuber')).toEqual(['a.md:1'])
  expect(await places(index, '3200p')).toEqual(['b.md:1'])
  expect(await places(index, '=>')).toEqual(['c.md:1'])
})

test.each(['ranked', 'exact'])('a %s snippet is cut around the match, and highlights it as written', async (mode) => {
  const line = `${'ﬁne… 🌱 e\u0301 '.repeat(500)}Zu\u0308rich${' 🌱'.repeat(500)}`
  const [{ snippet, highlights }] = (await search(folderOf({ 'a.md': line }).open(), 'zürich', { mode })).hits
  expect(snippet.length).toBeLessThanOrEqual(300)
  expect(snippet.isWellFormed() && line.includes(snippet)).toBe(true)
  expect(highlights.map((span) => snippet.slice(...span))).toEqual(['Zu\u0308rich'])
})

test('a hit carries the headings above it, and none from code', async () => {
  const text = '---\na: b\n---\n# Trip\n## Food\n### Soup\n## Route\n```\n# comment\n```\nferry'
  const { hits } = await search(folderOf({ 'a.md': text }).open(), 'ferry')
  expect(hits).toMatchObject([{ line: 11, heading: 'Trip > Route', title: 'Trip' }])
})

test('a stopped call rejects with the reason, and harms no other', async () => {
  const index = folderOf(many(300, () => 'plum')).open()
  const controller = new AbortController()
  const stopped = index.search({ query: 'plum', limit: 1 }, controller.signal)
  const other = search(index, 'plum')
  controller.abort(new Error('enough'))
  await expect(stopped).rejects.toThrow('enough')
  expect((await other).total).toBe(300)
})

test.each([
  ['2024-01-02', { '2024-02-01.md': 'lunch', 'z.md': 'we shipped on 2024-01-02 at last' }, 'z.md:1'],
  ['cache', { 'Caching.md': 'Keep it short.', 'a.md': 'clear the cache' }, 'Caching.md:0'],
  ['plan.md', { 'work/plan.md': 'ship it', 'b.md': 'the plan is to convert md files to a plan' }, 'work/plan.md:0'],
  ['redis cluster', { 'a.md': 'use redis\ncluster nodes\nthe redis cluster is down' }, 'a.md:3'],
  ['WHO guidelines', { 'a.md': 'WHO said so' }, 'a.md:1'],
  ['configura nothing', { 'a.md': 'configuration' }, 'a.md:1'],
  ['redis setup', { 'a.md': 'Redis™' }, 'a.md:1'],
  ['กาแฟ ชอบ', { 'a.md': 'ฉันชอบกาแฟมาก', 'b.md': 'กาแฟ' }, 'a.md:1'],
])('%s finds its note and line first', async (query, files, first) => {
  expect((await places(folderOf(files).open(), query))[0]).toBe(first)
})

test.each([
  ['北京大学', '北京有很大的学校'],
  ['vitamin A', 'vitamin D'],
  ['IT budget', 'food budget'],
])('%s matches "%s" only in part', async (query, text) => {
  expect((await search(folderOf({ 'x.md': text }).open(), query)).hits).toMatchObject([{ match: 'partial' }])
})

test('a query with nothing in it finds nothing', async () => {
  const index = folderOf({ 'a.md': 'heron\n' }).open()
  expect(await places(index, '', { mode: 'exact' })).toEqual([])
  expect(await places(index, ' ')).toEqual([])
})

test('a snippet of a long line starts and ends between words, and holds the match', () => {
  const line = Array.from({ length: 200 }, (_, n) => `word${n}end`).join(' ')
  for (const { 0: word, index } of line.matchAll(/\w+/g)) {
    const snippet = cutLine(line, [index, index + word.length])
    expect(snippet).toMatch(/^word.{260,}end$/)
    expect(snippet).toContain(word)
  }
})
