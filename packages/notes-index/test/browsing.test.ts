import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { folderOf, search } from './folder.ts'

test('an unknown tag, folder or property is answered with the nearest that still exist', async () => {
  const notes = folderOf({ 'work/Plans/a.md': '---\nstatus: active\n---\nx #project', 'b.md': '#projekt #cooking' })
  const index = notes.open()
  await index.list({ limit: 1 })
  notes.write('b.md', '#cooking')
  const noticesFor = async (filters: object) => (await search(index, 'x', { filters })).notices
  expect(await noticesFor({ tags: ['#Projects'] })).toEqual([
    'No note has the tag "projects". The nearest are "project", "cooking".',
  ])
  expect((await noticesFor({ folder: 'plans' }))[0]).toContain('The nearest are "work/plans"')
  expect((await noticesFor({ properties: ['status=activ'] }))[0]).toContain('The nearest are "status=active"')
  expect((await noticesFor({ properties: ['state=active'] }))[0]).toContain('The nearest are "status"')
})

test('an ambiguous date is not guessed, and a date filter says so', async () => {
  const index = folderOf({ 'a.md': '---\ndate: 03/04/2021\n---' }).open()
  const { total, notices } = await index.list({ limit: 5, filters: { before: '2021-12-31' } })
  expect([total, notices]).toEqual([0, [expect.stringContaining('"03/04/2021" of a.md is ambiguous')]])
})

test('a listing by task gives the lines of those tasks', async () => {
  const { notes } = await folderOf({ 'a.md': '# T\n- [x] paid\n  - [ ] call back' })
    .open()
    .list({ limit: 5, tasks: 'open' })
  expect(notes).toMatchObject([{ tasks: [{ line: 3, text: '- [ ] call back' }], taskCount: 1 }])
})

test.each([
  ['C# tips', 'C# tips.md', '# Top'],
  ['C# tips#Second Part', 'C# tips.md', '## Second part\nb\n### Notes\nc'],
  ['[[C# tips#second-part#Notes|label]]', 'C# tips.md', '### Notes\nc'],
  ['C# tips.md#Top > Second part > Notes', 'C# tips.md', '### Notes\nc'],
  ['top#^id1', 'C# tips.md', 'one\ntwo ^id1'],
  ['[[lang/What?]]', 'pages/lang___What%3F.md', 'page'],
])('%s reads the right lines', async (note, path, start) => {
  const text = '# Top\n## First\n### Notes\na\n## Second part\nb\n### Notes\nc\n## Last\n\none\ntwo ^id1\n'
  const excerpt = await folderOf({ 'C# tips.md': text, 'pages/lang___What%3F.md': 'page' }).open().read({ note })
  expect([excerpt.path, excerpt.text]).toEqual([path, start === '# Top' ? text.trimEnd() : start])
})

test('a missing heading, a line past the end and a skipped file are errors that say what there is', async () => {
  const index = folderOf({ 'a.md': '# Only', 'old.txt': Buffer.from([0xb7, 0xbf]) }).open()
  await expect(index.read({ note: 'a#Other' })).rejects.toThrow('"Only"')
  await expect(index.read({ note: 'a', line: 2 })).rejects.toThrow('from 1 to 1')
  await expect(index.read({ note: 'old.txt' })).rejects.toThrow('save it as UTF-8')
})

test('following `next` gives the whole note, whatever the limits', async () => {
  const notes = folderOf()
  const index = notes.open()
  const text = fc.string({ unit: fc.constantFrom('a', '缓', '🌱', '\n'), maxLength: 60, size: 'max' })
  await fc.assert(
    fc.asyncProperty(
      text,
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 2, max: 12 }),
      async (text, limit, maxLength) => {
        notes.write('a.md', `${text}\n`)
        let read = ''
        for (let next = { line: 1 }; next; ) {
          const page = await index.read({ note: 'a.md', ...next, limit, maxLength })
          expect(page.text.isWellFormed() && page.text.length <= maxLength).toBe(true)
          read += page.text + (page.next && !page.next.column ? '\n' : '')
          next = page.next
        }
        expect(read).toBe(text)
      },
    ),
    { seed: 4, numRuns: 40 },
  )
})

test('a link to a shared name leads to the nearest note, and one to an alias is a backlink', async () => {
  const index = folderOf({
    'home/Budget.md': '---\naliases: [Spending]\n---',
    'work/Budget.md': '',
    'work/plan.md': '[[budget]]',
    'diary.md': '[[Spending]] [[Nowhere]]',
  }).open()
  expect((await index.read({ note: 'work/Budget' })).backlinks).toEqual(['work/plan.md'])
  expect((await index.read({ note: 'home/Budget' })).backlinks).toEqual(['diary.md'])
})

test('a link to a day leads to its Logseq journal', async () => {
  const index = folderOf({
    'journals/2026_09_03.md': '- a',
    'journals/2026_09_12.md': '- b',
    'pages/p.md': '- [[Sep 3rd, 2026]] [[Sep 12th, 2026]]',
  }).open()
  expect((await index.read({ note: 'p' })).links).toEqual(['journals/2026_09_03.md', 'journals/2026_09_12.md'])
  expect((await index.read({ note: '2026_09_03' })).backlinks).toEqual(['pages/p.md'])
})

test.each([
  ['sub/a%20b.md#^2', 'text ^2'],
  ['sub\\a b.md#^item', '2. two ^item'],
  ['a b#^list', '- x\n- y\n\n^list'],
])('%s reads just its block', async (note, text) => {
  const index = folderOf({ 'sub/a b.md': 'x^2\n# H\ntext ^2\n\n1. one\n2. two ^item\n\n- x\n- y\n\n^list' }).open()
  expect((await index.read({ note })).text).toBe(text)
})
