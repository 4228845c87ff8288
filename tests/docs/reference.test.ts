// `pnpm reference` runs this file with --update, which rewrites the generated parts of the pages.
import { join } from 'node:path'
import { bundleRows } from '@dsh-search/profiles'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/install.ts'
import { openNotes } from '../support/runtime.ts'
import { readPage } from './pages.ts'
import { settingsSection, toolSection } from './reference.ts'

const GENERATED = /(?<=<!-- reference:start.*-->\n)[\s\S]*(?=<!-- reference:end -->)/

async function expectReference(page, sections) {
  const text = readPage(page)
  expect(text).toMatch(GENERATED)
  const current = text.replace(GENERATED, () => `\n${sections.join('\n\n')}\n\n`)
  await expect(current).toMatchFileSnapshot(join(REPOSITORY, page), 'run `pnpm reference`')
}

test('docs/configuration.md has the settings of every row of the bundle', async () => {
  const sections = []
  for (const row of bundleRows()) {
    const plugin = await import(row.name)
    const { Config } = plugin.default ?? plugin
    if (Config) sections.push(settingsSection(row, Config))
  }
  await expectReference('docs/configuration.md', sections)
})

test('docs/tools.md has the arguments and value of every tool', async () => {
  // A URL turns on knowledge_search. It is never called.
  await using notes = await openNotes({}, { rows: { 'search-acme': { config: { url: 'http://127.0.0.1/search' } } } })
  const { tools } = notes.ctx
  await expectReference(
    'docs/tools.md',
    tools.schemas().map(({ name }) => toolSection(tools.get(name))),
  )
})
