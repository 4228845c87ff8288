import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { folderOf, places, search } from './folder.ts'

const notice = (typed: string, meant: string) => [`No note has "${typed}"; searched for "${meant}" instead.`]

test('any one slip in a word finds its note', async () => {
  const word = 'zeppelin'
  const index = folderOf({ 'a.md': `The ${word} left.`, 'b.md': 'Other words.' }).open()
  const slips = fc.tuple(fc.nat(word.length - 1), fc.constantFrom(...'abkqz')).chain(([at, letter]) => {
    const [head, tail] = [word.slice(0, at), word.slice(at)]
    const swapped = tail.slice(1, 2) + tail[0] + tail.slice(2)
    return fc.constantFrom(...[letter + tail, tail.slice(1), letter + tail.slice(1), swapped].map((end) => head + end))
  })
  await fc.assert(
    fc.asyncProperty(slips, async (typed) => {
      expect(await places(index, typed)).toEqual(['a.md:1'])
    }),
    { seed: 1 },
  )
})

test.each([
  ['Kubernetse', 'kubernetes', 'Kubernetes'],
  ['flashcrads', 'flashcard', 'one flashcard'],
  ['webclipper', 'web clipper', 'the web clipper'],
])('%s is answered with a notice that names "%s", as the notes spell it', async (typed, meant, text) => {
  const { hits, notices } = await search(folderOf({ 'a.md': text }).open(), typed)
  expect(notices).toEqual(notice(typed.toLowerCase(), meant))
  expect(hits[0].highlights.map((span) => hits[0].snippet.slice(...span).toLowerCase())).toEqual([meant])
})

test('the rest of the query decides between two corrections', async () => {
  const index = folderOf({
    'a.md': 'rye bread',
    'b.md': 'lunch break',
    'c.md': 'a break',
    'd.md': 'x',
    'e.md': 'y',
  }).open()
  expect((await search(index, 'breax')).notices).toEqual(notice('breax', 'break'))
  expect((await search(index, 'rye breax')).notices).toEqual(notice('breax', 'bread'))
})

test('a typo beside Chinese is corrected, and the filters still hold', async () => {
  const index = folderOf({ 'x/a.md': '部署 docker', 'y/b.md': '部署 docker' }).open()
  const { hits, notices } = await search(index, '部署dokcer', { filters: { folder: 'y' } })
  expect([hits.map(({ path }) => path), notices]).toEqual([['y/b.md'], notice('dokcer', 'docker')])
})

test.each([
  ['a word that a note holds', 'form', { 'a.md': 'form', 'b.md': 'farm farm' }, ['a.md:1']],
  ['the start of a word', 'plan', { 'a.md': 'planet', 'b.md': 'plat' }, ['a.md:1']],
  ['a fragment', 'ranch', { 'a.md': 'franchise', 'b.md': 'rancy' }, ['a.md:1']],
  ['a short word', 'cot', { 'a.md': 'cat' }, []],
  ['a code', 'wx3201', { 'a.md': 'wx3200' }, []],
  ['a word that only a stem is near', 'awake', { 'a.md': 'awk' }, []],
  ['a query of many unknown words', 'plux plvm pxum xlum', { 'a.md': 'plum' }, []],
])('%s is not corrected', async (_kind, query, files, expected) => {
  const index = folderOf(files).open()
  expect(await places(index, query)).toEqual(expected)
  expect((await search(index, query)).notices).toBeUndefined()
})

test('two words find the note that writes them as one, which is no partial match', async () => {
  const index = folderOf({
    'HashMap.md': 'Buckets.',
    'a.md': 'a hash map',
    'b.md': 'new HashMap()',
    'c.md': 'map',
  }).open()
  const { hits } = await search(index, 'hash map')
  const found = hits.map(({ path, match }) => [path, match])
  expect(found.slice(0, 2).sort()).toEqual([
    ['HashMap.md', undefined],
    ['a.md', undefined],
  ])
  expect(found.slice(2)).toEqual([
    ['b.md', undefined],
    ['c.md', 'partial'],
  ])
})

test('a folder says more of a note than a passing mention', async () => {
  const index = folderOf({ 'git/undo.md': 'rebase steps', 'vim/undo.md': 'rebase git' }).open()
  expect((await places(index, 'git rebase'))[0]).toMatch(/^git/)
})

test.each([
  ['---\ntitle: Rye starter\n---\n# Rye starter\nFeed the rye starter daily.', 'rye starter', 5],
  ['alias:: rye starter\n\n- The starter likes rye.', 'starter rye', 3],
  ['# Rye starter\nFeed the starter daily.', 'starter rye', 1],
])('the snippet of %j is a line of the body if one matches as well', async (text, query, line) => {
  expect((await places(folderOf({ 'a.md': text }).open(), query))[0]).toBe(`a.md:${line}`)
})
