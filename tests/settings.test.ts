import { readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createLaunchEnvironmentSnapshot } from '@deepseek-ai/dsh-launch-environment'
import { callTool, startRuntime, textOf } from '@dsh-search/cli'
import { bundleRows } from '@dsh-search/profiles'
import { execaNode } from 'execa'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { json, recordingServer } from './support/acme.ts'
import { isolatedEnv, openHost } from './support/host.ts'
import { REPOSITORY } from './support/install.ts'
import { tempFolder, writeFiles } from './support/vault.ts'

const CLI = join(REPOSITORY, 'packages/cli/bin.js')
const SETTINGS_FILE = pathToFileURL(createRequire(CLI).resolve('@deepseek-ai/dsh-settings-file')).href
const NOTES = 'search-local-notes'
const ACME = 'search-acme'
const WIKI = json({ results: [{ url: 'https://wiki.example/otters', title: 'Otters' }] })
const VAULTS = Object.fromEntries(
  ['notes', 'env', 'patch', 'saved', '我的 笔记'].map((name) => [`${name}/a.md`, `otter in ${name}\n`]),
)

/** The bundle beside DSH's real settings service, in a new home whose settings file holds `stored`. */
async function open({ stored = '', env = {}, notes = {}, acme = {}, moreNotes = [] } = {}) {
  const home = tempFolder({ ...VAULTS, 'settings.yaml': stored })
  vi.stubEnv('HOME', home.path)
  const file = join(home.path, 'settings.yaml')
  const indexDir = join(home.path, 'index')
  const rows = [
    { id: 'settings', name: SETTINGS_FILE, config: { path: file } },
    ...bundleRows({ [NOTES]: { config: { indexDir, ...notes } }, [ACME]: { config: acme } }),
    ...moreNotes.map((id) => ({ id, name: '@dsh-search/provider-local-notes', config: { id, indexDir } })),
  ]
  const launchEnvironment = createLaunchEnvironmentSnapshot([{ source: 'process', values: env }])
  const runtime = await startRuntime(rows, { launchEnvironment })
  onTestFinished(async () => {
    await runtime[Symbol.asyncDispose]()
    vi.unstubAllEnvs()
    home[Symbol.dispose]()
  })
  const { ctx } = runtime
  return {
    ctx,
    home: home.path,
    save: (namespace, values) => ctx.get('settings').update(namespace, values),
    file: () => readFileSync(file, 'utf8'),
    /** All that the browser is sent. */
    described: () => JSON.stringify(ctx.get('settings').describe({ redactSecrets: true })),
    search: async (tool = 'note_search') => textOf(await callTool(runtime, tool, { query: 'otter' })),
    hasKnowledgeSearch: () => ctx.tools.schemas().some(({ name }) => name === 'knowledge_search'),
  }
}

