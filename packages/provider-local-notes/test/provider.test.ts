import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Context } from '@deepseek-ai/cordis'
import SearchService from '@dsh-search/search'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import * as LocalNotes from '../src/index.ts'

let home: string

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'local-notes-'))
  vi.stubEnv('HOME', home).stubEnv('NOTES_ROOT', '').stubEnv('XDG_CACHE_HOME', join(home, 'cache'))
  for (const folder of ['notes', 'from env', 'from#config']) {
    mkdirSync(join(home, folder))
    writeFileSync(join(home, folder, 'a?.md'), `otter\notter in ${folder}`)
  }
})

async function search(config = {}, limit = 5) {
  const ctx = new Context()
  await ctx.plugin(SearchService)
  const plugin = await ctx.plugin(LocalNotes, config)
  onTestFinished(async () => {
    await plugin.dispose()
    rmSync(home, { recursive: true })
  })
  return ctx.search.searchNotes({ query: 'otter', limit })
}

test('the root is ~/notes by default, and the index is in the cache folder', async () => {
  expect((await search()).hits[1].snippet).toBe('otter in notes')
  expect(existsSync(join(home, process.platform === 'darwin' ? 'Library/Caches' : 'cache', 'dsh-search'))).toBe(true)
})

test('NOTES_ROOT replaces the default', async () => {
  vi.stubEnv('NOTES_ROOT', '~/from env')
  expect((await search()).hits[1].snippet).toBe('otter in from env')
})

test("the config replaces NOTES_ROOT, and a hit's URL leads to its file and line", async () => {
  vi.stubEnv('NOTES_ROOT', '~/from env')
  const url = new URL((await search({ root: '~/from#config' })).hits[1].url)
  expect([fileURLToPath(url), url.hash]).toEqual([join(home, 'from#config/a?.md'), '#L2'])
})

test('a page that leaves hits out is truncated', async () => {
  expect(await search({}, 1)).toMatchObject({ total: 2, truncated: true })
})

test.each([
  ['NOTES_ROOT', {}, '`root`'],
  ['`root`', { root: '~/gone' }, 'NOTES_ROOT'],
])('a missing folder from %s is an error that names only what would change it', async (setting, config, other) => {
  vi.stubEnv('NOTES_ROOT', '~/gone')
  const { code, message } = await search(config).catch((error) => error)
  expect(code).toBe('SEARCH_ROOT_UNAVAILABLE')
  for (const words of [`${home}/gone does not exist`, 'Settings > Plugins', setting]) expect(message).toContain(words)
  expect(message).not.toContain(other)
})
