import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import * as Acme from '@dsh-search/provider-acme'
import * as LocalNotes from '@dsh-search/provider-local-notes'
import { conformanceChecks } from '@dsh-search/search/testing'
import { afterAll, describe, test, vi } from 'vitest'
import { serveLoopback } from './support/loopback.ts'
import { tempFolder } from './support/vault.ts'

const PAGES = ['An otter floats.', `${'Far down the river, '.repeat(40)}an otter dives.`, 'A heron waits.']

describe('provider-local-notes', async () => {
  const folder = tempFolder({
    ...Object.fromEntries(PAGES.map((text, id) => [`notes/${id}.md`, `# Page ${id}\n\n${text}\n`])),
    'notes/otter.md': '',
  })
  afterAll(folder[Symbol.dispose])
  const config = { root: join(folder.path, 'notes'), indexDir: join(folder.path, 'index') }
  const brokenConfig = { ...config, root: join(folder.path, 'gone') }
  const checks = await conformanceChecks({ plugin: LocalNotes, config, brokenConfig, query: 'otter' })
  for (const { name, run } of checks) test(name, run)
})

describe('provider-acme', async () => {
  vi.stubEnv('no_proxy', '127.0.0.1').stubEnv('ACME_SEARCH_API_KEY', '')
  const { origin, close } = await serveLoopback(async (request, response) => {
    if (request.url !== '/search') return response.writeHead(404).end()
    const { query, limit } = await json(request)
    const rows = PAGES.map((snippet, id) => ({ url: `/pages/${id}`, snippet, published_at: 1773446400 })).filter(
      ({ snippet }) => snippet.includes(query),
    )
    response.setHeader('content-type', 'application/json')
    response.end(JSON.stringify({ results: rows.slice(0, limit), total: rows.length }))
  })
  afterAll(() => close())
  const checks = await conformanceChecks({
    plugin: Acme,
    config: { url: `${origin}/search` },
    brokenConfig: { url: `${origin}/gone` },
    query: 'otter',
  })
  for (const { name, run } of checks) test(name, run)
})
