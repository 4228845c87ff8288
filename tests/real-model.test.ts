import { join } from 'node:path'
import { DEMO_NOTES } from '@dsh-search/profiles'
import { beforeEach, expect, test } from 'vitest'
import { openHost } from './support/host.ts'
import { toolResults } from './support/log.ts'
import { writeFiles } from './support/vault.ts'

const { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL } = process.env
const TASK = 'Find what I decided about caching in my notes.'
const ask = (host, root) => host.dsh([TASK], { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL, NOTES_ROOT: root })

beforeEach(({ skip }) => skip(!DEEPSEEK_API_KEY, 'DEEPSEEK_API_KEY is not set'))

test('the real model searches the notes and answers from them', async () => {
  using host = await openHost()
  const { stdout } = await ask(host, DEMO_NOTES)
  const hits = toolResults(host.home).flatMap(({ meta }) => meta?.hits ?? [])
  expect(hits.map(({ path }) => path)).toContain('decisions/caching.md')
  expect(stdout).toContain('Redis')
})

test('the real model tells the user that the notes folder is missing', async () => {
  using host = await openHost()
  const { stdout } = await ask(host, join(host.userHome, 'absent-vault'))
  expect(toolResults(host.home).map(({ error }) => error?.code)).toContain('SEARCH_ROOT_UNAVAILABLE')
  expect(stdout).toMatch(/absent-vault|NOTES_ROOT/)
})

test("Ctrl-C stops the real model's search, and dsh exits", async () => {
  using host = await openHost()
  // A provider that never answers keeps the search pending until the stop, however fast the machine is.
  writeFiles(host.userHome, {
    'pending.mjs': `
      export const inject = ['search']
      export const apply = (ctx) => void ctx.search.register({
        id: 'pending', kind: 'notes', features: ['exact', 'offset'], available: () => true,
        search: (_request, signal) => new Promise(() => {
          signal.addEventListener('abort', () => console.error('search stopped'))
          console.error('search started')
        }),
      })`,
  })
  host.patch([
    { insert: [{ id: 'pending', name: join(host.userHome, 'pending.mjs') }] },
    { id: 'search-tool-notes', config: { provider: 'pending' } },
  ])
  const dsh = ask(host, DEMO_NOTES)
  dsh.stderr.on('data', (chunk) => String(chunk).includes('search started') && dsh.kill('SIGINT'))
  await expect(dsh).rejects.toMatchObject({ exitCode: 130, stderr: expect.stringContaining('search stopped') })
})
