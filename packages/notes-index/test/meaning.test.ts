import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { nearest } from '../src/meaning/nearest.ts'
import { piecesOf } from '../src/meaning/pieces.ts'
import { VectorStore } from '../src/meaning/vector-store.ts'
import { cosine, quantise } from '../src/meaning/vectors.ts'
import { parseNote } from '../src/parse/note.ts'
import { seeded } from './faults/support.ts'

const cut = (text: string) => piecesOf('a.md', text, parseNote('a.md', text).outline)

test('every word of a note is in exactly one piece, whose lines hold it, and no piece is too long', () => {
  const gap = fc.constantFrom(' ', ' ', ' ', '. ', '。缓存', '\n', '\n\n', '\n\n## Part\n', ' 很长的句子'.repeat(30))
  fc.assert(
    fc.property(fc.array(gap, { maxLength: 300, size: 'max' }), (gaps) => {
      const text = gaps.map((gap, at) => `w${at}x${gap}`).join('')
      const pieces = cut(text)
      const lines = text.split('\n')
      const joined = pieces.map(({ text }) => text.slice(text.indexOf('\n') + 1)).join('')
      expect(joined.replace(/\s/g, '')).toBe(text.replace(/## Part|\s/g, ''))
      for (const { text, line, lastLine } of pieces) {
        expect(Buffer.byteLength(text)).toBeLessThan(1250)
        for (const word of text.match(/w\d+x/g) ?? []) expect(lines.slice(line - 1, lastLine).join()).toContain(word)
      }
    }),
    { seed: 3, numRuns: 100 },
  )
})

test.each([0, 3])('sketches find the ten nearest vectors, with a bias of %i in every one', (bias) => {
  const vectorOf = (seed: number) => Float32Array.from(seeded(seed, 128, 2000), (pick) => pick / 1000 - 1 + bias)
  const vectors = Array.from({ length: 5000 }, (_, id) => quantise(vectorOf(id)))
  const store = new VectorStore(':memory:')
  const notes = []
  store.write(() =>
    vectors.forEach((vector, id) => {
      const { places } = store.putCut(`${id}`, '', [{ key: `${id}`, text: '', line: 1, lastLine: 1 }])
      store.putVector(`${id}`, vector)
      notes.push({ entry: { id, path: `${id}` }, places })
    }),
  )
  let found = 0
  for (let seed = 10_000; seed < 10_020; seed++) {
    const query = vectorOf(seed)
    const cosines = vectors.map((vector) => cosine(query, vector))
    const bar = cosines.toSorted((a, b) => b - a)[9]
    const best = nearest(store, notes, { has: () => true }, query).slice(0, 10)
    found += best.filter(({ entry }) => cosines[entry.id] >= bar).length
  }
  expect(found).toBeGreaterThanOrEqual(0.95 * 200)
})
