import { once } from 'node:events'
import { chmodSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import RECORDED from './recorded/meta-v1.json' with { type: 'json' }
import { pdfOf } from './support/documents.ts'
import { scriptedEndpoint } from './support/embedding/scripted.ts'
import { openHost } from './support/host.ts'
import { tempFolder, writeFiles } from './support/vault.ts'
import { NO_BROWSER, openWeb, serveWeb } from './support/web.ts'

const MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script> [a](javascript:window.ran=1)'
const ODD_NAME = '读书/C# 100% <b>.md'
const NOTES = {
  'decisions/caching.md': '# Caching\n\n## Decision\n\nWe chose Redis.\n\n## Risks\n\nRedis may restart.\n',
  'journal/2026-03-14.md': '- [ ] Upgrade the server that runs Redis, as [[caching]] says #ops\n',
  [ODD_NAME]: `walrus ${MARKUP}\n`,
  'gbk.md': Uint8Array.of(0xbb, 0xba, 0xb4, 0xe6, 0xff),
}

const words = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim())
const notice = async (card, kind) => (await words(card.locator(`[data-notice=${kind}]`))).join('\n')

/** Has the model call `tool`, and returns that call's card. */
async function call(web, tool, args) {
  await web.ask([{ tool, args }])
  return web.page.locator('.dshs-card').last()
}

test('the client bundle is under 30 kB gzipped, and has the licence of what it bundles', () => {
  const bundle = readFileSync(new URL(import.meta.resolve('@dsh-search/ui-cards/client')))
  expect(gzipSync(bundle).length).toBeLessThan(30_000)
  expect(String(bundle)).toMatch(/valibot.*Copyright.*Permission is hereby granted/s)
})

