import { pathToFileURL } from 'node:url'
import { DEMO_NOTES } from '@dsh-search/profiles'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { openHost } from './support/host.ts'
import { toolResults } from './support/log.ts'
import { lastToolText } from './support/model.ts'
import { openNotes } from './support/runtime.ts'
import { writeFiles } from './support/vault.ts'

const VAULT = {
  'Kiln.md':
    '---\ndate: 2026-09-03\ntags: [project]\n---\n# Kiln\n- [ ] Order [[Clay]]\n- [x] Wire it\n## Firing\n\tSlowly.\n',
  'Clay.md': '---\ndate: 2026-08-01\n---\nFor the [[Kiln]].\n',
}

test.for([
  ['note_list', {}],
  ['note_list', { tasks: 'open', tags: ['project'], after: '2026-09-01', folder: '' }],
  ['note_read', { note: 'Kiln#Firing' }],
  ['note_read', { note: 'Kiln.md', line: 0, limit: 2 }],
])('the text, meta and cards of %s %j are pinned', async ([name, args]) => {
  await using notes = await openNotes(VAULT)
  const result = await notes.call(name, args)
  const tool = notes.ctx.tools.get(name)
  const meta = JSON.parse(JSON.stringify(result.meta).replaceAll(pathToFileURL(notes.root).href, 'file:///notes'))
  const card = (logged) => tool.presentResult(args, { content: [], isError: false, meta: logged })
  expect({ text: result.text, meta, call: tool.presentCall(args), card: card(meta) }).toMatchSnapshot()
  expect(card({ ...meta, later: 1 })).toEqual(card(meta))
  for (const unknown of [undefined, { version: 1 }, { ...meta, version: 2 }]) expect(card(unknown)).toBeUndefined()
})

test.for([
  ['note_search', { query: 'kiln', tag: 'project' }, /no argument "tag".* tags,/],
  ['note_list', { query: 'kiln' }, /no argument "query"/],
  ['note_read', { note: 'Kiln', offset: 3 }, /no argument "offset".* line,/],
  ['note_search', { query: 'kiln', after: 'September' }, /YYYY-MM-DD/],
])('%s refuses %j and shows the right form', async ([name, args, advice]) => {
  await using notes = await openNotes(VAULT)
  const { error, text } = await notes.call(name, args)
  expect(error.info.code).toBe('SEARCH_INVALID_REQUEST')
  expect(text).toMatch(advice)
})

test('doing what each page says reads every character of a note once, in texts under 8,000 characters', async () => {
  await using notes = await openNotes()
  const long = fc.tuple(fc.constantFrom('a', '😀', 'x😀'), fc.nat(7000)).map(([piece, times]) => piece.repeat(times))
  const run = fc.tuple(fc.constantFrom('', 'x', '\t水獭'), fc.nat(1500)).map(([line, times]) => Array(times).fill(line))
  const reads = fc.asyncProperty(fc.array(fc.oneof(long, run), { maxLength: 5 }), async (pieces) => {
    const lines = ['start', ...pieces.flat(), 'end']
    writeFiles(notes.root, { 'a.md': `${lines.join('\r\n')}\r\n` })
    const seen = []
    for (let args = { note: 'a.md' }; args; ) {
      const { text } = await notes.call('note_read', args)
      expect(text.length).toBeLessThan(8000)
      expect(text.isWellFormed()).toBe(true)
      for (const [, line, part] of text.matchAll(/^(\d+): (.*)$/gm)) seen[line - 1] = (seen[line - 1] ?? '') + part
      const [, line, column] = /repeat the call with line (\d+)(?: and column (\d+))?\.$/.exec(text) ?? []
      args = line && { ...args, line: Number(line), ...(column && { column: Number(column) }) }
    }
    expect(seen).toEqual(lines)
  })
  await fc.assert(reads, { seed: 1, numRuns: 20 })
})

test('a full page with many links stays small, counts the links left out, and holds no escapes', async () => {
  const names = Array.from({ length: 300 }, (_, index) => `spoke ${index}`)
  await using notes = await openNotes({
    ...Object.fromEntries(names.map((name) => [`${name}.md`, '[[hub]]'])),
    'hub.md': names.map((name) => `\u001b[2J\u009b and so on [[${name}]]`).join('\n'),
  })
  const { text, value, meta } = await notes.call('note_read', { note: 'hub' })
  expect(text.length).toBeLessThan(8000)
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
  expect([value.links.length, value.backlinks.length, meta.linkCount]).toEqual([300, 300, 300])
  const [, left, shown] = /^Linked from 300 notes \((\d+) not shown\): (.*)$/m.exec(text)
  expect(Number(left) + shown.split(' | ').length).toBe(300)
  expect(JSON.stringify(meta).length).toBeLessThan(12_000)
})

test('a long list of tasks is cut, its offsets reach every note, and meta holds only what was shown', async () => {
  const tags = Array.from({ length: 30 }, (_, index) => `#${'t'.repeat(70)}${index}`).join(' ')
  const note = `# ${'title '.repeat(100)}\n${tags}\n${`- [ ] ${'word '.repeat(100)}\n`.repeat(25)}`
  await using notes = await openNotes({ 'a.md': note, 'b.md': note, 'c.md': note })
  const seen = []
  for (let offset = 0; !Number.isNaN(offset); ) {
    const { text, meta } = await notes.call('note_list', { tasks: 'open', sort: 'path', offset })
    expect(text.length).toBeLessThan(8000)
    expect(text).toContain('5 more tasks: use note_read from line 23.')
    expect(text).toContain('(30 tags in all)')
    expect(meta.notes.map(({ path }) => path)).toEqual(text.match(/^\w\.md/gm))
    seen.push(...text.match(/^\w\.md/gm))
    offset = Number(/offset (\d+)\.$/.exec(text)?.[1])
  }
  expect(seen).toEqual(['a.md', 'b.md', 'c.md'])
})

test('in the real host, the agent searches, and then reads at the hit that it was given', async () => {
  using host = await openHost()
  const read = (request) => {
    const [, note, line] = /^(\S+):(\d+)/m.exec(lastToolText(request))
    return { tool: 'note_read', args: { note, line: Number(line) } }
  }
  const search = { tool: 'note_search', args: { query: 'Redis for caching', folder: 'decisions', tags: [], limit: 1 } }
  const { stdout } = await host.ask([search, read, lastToolText], { NOTES_ROOT: DEMO_NOTES })
  expect(stdout).toContain('21: We decided on Redis for caching')
  expect(toolResults(host.home)[1].meta).toMatchObject({ version: 1, path: 'decisions/caching.md', line: 21 })
})
