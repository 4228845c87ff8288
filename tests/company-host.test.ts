import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DEMO_NOTES } from '@dsh-search/profiles'
import { describe, expect, test } from 'vitest'
import { openHost } from './support/host.ts'
import { REPOSITORY } from './support/install.ts'
import { jsonApi } from './support/json-api.ts'
import { readLog, toolResults } from './support/log.ts'
import { lastToolText, toolNames } from './support/model.ts'
import { writeFiles } from './support/vault.ts'

const query = 'Redis for caching'
const ROW = { url: 'https://wiki.acme.test/redis', title: 'Redis runbook', snippet: 'Restart the replica first.' }
const KEY = 'acme-key-7f3a91'
const knowledge = { tool: 'knowledge_search', args: { query } }
const notes = { tool: 'note_search', args: { query } }
const web = { tool: 'web_search', args: { queries: [query] } }
const company = (api) => ({ NOTES_ROOT: DEMO_NOTES, ACME_SEARCH_URL: `${api.url}/search`, ACME_SEARCH_API_KEY: KEY })
const acmeApi = () => jsonApi({ results: [ROW] })
const publicWeb = () =>
  jsonApi({
    content: [
      { type: 'web_search_tool_result', content: [{ type: 'web_search_result', url: 'https://public.test/redis' }] },
    ],
  })
const fromAcme = ({ meta }) => meta.results.filter(({ source }) => source === 'acme')

test('with ACME_SEARCH_URL alone, notes and acme answer together, and the other tools are untouched', async () => {
  using host = await openHost()
  using acme = await acmeApi()
  using outside = await publicWeb()
  const env = { ...company(acme), DEEPSEEK_SEARCH_BASE_URL: outside.url }
  await host.ask([knowledge, notes, web, 'Done.'], env)

  const [both, onlyNotes, onlyWeb] = toolResults(host.home)
  expect(both.meta.results[0]).toMatchObject({ source: 'local-notes', path: 'decisions/caching.md', line: 21 })
  expect(both.meta.results[1]).toEqual({ source: 'acme', ...ROW })
  expect(both.text).toContain(join(DEMO_NOTES, 'decisions/caching.md'))
  expect(both.text).toContain(ROW.url)
  expect(onlyNotes.text).toContain('decisions/caching.md:21')
  expect(onlyWeb.meta.sources).toEqual([{ url: 'https://public.test/redis' }])
  expect(acme.requests).toMatchObject([
    { url: '/search', headers: { authorization: `Bearer ${KEY}` }, body: { query } },
  ])
  expect(JSON.stringify([readLog(host.home), outside.requests])).not.toContain(KEY)
  expect((await host.dsh(['--dump-config'], env)).stdout).not.toContain(KEY)
})

test("the key may be stored in DSH's credentials instead of the environment", async () => {
  using host = await openHost()
  using acme = await acmeApi()
  writeFileSync(join(host.home, '.credentials.yaml'), `ACME_SEARCH_API_KEY: ${KEY}\n`, { mode: 0o600 })
  await host.ask([knowledge, 'Done.'], { ...company(acme), ACME_SEARCH_API_KEY: undefined })
  expect(acme.requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }])
})

test('with acme down, knowledge_search gives the notes and says that acme failed', async () => {
  using host = await openHost()
  const acme = await acmeApi()
  acme.close()
  const { stdout } = await host.ask([knowledge, lastToolText], company(acme))
  expect(stdout).toContain('decisions/caching.md:21')
  expect(stdout).toMatch(/acme failed, so its results are missing: .*refused/i)
  expect(toolResults(host.home)[0].meta.failures).toEqual([
    { source: 'acme', code: expect.stringMatching(/^SEARCH_/), message: expect.any(String) },
  ])
})

test.for([
  ["url in the acme row's config", (host, url) => host.patch([{ id: 'search-acme', config: { url } }])],
  [
    "ACME_SEARCH_URL in the DSH home's .env",
    (host, url) => writeFiles(host.home, { '.env': `ACME_SEARCH_URL=${url}\n` }),
  ],
])("%s turns knowledge_search on, and the working directory's .env cannot redirect it", async ([, arrange]) => {
  using host = await openHost()
  using acme = await acmeApi()
  using decoy = await acmeApi()
  arrange(host, acme.url)
  writeFiles(host.cwd, { '.env': `ACME_SEARCH_URL=${decoy.url}\n` })
  await host.ask([knowledge, 'Done.'], { NOTES_ROOT: DEMO_NOTES })
  expect(fromAcme(toolResults(host.home)[0])).toHaveLength(1)
  expect([acme.requests.length, decoy.requests.length]).toEqual([1, 0])
})

