import { hash } from 'node:crypto'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { TermCounter } from '../src/analyse/counter.ts'
import { fold, loosen } from '../src/analyse/fold.ts'
import { buildFilter, mayHold, probesOf } from '../src/analyse/grams.ts'
import { termOf, unitsOf } from '../src/analyse/words.ts'
import { Locator } from '../src/rank/locate.ts'

const SEEDED = { seed: 7, numRuns: 500 }

test("a note's filter passes every substring of its text", () => {
  const text = fc.string({ unit: fc.constantFrom(...'abcdeя.  \t\n缓🌱𠮷'), maxLength: 400, size: 'max' })
  fc.assert(
    fc.property(text, fc.nat(400), fc.nat(20), (text, start, length) => {
      const part = [...text]
        .slice(start % (text.length + 1))
        .slice(0, length)
        .join('')
      return mayHold(buildFilter(unitsOf(text)), probesOf(part))
    }),
    SEEDED,
  )
})

test('it stops nearly every word that the text lacks', () => {
  const words = Array.from({ length: 1500 }, (_, n) => hash('sha1', String(n), 'base64url').slice(0, 7).toLowerCase())
  const filter = buildFilter(unitsOf(words.slice(0, 500).join(' ')))
  expect(words.slice(500).filter((word) => mayHold(filter, probesOf(word))).length).toBeLessThan(10)
})

test.each([
  ['Crème Brûlée', 'creme brulee'],
  ['STRAßE', 'strasse'],
  ['圖書館', '图书馆'],
  ['ｶﾞｽ', 'ガス'],
  ['ﬁle ⽂件 Redis™', 'file 文件 redis™'],
  ['it’s', "it's"],
])('%s loosens to %s', (text, expected) => expect(loosen(text)).toBe(expected))

test('a word is located in a note wherever it was indexed, however stemming rewrote its end', () => {
  const suffix = fc.constantFrom('', 's', 'ies', 'ying', 'ing', 'ed', 'ability', 'ibility', 'ational', 'ization', 'ly')
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{1,6}$/), suffix, (start, end) => {
      const word = start + end
      const term = { text: termOf(word), kind: 'word', postings: [1] }
      expect(new Locator([term], word).occurrences(`- ${word}.`)).toEqual([{ start: 2, end: 2 + word.length, term: 0 }])
    }),
    SEEDED,
  )
})

test('the counter agrees with a plain count of words, characters and pairs, note after note', () => {
  const counter = new TermCounter()
  const han = fc.integer({ min: 0x4e00, max: 0x5200 }).map((point) => String.fromCodePoint(point))
  const piece = fc.oneof(
    han,
    han,
    fc.constantFrom('𠮷', ' ', ' cache ', ' caching '),
    fc.nat(1e5).map((n) => ` w${n} `),
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 15_000, size: 'max' }), (pieces) => {
      const text = pieces.join('')
      const pairs = Array.from(text.matchAll(/(?=(\p{sc=Han}{2}))/gu), ([, pair]) => pair)
      const terms = [...(text.match(/\w+/g) ?? []).map(termOf), ...(text.match(/\p{sc=Han}/gu) ?? []), ...pairs]
      const expected = Array.from(Map.groupBy(terms, String), ([term, { length }]) => `${term} ${Math.min(length, 9)}`)
      counter.add(text)
      const rows = counter.drain((count) => Math.min(count, 9))
      const actual = rows.flatMap((row, count) => (row ? row.split(' ').map((term) => `${term} ${count}`) : []))
      expect(actual.sort().join()).toBe(expected.sort().join())
    }),
    { seed: 7, numRuns: 15 },
  )
})

test('folding by table gives what folding the whole text gives', () => {
  const unit = fc.constantFrom(
    ...'aEΣςİßé \n\0=缓圖，Ａｶﾞか\u3099\u0301\u0323\u0338\u1100\u1161\u11a8가Ω\uf900🌱𐐀',
    '\ud83c',
  )
  const plain = (text) =>
    text
      .replace(/[\u3000\uff01-\uffee]/g, (wide) => wide.normalize('NFKC'))
      .normalize()
      .toLowerCase()
      .replaceAll('ς', 'σ')
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      expect(fold(text)).toBe(plain(text))
      expect(loosen(text)).toBe(Array.from(plain(text), loosen).join(''))
    }),
    { ...SEEDED, numRuns: 3000 },
  )
})
