import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { asDate, valueAt } from '../src/fields.ts'
import { toText } from '../src/markup.ts'
import { PRESETS } from '../src/presets.ts'
import { buildRequest } from '../src/request.ts'
import { readReply } from '../src/response.ts'

const endpoint = new URL('https://api.example/search?team=ops')

test.each([
  ['<p>a</p><p>b<br>c</p>', 'a b c'],
  ['缓<em>存</em>&nbsp;&#x4e2d;', '缓存 中'],
  ['Map<String, T> if a<b && c', 'Map<String, T> if a<b && c'],
  ['&lt;b&gt; <!-- x --><style>p{}</style>y', '<b> y'],
  ['?a=1&copy=2', '?a=1&copy=2'],
  ['Use the <table> <em>tag</em> or <script> tag', 'Use the <table> tag or <script> tag'],
  ['<p>a</p> the <script> tag for layout', 'a the <script> tag for layout'],
  ['<ul><li>a<li>b<img src="x.png">', 'a b'],
  ['<!doctype html><p>a</p><script>cut(', 'a'],
])('%j reads as %j', (html, text) => expect(toText(html)).toBe(text))

test.each([
  'Why <input> loses focus',
  'Use the <table> tag or <script> tag for layout',
  'Put it between <script> and </script> tags',
  'A missing </div> or <div class="a"> breaks List<Object>',
  '<textarea> 和<style>标签',
  'Start with <!doctype html> and open a comment with <!-- as usual',
])('the prose %j keeps every word', (text) => expect(toText(text)).toBe(text))

test.each([
  ['2026-03-14 08:00:00+08:00', '2026-03-14T08:00:00+08:00'],
  [1773446400000, '2026-03-14T00:00:00.000Z'],
  ['Sat, 14 Mar 2026 00:00:00 GMT', '2026-03-14T00:00:00.000Z'],
  ['2026-02-30', undefined],
  ['03/04/2026', undefined],
  [0, undefined],
])('the date %j reads as %j', (value, date) => expect(asDate(value)).toBe(date))

test('a path finds list items and keys with dots, but nothing inherited', () => {
  const reply = { 'a.b': [{ c: 1 }] }
  expect([valueAt(reply, 'a.b.0.c'), valueAt(reply, 'constructor')]).toEqual([1, undefined])
})

test('any query arrives unchanged, in parameters and in a body', () => {
  const mapping = { method: 'POST', params: { q: '{query}' }, body: { a: ['{query}'] } }
  const queries = fc.array(fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('{limit}', '$&', '"', '&q=')))
  const property = fc.property(queries, (parts) => {
    const query = parts.join('')
    const { url, body } = buildRequest(endpoint, mapping, { query, limit: 5 })
    expect([Object.fromEntries(url.searchParams), body]).toEqual([{ team: 'ops', q: query }, { a: [query] }])
  })
  fc.assert(property, { seed: 1 })
})

test('no JSON in a row spoils the good row before it', () => {
  const value = fc.jsonValue()
  const property = fc.property(fc.record({ url: value, title: value, snippet: value, published_at: value }), (row) => {
    const reading = { mapping: PRESETS.acme.response, endpoint, limit: 5, secrets: [] }
    const { hits, notices = [] } = readReply({ results: [{ url: '#a' }, row] }, reading)
    expect(hits[0]).toEqual({ url: 'https://api.example/search#a' })
    expect(hits.length + notices.length).toBe(2)
  })
  fc.assert(property, { seed: 1 })
})