test("ACME_SEARCH_URL in the working directory's .env turns nothing on", async () => {
  using host = await openHost()
  using decoy = await acmeApi()
  writeFiles(host.cwd, { '.env': `ACME_SEARCH_URL=${decoy.url}\n` })
  const { requests } = await host.ask([knowledge, 'Done.'], { NOTES_ROOT: DEMO_NOTES, ACME_SEARCH_API_KEY: KEY })
  expect(toolNames(requests[0])).toContain('note_search')
  expect(JSON.stringify(requests[0])).not.toContain('knowledge_search')
  expect(decoy.requests).toEqual([])
})

describe('overlay', () => {
  const folder = join(REPOSITORY, 'profiles/overlays')

  /** `run(steps, env)` boots DSH with the overlay and resolves to the logged results. */
  const checks = {
    async 'two-vaults.yml'(run, host) {
      writeFiles(host.userHome, { 'notes/home.md': query, 'work-notes/work.md': query })
      const [both, first] = await run([knowledge, notes])
      expect(both.meta.results).toMatchObject([
        { source: 'local-notes', path: 'home.md' },
        { source: 'work-notes', path: 'work.md' },
      ])
      expect(first.meta.hits).toMatchObject([{ path: 'home.md' }])
    },
    async 'opensearch.yml'(run) {
      const _source = { url: ROW.url, title: ROW.title, content: ROW.snippet }
      using api = await jsonApi({ hits: { total: { value: 1 }, hits: [{ _index: 'wiki', _id: '1', _source }] } })
      const [found] = await run([knowledge], {
        ...company(api),
        ACME_SEARCH_URL: `${api.url}/wiki/_search`,
        ACME_SEARCH_API_KEY: 'reader:secret-42',
      })
      expect(fromAcme(found)).toMatchObject([ROW])
      expect(api.requests[0].headers.authorization).toBe(`Basic ${btoa('reader:secret-42')}`)
      expect(api.requests[0].body.query.multi_match.query).toBe(query)
    },
    async 'team-notes.yml'(run) {
      const _source = { url: ROW.url, title: ROW.title, description: ROW.snippet }
      using api = await jsonApi({ hits: { hits: [{ _source }] } })
      const [found] = await run([knowledge], { ACME_SEARCH_URL: `${api.url}/team-notes/_search` })
      expect(fromAcme(found)).toMatchObject([ROW])
      expect(api.requests[0].url).toBe('/team-notes/_search?_source_excludes=content')
    },
    async 'custom-api.yml'(run) {
      const items = [{ id: 7, name: ROW.title, excerpt: ROW.snippet, updated: '2026-03-14' }]
      using api = await jsonApi({ data: { count: 1, items } })
      const [found] = await run([knowledge], { ...company(api), WIKI_TOKEN: 'wiki-token' })
      expect(fromAcme(found)).toMatchObject([{ ...ROW, url: `${api.url}/pages/7`, publishedAt: '2026-03-14' }])
      const [{ method, url, headers }] = api.requests
      expect([method, headers['x-api-key'], headers.authorization]).toEqual(['GET', 'wiki-token', undefined])
      expect(Object.fromEntries(new URL(url, api.url).searchParams)).toEqual({ q: query, per_page: '5' })
    },
    async 'web-bridge.yml'(run) {
      using acme = await acmeApi()
      using outside = await publicWeb()
      const [found] = await run([web], { ...company(acme), DEEPSEEK_SEARCH_BASE_URL: outside.url })
      expect(found.text).toContain(`[${ROW.title}](${ROW.url})`)
      expect(found.meta.sources).toEqual([ROW])
      expect(outside.requests).toEqual([])
    },
  }

  test.for(readdirSync(folder))('%s boots and answers', async (file) => {
    using host = await openHost()
    const run = async (steps, env) => {
      await host.ask([...steps, 'Done.'], env, ['--patch', join(folder, file)])
      return toolResults(host.home)
    }
    await checks[file](run, host)
  })
})