describe('the notes folder', () => {
  test.for([
    ['patch', { notes: { root: '~/patch' }, env: { NOTES_ROOT: '~/env' } }],
    ['env', { env: { NOTES_ROOT: '~/env' } }],
    ['notes', {}],
  ])('a saved one wins, and clearing it goes back to ~/%s', async ([inherited, options]) => {
    const dsh = await open(options)
    await dsh.save(NOTES, { root: '~/saved' })
    expect(await dsh.search()).toContain('otter in saved')
    await dsh.save(NOTES, { root: ' ' })
    expect(await dsh.search()).toContain(`otter in ${inherited}`)
  })

  test('a pasted path may have quotes and spaces around it', async () => {
    const dsh = await open()
    await dsh.save(NOTES, { root: ` "${dsh.home}/我的 笔记/" ` })
    expect(await dsh.search()).toContain('otter in 我的 笔记')
  })

  test.for([
    ['~/gone', 'root/missing'],
    ['~/saved/a.md', 'root/notFolder'],
    ['saved', 'root/relative'],
  ])('%s is refused, and nothing changes', async ([root, reason]) => {
    const dsh = await open()
    await expect(dsh.save(NOTES, { root })).rejects.toThrow(reason)
    expect(dsh.file()).toBe('')
    expect(await dsh.search()).toContain('otter in notes')
  })

  test('whatever the order of saves and searches, each search answers from the folder in which it began', async () => {
    const dsh = await open()
    const folders = fc.array(fc.constantFrom('notes', 'env', 'saved'), { minLength: 3, maxLength: 4 })
    const property = fc.asyncProperty(folders, async (names) => {
      const searches = []
      for (const name of names) {
        await dsh.save(NOTES, { root: `~/${name}` })
        searches.push(dsh.ctx.search.searchNotes({ query: 'otter', limit: 1 }))
      }
      expect((await Promise.all(searches)).map(({ hits }) => [hits[0].snippet, hits[0].url])).toEqual(
        names.map((name) => [`otter in ${name}`, `${pathToFileURL(join(dsh.home, name, 'a.md'))}#L1`]),
      )
    })
    await fc.assert(property, { seed: 7, numRuns: 3 })
  })

  test('providers have a section each, whatever their ids', async () => {
    const dsh = await open({ moreNotes: ['work-notes', 'Work_Notes', '笔记'] })
    await dsh.save('search-work-notes', { root: '~/saved' })
    await dsh.save('search--31508--35760-', { root: '~/env' })
    const found = ['local-notes', 'work-notes', 'Work_Notes', '笔记'].map(async (provider) => {
      const { hits } = await dsh.ctx.search.searchNotes({ query: 'otter', limit: 1 }, { provider })
      return hits[0].snippet
    })
    expect(await Promise.all(found)).toEqual(['notes', 'saved', 'notes', 'env'].map((name) => `otter in ${name}`))
  })
})

describe('acme', () => {
  test('a saved URL turns knowledge_search on, and clearing it turns it off', async () => {
    const api = await recordingServer(WIKI)
    const dsh = await open({ env: { WIKI_KEY: 'secret-key' } })
    expect(dsh.hasKnowledgeSearch()).toBe(false)
    await dsh.save(ACME, { url: api.url, apiKeyEnv: 'WIKI_KEY' })
    expect(await dsh.search('knowledge_search')).toContain('wiki.example/otters')
    expect(api.received[0].headers.authorization).toBe('Bearer secret-key')
    expect(dsh.file() + dsh.described()).not.toContain('secret-key')
    await dsh.save(ACME, { url: '' })
    expect(dsh.hasKnowledgeSearch()).toBe(false)
  })

  test('a search in flight finishes at its server, and the default key stays with ACME_SEARCH_URL', async () => {
    const held = Promise.withResolvers()
    const [first, second] = [await recordingServer(held.resolve), await recordingServer(json({ hits: [] }))]
    const dsh = await open({ env: { ACME_SEARCH_URL: first.url, ACME_SEARCH_API_KEY: 'secret-key' } })
    const inFlight = dsh.search('knowledge_search')
    const response = await held.promise
    await dsh.save(ACME, { url: second.url, preset: 'meilisearch' })
    await dsh.search('knowledge_search')
    WIKI(response)
    expect(await inFlight).toContain('wiki.example/otters')
    expect(JSON.parse(second.received[0].body).q).toBe('otter')
    expect(second.received[0].headers.authorization).toBeUndefined()
  })

  test.for([
    [{ url: 'https://me:hunter2@wiki.example/search' }, 'url/secret'],
    [{ url: 'https://wiki.example/search?api_key=hunter2' }, 'url/secret'],
    [{ url: 'https://wiki.example/search#access_token=hunter2' }, 'url/secret'],
    [{ url: 'hunter2' }, 'url/notUrl'],
    [{ url: 'https://wiki.example/hunter2', preset: 'opensearch' }, 'url/notEndpoint'],
    [{ preset: 'hunter2' }, 'preset/unknown'],
    [{ apiKeyEnv: 'sk-hunter2' }, 'apiKeyEnv/notName'],
    [{ apiKeyEnv: 'ghp_hunter2' }, 'apiKeyEnv/notName'],
    [{ apiKeyEnv: 'LIVE_9F8A7HUNTER2C4D' }, 'apiKeyEnv/notName'],
    [{ apiKeyEnv: 'WIKI_KEY', preset: 'searxng' }, 'apiKeyEnv/noAuth'],
  ])('%j is refused, and neither stored nor echoed', async ([values, reason]) => {
    const dsh = await open()
    const error = await dsh.save(ACME, values).catch((error) => error)
    expect(error.message).toContain(reason)
    expect(error.message + dsh.described()).not.toMatch(/hunter2/i)
    expect(dsh.file()).toBe('')
  })

  test('a key that is misplaced in the patch is not sent to the browser', async () => {
    const dsh = await open({ acme: { url: 'https://me:hunter2@wiki.example/s?k=hunter2', apiKeyEnv: 'sk-hunter2' } })
    expect(dsh.described()).toContain('https://wiki.example/s')
    expect(dsh.described()).not.toContain('hunter2')
  })
})

