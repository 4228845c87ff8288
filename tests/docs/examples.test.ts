import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { execa, execaNode } from 'execa'
import { load } from 'js-yaml'
import { expect, onTestFinished, test, vi } from 'vitest'
import { json, openAcme, recordingServer } from '../support/acme.ts'
import { REPOSITORY } from '../support/install.ts'
import { openNotes } from '../support/runtime.ts'
import { tempFolder } from '../support/vault.ts'
import { examplesOf, readPage } from './pages.ts'

function patchOf(page) {
  return load(examplesOf(page, 'yaml')[0])
}

/** A project that holds the files of docs/providers.md, with the packages installed. */
function glossaryProject() {
  const [provider, suite] = examplesOf('docs/providers.md', 'ts')
  const folder = tempFolder({
    'package.json': '{ "type": "module" }',
    'glossary.ts': provider,
    'glossary.test.ts': suite,
    'glossary.json': examplesOf('docs/providers.md', 'json')[0],
  })
  onTestFinished(folder[Symbol.dispose])
  symlinkSync(join(REPOSITORY, 'tests/node_modules'), join(folder.path, 'node_modules'))
  return folder.path
}

test('the provider in the docs passes the conformance suite under node:test', async () => {
  const { stdout } = await execaNode({ cwd: glossaryProject(), nodeOptions: ['--test-reporter=tap'] })`glossary.test.ts`
  expect(stdout).toMatch(/^ok \d+ - rejects with a SearchError when its source fails$/m)
  expect(stdout).toMatch(/^# fail 0$/m)
})

test('the provider in the docs, and its test, pass a strict type check', async () => {
  const options = '--noEmit --strict --skipLibCheck --allowImportingTsExtensions --module nodenext --types node'
  const args = [...options.split(' '), '--typeRoots', join(REPOSITORY, 'node_modules/@types'), 'glossary.test.ts']
  const run = await execa('tsc', args, {
    cwd: glossaryProject(),
    preferLocal: true,
    localDir: REPOSITORY,
    reject: false,
  })
  expect(run).toMatchObject({ stdout: '', exitCode: 0 })
})

test("with the page's patch, knowledge_search answers from that provider and the notes", async () => {
  const project = glossaryProject()
  const [{ insert }, { id, config }] = patchOf('docs/providers.md')
  await using notes = await openNotes({ 'a.md': 'TTL is an hour' }, { rows: { [id]: { config } } })
  const plugin = await import(join(project, 'glossary.ts'))
  await notes.ctx.plugin(plugin, { file: insert[0].config.file.replace('/srv', project) })
  const { value } = await notes.call('knowledge_search', { query: 'TTL' })
  expect(value.results).toMatchObject([{ path: 'a.md' }, { source: 'glossary', title: 'TTL' }])
})

test('the example in the configuration page names a folder and leaves files out', async () => {
  using home = tempFolder({ 'vault/a.md': 'otter', 'vault/templates/b.md': 'otter', 'vault/c.excalidraw.md': 'otter' })
  vi.stubEnv('HOME', home.path)
  onTestFinished(() => vi.unstubAllEnvs())
  await using notes = await openNotes({}, { config: patchOf('docs/configuration.md')[0].config })
  expect((await notes.call('note_search', { query: 'otter' })).value.hits).toMatchObject([{ path: 'a.md' }])
})

test("the acme preset reads the reply that the company API's page shows", async () => {
  const api = await recordingServer(json(JSON.parse(examplesOf('docs/company-api.md', 'json')[0])))
  const { value } = await (await openAcme({ url: api.url })).search('vpn setup')
  expect(value).toMatchObject({ results: [{ title: 'VPN', publishedAt: '2026-03-14' }], truncated: true })
  const [, body] = examplesOf('docs/company-api.md', 'http')[0].split('\n\n')
  expect(JSON.parse(api.received[0].body)).toEqual(JSON.parse(body))
})

test("the mapping on the company API's page searches such an API", async () => {
  const api = await recordingServer(json({ data: { items: [{ id: 7, name: 'VPN', body: 'Install it' }] } }))
  const acme = await openAcme({ ...patchOf('docs/company-api.md')[0].config, url: api.url }, { WIKI_KEY: 'example' })
  const { value } = await acme.search('vpn')
  expect(value.results).toMatchObject([
    { url: 'https://wiki.example.com/pages/7', title: 'VPN', snippet: 'Install it' },
  ])
  expect(api.received).toMatchObject([{ url: '/api/search?q=vpn&size=5', headers: { 'x-api-key': 'example' } }])
})

test('a typo gets the notice that the page on notes quotes', async () => {
  await using notes = await openNotes({ 'a.md': 'the cache' })
  const { value } = await notes.call('note_search', { query: 'cahce' })
  expect(readPage('docs/notes.md')).toContain(`\`${value.notices[0]}\``)
})
