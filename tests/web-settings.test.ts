import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { json, recordingServer } from './support/acme.ts'
import { openHost } from './support/host.ts'
import { lastToolText, toolNames } from './support/model.ts'
import { writeFiles } from './support/vault.ts'
import { NO_BROWSER, serveWeb } from './support/web.ts'

const ENGLISH = { settings: 'Settings', plugins: 'Plugins' }
const CHINESE = { settings: '设置', plugins: '插件' }
const TWO_FOLDERS = [
  { insert: [{ id: 'work', name: '@dsh-search/provider-local-notes', config: { id: 'work', root: '~/work' } }] },
  { id: 'search-tool-notes', config: { provider: 'local-notes' } },
]

async function openCard(page, title, words = ENGLISH) {
  await page.getByRole('button', { name: words.settings, exact: true }).click()
  await page.getByRole('dialog').getByRole('button', { name: words.plugins, exact: true }).click()
  const card = page.getByRole('listitem').filter({ hasText: title })
  await card.getByRole('button', { name: title }).press('Enter')
  return card
}

async function submit(field, text) {
  await field.fill(text)
  await field.press('Enter')
}

describe.skipIf(NO_BROWSER)(`settings in dsh web${NO_BROWSER ? ` (${NO_BROWSER})` : ''}`, () => {
  let host: Awaited<ReturnType<typeof openHost>>
  let web: Awaited<ReturnType<typeof serveWeb>>
  const stored = () => readFileSync(join(host.home, 'settings.yaml'), 'utf8')

  /** What the model reads from a search, once the settings are closed. */
  async function search(tool = 'note_search') {
    await web.page.keyboard.press('Escape')
    await web.ask([{ tool, args: { query: 'otter' } }])
    return lastToolText(web.requests.at(-1))
  }

  beforeAll(async () => {
    host = await openHost('web')
    writeFiles(host.userHome, { 'notes/sea.md': 'sea otter\n', 'vault/river.md': 'river otter\n' })
    host.patch(TWO_FOLDERS)
    web = await serveWeb(host, { WIKI_KEY: 'secret-key' })
  })

  afterAll(async () => {
    await web?.[Symbol.asyncDispose]()
    host?.[Symbol.dispose]()
    expect(web.errors).toEqual([])
  })

  test('a search follows a saved folder and a cleared one, and a missing folder is refused in place', async () => {
    expect(await search()).toContain('sea otter')
    const card = await openCard(web.page, 'Notes search · local-notes')
    const folder = card.getByLabel('Notes folder')
    expect(await folder.getAttribute('placeholder')).toBe(join(host.userHome, 'notes'))
    await submit(folder, '~/valut')
    expect(await card.getByRole('alert').textContent()).toContain('does not exist')
    expect([await folder.inputValue(), await folder.getAttribute('aria-invalid')]).toEqual(['~/valut', 'true'])
    expect(stored()).not.toContain('valut')

    await submit(folder, '~/vault')
    await card.getByText('Saved.').waitFor()
    const text = await search()
    expect(text).toContain('river otter')
    expect(text).not.toContain('sea otter')

    // A new patch restarts the provider, which must find its settings again.
    writeFiles(host.userHome, { 'vault/hidden.md': 'hidden otter\n' })
    // It is written again for each try, since the host's watcher may miss a change.
    const searchPatched = () => {
      host.patch([...TWO_FOLDERS, { id: 'search-local-notes', config: { exclude: ['hidden.md'] } }])
      return search()
    }
    await expect.poll(searchPatched, { timeout: 60_000 }).toMatch(/^(?!.*hidden otter).*river otter/s)

    await web.page.reload()
    await openCard(web.page, 'Notes search · local-notes')
    expect(await folder.inputValue()).toBe('~/vault')
    await submit(folder, '')
    await card.getByText('Saved.').waitFor()
    expect(stored()).not.toContain('vault')
    expect(await search()).toContain('sea otter')
  })

  test('a pasted key is refused, and a saved URL turns knowledge_search on', async () => {
    const api = await recordingServer(json({ hits: [{ url: 'https://wiki.example/otters', title: 'Otters' }] }))
    await search()
    expect(toolNames(web.requests.at(-1))).not.toContain('knowledge_search')
    const card = await openCard(web.page, 'Company search')
    await card.getByLabel('Search URL').fill(api.url)
    await card.getByLabel('Kind of server').selectOption('meilisearch')
    await card.getByLabel('Credential name').fill('secret-key')
    await card.getByRole('button', { name: 'Save', exact: true }).click()
    expect(await card.getByRole('alert').textContent()).toMatch(/^Give the credential's name.*never the key itself\.$/)
    expect(await card.locator(':focus').getAttribute('name')).toBe('apiKeyEnv')
    expect(stored()).not.toContain('search-acme')

    await submit(card.getByLabel('Credential name'), 'WIKI_KEY')
    await card.getByText('Saved.').waitFor()
    expect(await search('knowledge_search')).toContain('wiki.example/otters')
    expect(api.received[0].headers.authorization).toBe('Bearer secret-key')
    expect(stored()).not.toContain('secret-key')
  })

  test("a refusal scrolls into view under a field at the dialog's edge", async () => {
    await using page = await web.newPage({ viewport: { width: 1200, height: 500 } })
    const card = await openCard(page, 'Company search')
    const url = card.getByLabel('Search URL')
    await url.fill('wiki')
    await url.evaluate((input) => input.scrollIntoView({ block: 'end' }))
    await page.keyboard.press('Enter')
    const isInView = (alert) =>
      new Promise((resolve) =>
        new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio > 0.9)).observe(alert),
      )
    expect(await card.getByRole('alert').evaluate(isInView)).toBe(true)
  })

  test('a card and its refusals are in Chinese on a Chinese page, and fit a narrow one', async () => {
    const page = await web.newPage({ locale: 'zh-CN', colorScheme: 'dark' })
    const card = await openCard(page, '公司搜索', CHINESE)
    await card.getByLabel('服务器类型').selectOption('opensearch')
    await submit(card.getByLabel('搜索地址'), 'http://127.0.0.1/wiki')
    expect(await card.getByRole('alert').textContent()).toBe('此类服务器的地址应以 /<index>/_search 结尾。')
    await page.setViewportSize({ width: 480, height: 900 })
    expect(await card.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
    await card.getByRole('button', { name: '放弃修改' }).click()
    expect(await card.getByRole('alert').count()).toBe(0)
  })
})
