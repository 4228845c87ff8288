import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { resultCard, toMeta } from '../src/note-search/card.ts'
import { renderHits } from '../src/note-search/render.ts'

const hit = (path, line, extra = {}) => ({ path, line, snippet: `text ${line}`, url: `file:///n/${path}`, ...extra })
const query = 'cache'

test('hits are grouped by note in order of first appearance, then by line', () => {
  const hits = [hit('b.md', 9, { heading: 'A > B' }), hit('a.md', 0), hit('b.md', 2)]
  expect(renderHits({ query, offset: 3 }, { hits, total: 10 }).split('\n')).toEqual([
    'Hits 4-6 of 10:',
    'b.md:2: text 2',
    'b.md:9 (A > B): text 9',
    'a.md (match in the file name or folder)',
    '4 more: repeat the call with offset 6.',
  ])
})

test('the text marks partial and weak hits, and gives the notices and the full skipped count', () => {
  const text = renderHits(
    { query },
    {
      hits: [hit('a.md', 1, { match: 'partial' }), hit('b.md', 1, { match: 'weak' })],
      total: 2,
      notices: ['Searched for "cache".'],
      skipped: [{ path: 'x.md', reason: 'not UTF-8' }],
      skippedCount: 31,
    },
  )
  expect(text).toMatchInlineSnapshot(`
    "2 hits:
    a.md:1 [partial]: text 1
    b.md:1 [weak]: text 1
    [partial]: the note matches only part of the query.
    [weak]: the note shares only single characters with the query, and may be unrelated.
    Searched for "cache".
    31 files could not be searched, such as x.md (not UTF-8). note_index lists the skipped files."
  `)
})

test('an empty page says whether nothing matched or the offset is past the end', () => {
  expect(renderHits({ query }, { hits: [], total: 0 })).toMatch(/^No note matches/)
  expect(renderHits({ query, mode: 'exact' }, { hits: [], total: 0 })).toContain('mode "ranked"')
  expect(renderHits({ query, offset: 7 }, { hits: [], total: 3 })).toContain('the list has 3 hits')
})

test('a note cannot forge a line of the result or send escapes to a terminal', () => {
  const hits = [hit('a\nb.md', 1, { snippet: '\u001b[2Jx\u2028y', heading: 'h\rh' })]
  expect(renderHits({ query }, { hits, total: 1 })).toBe('1 hit:\na b.md:1 (h h):  [2Jx y')
})

test('following the offsets in the text shows every hit once, in well-formed texts under 8,000 characters', () => {
  const long = (max) => fc.nat(max).map((length) => '😀'.repeat(length))
  const path = fc.constantFrom('a.md', 'b.md', `${'深/'.repeat(2500)}c.md`)
  const fields = fc.record({ path, snippet: long(700), heading: long(300), match: fc.constantFrom('partial', 'weak') })
  const list = fc.array(fields, { minLength: 1, maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(list, fc.integer({ min: 1, max: 100 }), long(5000), (items, limit, remark) => {
      const all = items.map((item, index) => hit(item.path, index + 1, item))
      const rest = { total: all.length, notices: [remark], skipped: [{ path: remark, reason: remark }] }
      const seen = []
      for (let offset = 0; !Number.isNaN(offset); ) {
        const hits = all.slice(offset, offset + limit)
        const text = renderHits({ query, limit, offset }, { hits, ...rest })
        const lines = Array.from(text.matchAll(/:(\d+) \[/g), ([, line]) => Number(line))
        expect(text.length).toBeLessThan(8000)
        expect(text.isWellFormed()).toBe(true)
        expect(text.includes('Cut to stay under')).toBe(lines.length < hits.length)
        seen.push(...lines)
        offset = Number(/offset (\d+)\.$/.exec(text)?.[1])
      }
      expect(seen.sort((a, b) => a - b)).toEqual(all.map(({ line }) => line))
    }),
    { seed: 1, numRuns: 30 },
  )
})

test('a card is drawn from logged meta alone, also with fields that were added later', () => {
  const meta = toMeta({ query }, { hits: [hit('a.md', 4, { later: 1 }), hit('a.md', 0)], total: 3 })
  expect(resultCard({ content: [], isError: false, meta: { ...meta, later: 1 } })).toEqual({
    card: 'search',
    shape: 'matches',
    title: query,
    files: [
      {
        path: 'a.md',
        matches: [
          { lineNumber: 0, line: '(match in the file name or folder)' },
          { lineNumber: 4, line: 'text 4' },
        ],
      },
    ],
    truncated: true,
    total: 3,
  })
})

test('an error, and meta that is absent, damaged or of another version, get no card', () => {
  const good = toMeta({ query }, { hits: [], total: 0 })
  expect(resultCard({ content: [], isError: true, meta: good })).toBeUndefined()
  for (const meta of [undefined, null, 'x', { ...good, version: 2 }, { ...good, hits: [null] }]) {
    expect(resultCard({ content: [], isError: false, meta })).toBeUndefined()
  }
})