describe.skipIf(NO_BROWSER)(`the cards in dsh web${NO_BROWSER ? ` (${NO_BROWSER})` : ''}`, () => {
  const stack = new AsyncDisposableStack()
  let web
  let root
  let opened
  let answer

  beforeAll(async () => {
    root = stack.use(tempFolder(NOTES)).path
    // DSH hands a file to the desktop through one of these programs.
    const script = '#!/bin/sh\nprintf %s "$1" > "$(dirname "$0")/opened"\n'
    const desktop = stack.use(tempFolder({ 'xdg-open': script, open: script, opened: '' })).path
    for (const program of ['xdg-open', 'open']) chmodSync(join(desktop, program), 0o755)
    opened = () => readFileSync(join(desktop, 'opened'), 'utf8')

    const api = createServer((_request, response) => answer(response.setHeader('content-type', 'application/json')))
    await once(api.listen(0, '127.0.0.1'), 'listening')
    stack.defer(() => api.close().closeAllConnections())
    web = stack.use(
      await openWeb({
        NOTES_ROOT: root,
        ACME_SEARCH_URL: `http://127.0.0.1:${api.address().port}`,
        ACME_SEARCH_API_KEY: 'key',
        PATH: desktop + delimiter + process.env.PATH,
      }),
    )
  })
  afterAll(() => stack.disposeAsync())

  test('hits are grouped by note, with heading, line and highlights, above the skipped files', async () => {
    const card = await call(web, 'note_search', { query: 'redis', mode: 'exact' })
    expect(await words(card.locator('.dshs-row'))).toEqual(['Search notes redis · exact text 3 hits'])
    expect(await words(card.getByRole('listitem'))).toEqual([
      'decisions/caching.md Caching > Decision 5 We chose Redis. Caching > Risks 9 Redis may restart.',
      'journal/2026-03-14.md 1 - [ ] Upgrade the server that runs Redis, as [[caching]] says #ops',
    ])
    expect(await words(card.locator('mark'))).toEqual(['Redis', 'Redis', 'Redis'])
    expect(await notice(card, 'more')).toBe('')
    await card.getByText('See why').click()
    expect(await notice(card, 'skipped')).toMatch(/^1 file could not be searched.*gbk\.md: .*save it as UTF-8/)
  })

  test('a cut list, no match and an error each say what to do', async () => {
    const cut = await call(web, 'note_search', { query: 'redis', mode: 'exact', limit: 1, offset: 1 })
    expect(await notice(cut, 'more')).toBe('Showing 2–2 of 3. Ask for more, or narrow the search.')
    expect(await notice(await call(web, 'note_search', { query: 'zzqqx' }), 'empty')).toMatch(/^No match. Try other/)
    expect(await notice(await call(web, 'note_read', { note: 'nope' }), 'error')).toMatch(/"nope". Search for it/)
  })

  test('markup in a note is text, and a click or the keyboard opens the note', async () => {
    const card = await call(web, 'note_search', { query: 'walrus' })
    expect(await words(card.getByRole('listitem'))).toEqual([`${ODD_NAME} 1 walrus ${MARKUP}`])
    expect(await card.locator('img, script, a, b').count()).toBe(0)
    await card.locator('.dshs-row').focus()
    await web.page.keyboard.press('Tab')
    await web.page.keyboard.press('Enter')
    await expect.poll(opened, { timeout: 20_000 }).toBe(join(root, ODD_NAME))

    await web.page.getByRole('listitem').filter({ hasText: 'We chose Redis.' }).first().click()
    await expect.poll(opened, { timeout: 20_000 }).toBe(join(root, 'decisions/caching.md'))
  })

  test('the query shows while it runs, and then each result with its source, date and link', async () => {
    const asked = Promise.withResolvers()
    answer = asked.resolve
    const finished = call(web, 'knowledge_search', { query: 'restart' })
    const response = await asked.promise
    const running = web.page.locator('.dshs-card[data-state=ongoing]')
    await running.waitFor()
    expect(await words(running)).toEqual(['Search knowledge restart Working…'])

    const page = { url: 'https://wiki.example.com/a', title: 'Runbook', snippet: MARKUP, published_at: '2026-08-14' }
    response.end(JSON.stringify({ results: [page, { url: 'javascript:window.ran=1', title: 'Trap' }] }))
    const card = await finished
    const [note, wiki, ...others] = await words(card.getByRole('listitem'))
    expect(note).toBe('decisions/caching.md local-notes Caching > Risks 9 Redis may restart.')
    expect(wiki).toMatch(/^Runbook wiki.example.com · 2026-08-14 acme .*\[a\]\(javascript:/)
    expect(others).toEqual([])
    expect(await card.getByRole('link').getAttribute('href')).toBe(page.url)
    expect(await card.locator('img, script').count()).toBe(0)
  })

  test("a failed source is named beside the others' hits", async () => {
    answer = (response) => response.writeHead(401).end('{}')
    const card = await call(web, 'knowledge_search', { query: 'restart' })
    expect(await card.getByRole('listitem').count()).toBe(1)
    expect(await notice(card, 'failure')).toMatch(/^acme failed, so its results are missing\. .*401/)
  })

  test('a list, a note and the index take one row, which the keyboard unfolds', async () => {
    const list = await call(web, 'note_list', { tasks: 'open' })
    expect(await words(list)).toEqual(['List notes open tasks 1 note'])
    await list.locator('.dshs-row').press('Enter')
    expect((await words(list.getByRole('listitem')))[0]).toMatch(
      /^journal\/2026-03-14.md #ops · 2026-03-14 1 .*Upgrade/,
    )

    const read = await call(web, 'note_read', { note: 'caching', line: 5, limit: 1 })
    expect(await words(read)).toEqual(['Read note decisions/caching.md lines 5–5 of 9'])
    await read.locator('.dshs-row').press('Space')
    expect(await words(read.getByRole('listitem'))).toEqual([
      'decisions/caching.md Links: 0 · Backlinks: 1 5 We chose Redis.',
    ])

    expect(await words((await call(web, 'note_index', {})).locator('.dshs-row'))).toEqual([
      `Index notes ${root} 3 notes`,
    ])
  })

  test('a reload draws the same card from the log', async () => {
    const card = await call(web, 'note_search', { query: 'redis upgrade', limit: 2 })
    const before = await card.innerHTML()
    await web.page.reload()
    await expect.poll(() => card.innerHTML(), { timeout: 30_000 }).toBe(before)
  })

  test("the cards follow the host's language and theme, and fit a phone", async () => {
    const light = await call(web, 'note_search', { query: 'walrus' })
    await using page = await web.newPage({ locale: 'zh-CN', colorScheme: 'dark' })
    await page.getByText('A title').first().click()
    const card = page.locator('.dshs-card').last()
    await card.waitFor()
    await page.setViewportSize({ width: 380, height: 800 })
    expect(await words(card.locator('.dshs-row'))).toEqual(['搜索笔记 walrus 1 条结果'])

    const red = (card) =>
      card.locator('.dshs-name').evaluate((name) => Number(/\d+/.exec(getComputedStyle(name).color)))
    expect(await red(light)).toBeLessThan(60)
    expect(await red(card)).toBeGreaterThan(200)
    const rightEdge = (card) => Math.max(...[...card.querySelectorAll('*')].map((e) => e.getBoundingClientRect().right))
    await expect.poll(() => card.evaluate(rightEdge), { timeout: 10_000 }).toBeLessThanOrEqual(380)
    expect(web.errors).toEqual([])
  })
})

test.skipIf(NO_BROWSER)(
  "a PDF's hit has its page, a hit by meaning is marked, and a stopped call says so",
  async () => {
    using endpoint = await scriptedEndpoint()
    using host = await openHost('web')
    writeFiles(host.userHome, {
      'notes/manual.pdf': pdfOf(['Contents'], ['Wash it.']),
      'notes/errands.md': 'Sell the car.\n',
    })
    host.patch([{ id: 'search-local-notes', config: { embedding: { url: endpoint.url, model: 'm' } } }])
    await using web = await serveWeb(host)
    await call(web, 'note_index', {})
    const hits = async (query) => words((await call(web, 'note_search', { query })).getByRole('listitem'))
    expect(await hits('wash')).toEqual(['manual.pdf p. 2 Wash it.'])
    expect(await hits('automobile')).toEqual(['errands.md 1 Sell the car. by meaning'])

    const asked = Promise.withResolvers()
    endpoint.fault = () => new Promise(() => asked.resolve())
    // The model never gets to answer.
    hits('slow').catch(() => {})
    await asked.promise
    await web.page.getByRole('button', { name: 'Stop generating' }).click()
    const card = web.page.locator('.dshs-card').last()
    await expect.poll(() => words(card), { timeout: 10_000 }).toEqual(['Search notes slow Stopped'])
  },
)

describe.skipIf(NO_BROWSER)('meta that another version logged', () => {
  const stack = new AsyncDisposableStack()
  let web
  const replay = (tool, meta) => call(web, tool, { json: JSON.stringify(meta) })

  beforeAll(async () => {
    const host = stack.use(await openHost('web'))
    const name = new URL('support/replay-tools.ts', import.meta.url).href
    host.patch([
      { id: 'search-tool-notes', disabled: true },
      { insert: [{ id: 'replay-tools', name, config: { tools: Object.keys(RECORDED) } }] },
    ])
    web = stack.use(await serveWeb(host, { DSH_TOOLS_MODE: 'both' }))
  })
  afterAll(() => stack.disposeAsync())

  // Users' logs hold such values for good. Never edit the recording: add another.
  test.each([
    [
      'note_search',
      /^Search notes 缓存 过期时间 6 hits .*对策 14 - 给过期时间加上随机抖动。.* partial Showing 1–5 of 6/,
    ],
    [
      'knowledge_search',
      /local-notes .* 21 We decided .* Redis runbook wiki.example.com · 2026-08-14 acme .*more results/,
    ],
    ['note_list', /^List notes open tasks 4 notes$/],
    ['note_read', /^Read note decisions\/caching.md lines 1–8 of 26$/],
    ['note_index', /^Index notes \/home\/user\/notes 5 notes 1 file could not be searched/],
  ])('the recorded %s is still drawn', async (tool, expected) => {
    expect((await words(await replay(tool, RECORDED[tool])))[0]).toMatch(expected)
  })

  test('a page replaces the line, odd ranges lose no text, and only a web address is a link', async () => {
    const pdf = {
      path: 'a.pdf',
      url: 'file:///a.pdf',
      line: 40,
      page: 3,
      match: 'meaning',
      snippet: 'abcdef',
      later: 1,
    }
    const results = [
      {
        ...pdf,
        highlights: [
          [4, 99],
          [0, 2],
          [1, 3],
          [2, 1],
        ],
      },
      { url: 'javascript:window.ran=1', title: 'Trap', snippet: MARKUP },
      { url: 'file:///run.sh', title: 'Not a note' },
    ]
    const card = await replay('knowledge_search', { version: 1, query: 'q', truncated: false, results })
    expect(await words(card.getByRole('listitem'))).toEqual([
      'a.pdf p. 3 abcdef by meaning',
      `Trap javascript:window.ran=1 ${MARKUP}`,
      'Not a note file:///run.sh',
    ])
    expect(await words(card.locator('a, button, img, script'))).toEqual(['a.pdf'])
  })

  test.each([
    ['null', null],
    ['malformed', { ...RECORDED.note_search, hits: [{ snippet: {} }] }],
    ['of a later version', { ...RECORDED.note_search, version: 2 }],
  ])("meta that is %s gives the result's text", async (_kind, meta) => {
    expect(await words(await replay('note_search', meta))).toEqual(['Search notes The <b>text</b> of the result.'])
  })

  test('a call from code mode, which has no meta, shows its text', async () => {
    const before = await web.page.locator('.dshs-card').count()
    await web.ask([
      { tool: 'run_code', args: { description: 'Search', code: "await tools.note_search({ json: '1' })" } },
    ])
    const card = web.page.locator('.dshs-card').nth(before)
    expect(await words(card)).toEqual(['Search notes The <b>text</b> of the result.'])
    expect(web.errors).toEqual([])
  })
})
