import { expect, test } from 'vitest'
import { findDay } from '../src/parse/dates.ts'
import { parseNote } from '../src/parse/note.ts'

const outline = (text: string, path = 'n.md') => parseNote(path, text).outline

test.each([
  ...[
    '2026-09-03',
    '2026/9/3',
    '2026_09_03',
    '20260903',
    '2026.9.3',
    '2026年9月3日',
    '２０２６－０９－０３',
    '202609031415 idea',
  ],
  ...[
    'Sep 3, 2026',
    'September 3rd, 2026',
    '3 Sept. 2026',
    '03-Sep-2026',
    'Thu, 03 Sep 2026 23:59:00 GMT',
    '[[Sep 3rd, 2026]]',
  ],
  ...['2026-09-03T23:30:00-11:00', '2026-09-03 00:10 +14:00', 'standup 2026-09-03'],
])('%s is 3 September 2026', (text) => expect(findDay(text)).toBe(20260903))

test.each([
  ['25/12/2026', 20261225],
  ['12/25/2026', 20261225],
  ['03/04/2026', undefined],
  ['2026-02-30', 0],
  ['v1.2.3', 0],
  ['order 1202609031', 0],
  ['marketing 3 2026', 0],
])('the day in %s is %s', (text, day) => expect(findDay(text)).toBe(day))

test.each([
  ['---\ntags: #a #B\n---', ['a', 'b']],
  ['---\nTags: [#a, "#b"]\n---', ['a', 'b']],
  ['---\ntags:\n\t- a\n\t- b\n---', ['a', 'b']],
  ['---\ntitle: Plan: part two\ntags: [a]\n---', ['a']],
  ['---\ntags：读书，小说\n---', ['读书', '小说']],
  ['\n--- \ntags: a\n--- \n', ['a']],
  ['tags:: a, [[two words]]\n\n- x #[[b c]]', ['a', 'two words', 'b c']],
  ['---\ntext #a\n---\n', ['a']],
  ['好看，#读书。 #1 #2024/05 #y2k a#b \\#c [x](#d) <a style="color: #fff"> ``x ` #e``', ['读书', 'y2k']],
  ['> ```c\n> #include <x>\n>\n> #define\n> ```\n\n    #indented', []],
])('the tags of %j are %j', (text, tags) => expect(outline(text).tags).toEqual(tags))

test('tasks are found in lists, callouts and Logseq blocks, and not in code', () => {
  const text =
    '- [ ] a\n  1. [x] b\n- TODO c\n- DONE d\n- [-] e\n- TODOs f\n\n> [!note]\n> - [ ] g\n\n```\n- [ ] h\n```'
  expect(outline(text).tasks).toEqual({ open: [1, 3, 9], done: [2, 4] })
})

test('links are found in text, tables, properties and definitions, and not in code', () => {
  const text =
    '---\nup: [[A]]\nsee:\n  - "[[B]]"\n---\n![[C#x|y]] | [[D\\|y]] `[[No]]` [e](<E e.md> "t") [f](F%20(1).md#x) [w](https://w.example/n.md)\n\n[g]: G.md'
  const { wikilinks, links } = outline(text)
  expect([wikilinks.toSorted(), links]).toEqual([
    ['A', 'B', 'C', 'D'],
    ['E e.md', 'F (1).md', 'G.md'],
  ])
})

test('a tag below thirty levels of outline is found, and nesting past the limit is refused', () => {
  const nested = (depth: number) => Array.from({ length: depth }, (_, level) => `${'\t'.repeat(level)}- x`).join('\n')
  expect(outline(`${nested(100)} #deep\n\n#after`).tags).toEqual(['deep', 'after'])
  expect(() => outline(nested(101))).toThrow('limit of 100')
})

test('a YAML alias bomb is not expanded', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`)
  expect(outline(`---\na0: &a0 [x]\n${levels.join('\n')}\ntitle: Bomb\n---`).title).toBe('Bomb')
})

test.each(['二〇二六年九月三日', '03SEP2026', 'Thu Sep  3 23:10:00 UTC 2026', 'Sep 3, 2026 (moved from 2026-08-01)'])(
  '%s is 3 September 2026 too',
  (text) => expect(findDay(text)).toBe(20260903),
)

test('Chinese numerals with tens are read', () => {
  expect(['二零二六年十月二十日', '二〇二六年十二月三十一日'].map(findDay)).toEqual([20261020, 20261231])
})

test.each([
  ['---\ntags: [machine learning]\n---', ['machine learning']],
  ['---\ntags: machine learning, C#, F#\n---', ['machine learning', 'c#', 'f#']],
  ['---\ntags:\n  - #a #b\n  - "#c"\n---', ['a', 'b', 'c']],
  ['---\n  tags: a b\n---', ['a', 'b']],
  ['tags:: motor, steering wheel', ['motor', 'steering wheel']],
  ['tags:: #a #b #[[c d]]', ['a', 'b', 'c d']],
  ['**#a** ==#b== #c～ x=#d', ['a', 'b', 'c']],
  ['> ~~~\n> #no\n> ~~~\n> #yes', ['yes']],
])('%j keeps each tag whole: %j', (text, tags) => expect(outline(text).tags).toEqual(tags))

test('commas part the aliases of a string, and not those of a list', () => {
  expect(outline('---\naliases: ["Smith, Jo"]\n---').names).toEqual(['n', 'Smith, Jo'])
  expect(outline('---\naliases: a, b\n---').names).toEqual(['n', 'a, b', 'a', 'b'])
})

test('a Logseq property written as a tag has that page as a value', () => {
  expect(parseNote('n.md', 'status:: #active').properties.get('status')).toContain('active')
})

test('a Logseq page is titled by its name, and not by a heading in its outline', () => {
  expect(outline('- # Usage', 'pages/Tool___Why%3F.md').title).toBe('Tool/Why?')
  expect(outline('', '50%bad.md').title).toBe('50%bad')
})

test.each([
  ['n.md', '## Plan\n\t- TODO a #t\n\t\t- ```\n\t\t  - TODO #no\n\t\t  ```', [2], ['t']],
  ['n.md', 'Plan\n\t- TODO a', [2], []],
  ['n.md', '## Plan\n\n    - [ ] code #no', [], []],
  ['n.md', '> ```\n> - [ ] code\n> ```\n> - [ ] a', [4], []],
  ['n.txt', 'Plan\n\n\t- [ ] a #t', [3], ['t']],
])('in %s, %j has tasks and tags only outside code', (path, text, open, tags) => {
  expect(outline(text, path)).toMatchObject({ tasks: { open }, tags })
})

test('a link may hold backslashes, or a name with a hash', () => {
  expect(outline(String.raw`[a](sub\a.md) [b](b\_c.md) [[C# tips]]`)).toMatchObject({
    links: ['sub/a.md', 'b_c.md'],
    wikilinks: ['C# tips'],
  })
})