describe('a stored file', () => {
  // Users have files of this shape: later versions must keep opening it.
  test('is opened, and fields that this version does not know are kept', async () => {
    const api = await recordingServer(json({ hits: [] }))
    const stored = `search-local-notes:\n  root: ~/saved\n  later: 1\nsearch-acme:\n  url: ${api.url}\n  preset: meilisearch\n  apiKeyEnv: WIKI_KEY\n`
    const dsh = await open({ stored, env: { WIKI_KEY: 'secret-key' } })
    expect(await dsh.search('knowledge_search')).toContain('otter in saved')
    expect(api.received).toMatchObject([
      { headers: { authorization: 'Bearer secret-key' }, body: expect.stringContaining('"q":"otter"') },
    ])
    await dsh.save(NOTES, { root: '~/env' })
    expect(dsh.file()).toBe(stored.replace('~/saved', '~/env'))
  })

  test.for(['~/gone', '2024', '[a, b]'])('with root: %s fails the search until it is corrected', async (root) => {
    const dsh = await open({ stored: `${NOTES}:\n  root: ${root}\n` })
    expect(await dsh.search()).toMatch(/does not exist.*saved in DSH's settings/)
    await dsh.save(NOTES, { root: '~/saved' })
    expect(await dsh.search()).toContain('otter in saved')
  })

  test('with an unknown preset fails that source alone, and sends nothing', async () => {
    const api = await recordingServer(WIKI)
    const dsh = await open({ stored: `${ACME}: { url: "${api.url}", preset: later }` })
    const text = await dsh.search('knowledge_search')
    expect(text).toContain('otter in notes')
    expect(text).toContain("preset in DSH's settings is unknown")
    expect(api.received).toEqual([])
  })

  test('with an emptied section leaves the inherited folder', async () => {
    expect(await (await open({ stored: `${NOTES}:\n` })).search()).toContain('otter in notes')
  })

  test('is followed by dsh and by dsh-search --profile, and a removed folder stops neither', async () => {
    using host = await openHost()
    writeFiles(host.userHome, { ...VAULTS, 'dsh/settings.yaml': `${NOTES}:\n  root: ~/saved\n` })
    const env = { ...isolatedEnv(host.userHome), DSH_HOME: host.home, NOTES_ROOT: '~/env' }
    const command = (...flags) =>
      execaNode(CLI, ['search', 'otter', '--profile', 'headless', ...flags], { env, extendEnv: false, reject: false })
    const agentReads = async () => {
      const { requests } = await host.ask([{ tool: 'note_search', args: { query: 'otter' } }, 'Done.'], env)
      return JSON.stringify(requests.at(-1))
    }
    expect((await command()).stdout).toBe('a.md:1:otter in saved')
    expect((await command('--root', join(host.userHome, 'patch'))).stdout).toBe('a.md:1:otter in patch')
    expect(await agentReads()).toContain('otter in saved')
    rmSync(join(host.userHome, 'saved'), { recursive: true })
    expect((await command()).stderr).toContain('saved does not exist')
    expect(await agentReads()).toContain('saved does not exist')
  })
})
