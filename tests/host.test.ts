import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { DEMO_NOTES } from '@dsh-search/profiles'
import { expect, test } from 'vitest'
import { openHost } from './support/host.ts'
import { toolResults } from './support/log.ts'
import { lastToolText, toolNames } from './support/model.ts'
import { writeFiles } from './support/vault.ts'

const demo = { NOTES_ROOT: DEMO_NOTES }
const search = (args) => ({ tool: 'note_search', args })
const DECISION =
  'We decided on Redis for caching product data, with a 10 minute TTL. Prices and stock are never cached.'

test('the agent is told of a bad limit, retries, answers from the notes, and dsh exits', async () => {
  using host = await openHost()
  const query = 'Redis for caching'
  const { stdout, requests } = await host.ask(
    [search({ query, limit: 0 }), search({ query, limit: 1 }), lastToolText],
    demo,
  )

  expect(toolNames(requests[0])).toContain('note_search')
  expect(requests[0].messages[0].content).toContain('search their notes with note_search')
  expect(lastToolText(requests[1])).toContain('limit is 0. Use a whole number from 1 to 100.')
  const [refused, found] = toolResults(host.home)
  expect(refused.error.code).toBe('SEARCH_INVALID_REQUEST')
  expect(found.error).toBeUndefined()
  expect(found.text).toContain(`decisions/caching.md:21 (Caching for the storefront > Decision): ${DECISION}`)
  const url = `${pathToFileURL(join(DEMO_NOTES, 'decisions/caching.md'))}#L21`
  expect(found.meta).toMatchObject({
    version: 1,
    query,
    hits: [{ path: 'decisions/caching.md', line: 21, snippet: DECISION, url }],
  })
  expect(stdout.trim()).toBe(found.text)
})

test('--dump-config shows each row of the bundle', async () => {
  using host = await openHost()
  const { stdout } = await host.dsh(['--dump-config'])
  const rows = Array.from(stdout.matchAll(/id: (\S+)\s+name: ["'](@dsh-search\/[\w-]+)/g), (row) => row.slice(1))
  expect(rows).toEqual([
    ['search', '@dsh-search/search'],
    ['search-local-notes', '@dsh-search/provider-local-notes'],
    ['search-acme', '@dsh-search/provider-acme'],
    ['search-tool-notes', '@dsh-search/tool-notes'],
    ['search-tool-search', '@dsh-search/tool-search'],
    ['search-web-bridge', '@dsh-search/web-bridge'],
    ['search-ui-cards', '@dsh-search/ui-cards'],
  ])
})

test("disabling the tool's row takes the tool and its prompt out of the request", async () => {
  using host = await openHost()
  host.patch([{ id: 'search-tool-notes', disabled: true }])
  const { requests } = await host.ask(['Done.'], demo)
  expect(toolNames(requests[0])).toContain('web_search')
  expect(JSON.stringify(requests[0])).not.toContain('note_search')
})

test('a mistyped key stops the boot by name, and a value from !!js does not', async () => {
  using host = await openHost()
  host.patch([{ id: 'search-local-notes', config: { exlude: ['private'] } }])
  await expect(host.ask(['Done.'], demo)).rejects.toThrow('config.exlude is not a setting of search-local-notes')
  writeFiles(host.home, {
    'profiles/headless/cordis.patch.yml': `- id: search-acme\n  config:\n    response: !!js "({ rows: 'items' })"\n`,
  })
  expect((await host.ask(['Done.'], demo)).stdout.trim()).toBe('Done.')
})

test("disabling the tool's row in a running host takes it out of the next requests", async () => {
  using host = await openHost()
  // The host starts to watch its patch some time after boot, so each step writes it again until the tool is gone.
  const disable = async (request) => {
    if (!toolNames(request).includes('note_search')) return 'Gone.'
    host.patch([{ id: 'search-tool-notes', disabled: true }])
    await setTimeout(500)
    return search({ query: `cache ${request.messages.length}` })
  }
  const { stdout, requests } = await host.ask(Array(60).fill(disable), demo)
  expect(toolNames(requests[0])).toContain('note_search')
  expect(stdout.trim()).toBe('Gone.')
})

test.for([
  ['NOTES_ROOT in the environment sets the root', 'chosen', (_host, root) => ({ NOTES_ROOT: root })],
  [
    "NOTES_ROOT in the DSH home's .env sets the root",
    'chosen',
    (host, root) => writeFiles(host.home, { '.env': `NOTES_ROOT=${root}\n` }),
  ],
  [
    "NOTES_ROOT in the working directory's .env is ignored, and the root is ~/notes",
    'default',
    (host, root) => writeFiles(host.cwd, { '.env': `NOTES_ROOT=${root}\n` }),
  ],
  [
    'root in the patch wins over NOTES_ROOT, with ~ expanded',
    'patched',
    (host, root) => {
      host.patch([{ id: 'search-local-notes', config: { root: '~/third' } }])
      return { NOTES_ROOT: root }
    },
  ],
])('%s', async ([, expected, arrange]) => {
  using host = await openHost()
  writeFiles(host.userHome, { 'notes/default.md': 'otter', 'other/chosen.md': 'otter', 'third/patched.md': 'otter' })
  const env = arrange(host, join(host.userHome, 'other'))
  const { stdout } = await host.ask([search({ query: 'otter' }), lastToolText], env)
  expect(stdout.trim()).toBe(`1 hit:\n${expected}.md:1: otter`)
})
