import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { stripVTControlCharacters } from 'node:util'
import { execa, execaNode } from 'execa'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { pdfOf } from './support/documents.ts'
import { isolatedEnv, openHost } from './support/host.ts'
import { REPOSITORY } from './support/install.ts'
import { jsonApi } from './support/json-api.ts'
import { openNotes } from './support/runtime.ts'
import { tempFolder, writeFiles } from './support/vault.ts'

const BIN = join(REPOSITORY, 'packages/cli/bin.js')
const ESCAPE = '\x1b'
const FILES = {
  'my vault/a.md': 'sea otter\nriver otter\n',
  'notes/b.md': 'otter\n',
  'notes/work/kiln.md':
    '---\ndate: 2026-03-01\ntags: [clay, hot]\nstatus: on\n---\n# Kiln\n- [ ] fire it\n## Glaze\nblue\n',
  'notes/work/old.md': '---\ndate: 2020-01-01\ntags: [clay]\n---\nfire drill\n',
}
const WIKI = { results: [{ url: 'https://wiki.example/otters', title: 'Otters', snippet: 'All about them' }] }

function openHome(files = {}) {
  const home = tempFolder({ ...FILES, ...files })
  const options = (env) => ({
    cwd: home.path,
    extendEnv: false,
    env: { ...isolatedEnv(home.path), ...env },
    reject: false,
  })
  return {
    ...home,
    run: (args, env = {}) => execaNode(BIN, args, options(env)),
    /** In a real pseudo-terminal, by util-linux's `script`. */
    onTerminal: (line, env = {}) =>
      execa(
        'script',
        ['-qec', `exec '${process.execPath}' '${BIN}' ${line}`, '/dev/null'],
        options({ TERM: 'xterm', ...env }),
      ),
  }
}

async function run(...args) {
  using home = openHome()
  return await home.run(args)
}

function expectError({ exitCode, stdout, stderr }, naming) {
  expect(stderr).toMatch(/^error: [^\n]+$/)
  expect(stderr).toContain(naming)
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' })
}

describe('in a pipe', () => {
  test.for([
    [['search', 'sea', 'otter', '--mode', 'exact', '--root', 'my vault'], 'a.md:1:sea otter'],
    [['search', 'otter'], 'b.md:1:otter'],
    [['search', 'fire', '--tag', 'clay', '--tag', 'hot'], 'work/kiln.md:7:- [ ] fire it'],
    [['search', 'fire', '--before', '2021-01-01'], 'work/old.md:5:fire drill'],
    [['list', '--folder', 'work'], 'work/kiln.md\nwork/old.md'],
    [['list', '--tasks', 'open', '--property', 'status=on'], 'work/kiln.md:7:- [ ] fire it'],
    [['read', 'Kiln#Glaze'], '## Glaze\nblue'],
    [['read', 'kiln', '--line', '6', '-n', '1'], '# Kiln'],
  ])('%j prints the result alone', async ([args, stdout]) => {
    expect(await run(...args)).toMatchObject({ exitCode: 0, stdout, stderr: '' })
  })

  test("--json prints the tool's value", async () => {
    const { stdout } = await run('search', 'otter', '--root=~/my vault', '--mode=exact', '--offset=1', '--json')
    expect(JSON.parse(stdout)).toMatchObject({ total: 2, hits: [{ path: 'a.md', line: 2 }] })
  })

  test('finding nothing exits with 1', async () => {
    expect(await run('search', 'zebra')).toMatchObject({ exitCode: 1, stdout: '' })
    expect(await run('list', '--tag', 'zebra', '--json')).toMatchObject({ exitCode: 1 })
  })

  test('stderr says what the list leaves out, and index names the files', async () => {
    using home = openHome({ 'notes/bad.md': Uint8Array.of(0xc3, 0x28) })
    const { stderr } = await home.run(['search', 'fire', '-n', '1'])
    expect(stderr).toMatch(/^1 more: use --offset 1.*\n1 file could not be searched: bad\.md/)
    expect((await home.run(['index', '--rebuild'])).stdout).toMatch(/^3 notes in .*1 file skipped:\n {2}bad\.md/s)
  })

  test("read goes past the tool's page, inside long lines too", async () => {
    const line = fc.oneof(fc.nat(80), fc.constantFrom(0, 5599, 5600, 5601, 12_000))
    const lengths = await fc.sample(line, { seed: 1, numRuns: 60 })
    const lines = [...lengths.map((length) => 'ab\tc '.repeat(length).slice(0, length)), 'end']
    using home = openHome({ 'notes/long.md': `${lines.join('\n')}\n` })
    expect((await home.run(['read', 'long'])).stdout).toBe(lines.join('\n'))
    const { stdout } = await home.run(['read', 'long', '--line=3', '--limit=40', '--json'])
    expect(JSON.parse(stdout)).toMatchObject({ text: lines.slice(2, 42).join('\n'), next: { line: 43 } })
  })

  test('read --json gives every page of a long PDF', async () => {
    const pages = Array.from({ length: 12 }, () => Array(20).fill('the otter swims down the river'))
    using home = openHome({ 'notes/long.pdf': pdfOf(...pages) })
    const { stdout } = await home.run(['read', 'long.pdf', '--json'])
    expect(JSON.parse(stdout).pages).toEqual(pages.map((_, at) => ({ page: at + 1, line: at + 1 })))
  })

  test('a long note is read twice, not once for each page, from the provider that the tools use', async () => {
    using home = openHome({
      'long.mjs': `export const inject = ['search']
        export const apply = (ctx) => void ctx.search.register({ id: 'long', kind: 'notes', available: () => true,
          read: async () => {
            console.error('read')
            return { path: 'a.md', url: 'file:///a.md', title: 'a', line: 1, totalLines: 9001, links: [], backlinks: [],
              text: 'otter\\n'.repeat(9000) + 'end' }
          } })`,
      'patch.yml':
        '[{ insert: [{ id: long, name: ./long.mjs }] }, { id: search-tool-notes, config: { provider: long } }]',
    })
    const { stdout, stderr } = await home.run(['read', 'a', '--patch', 'patch.yml'])
    expect([stdout, stderr]).toEqual([`${'otter\n'.repeat(9000)}end`, 'read\nread'])
  })

  test.for([[[]], [['--all']]])('search %j waits for an index that is still being built', async ([flags]) => {
    using api = await jsonApi(WIKI)
    using home = openHome({
      'late.mjs': `import { SearchError } from '${pathToFileURL(join(REPOSITORY, 'packages/search/dist/index.js'))}'
        let isBuilt = false
        export const inject = ['search']
        export const apply = (ctx) => void ctx.search.register({ id: 'local-notes', kind: 'notes', available: () => true,
          index: async () => {
            isBuilt = true
            return { root: '/late', notes: 1, skipped: [], bytes: 0, freshness: 'walk' }
          },
          search: async () => {
            if (!isBuilt) throw new SearchError('Not yet.', 'SEARCH_INDEX_BUILDING')
            const hit = { path: 'a.md', url: 'file:///a.md', title: 'a', line: 1, snippet: 'otter', highlights: [] }
            return { hits: [hit], total: 1, truncated: false, skipped: [] }
          } })`,
      'patch.yml': '[{ insert: [{ id: late, name: ./late.mjs }] }, { id: search-local-notes, disabled: true }]',
    })
    const result = await home.run(['search', 'otter', '--patch', 'patch.yml', ...flags], { ACME_SEARCH_URL: api.url })
    expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('a.md:1:otter'), stderr: '' })
  })

  test('a reader that leaves early ends it quietly', async () => {
    using home = openHome()
    const child = home.run(['search', 'otter'])
    child.stdout.destroy()
    expect(await child).toMatchObject({ exitCode: 0, stderr: '' })
  })
})

test("help has a flag for each of a tool's parameters, in the tool's words", async () => {
  await using notes = await openNotes()
  for (const { name, parameters } of notes.ctx.tools.schemas()) {
    const help = (await run(name.replace('note_', ''), '--help')).stdout.replace(/\s+/g, ' ')
    expect(help).toContain('Examples:')
    const { query, note, run_in_background, ...flags } = parameters.properties
    for (const { description } of Object.values(flags)) expect(help).toContain(description)
  }
})

describe('bad input', () => {
  test.for([
    ['--limit=0', 'from 1 to 100'],
    ['--limit=many', 'whole number'],
    ['--limt=3', '--limt'],
    ['--mode=regex', 'exact'],
    ['--root=absent', 'absent'],
    ['--root=', 'path of a folder'],
    ['--patch=absent.yml', 'absent.yml'],
    ['--profile=web', 'dsh plugin --profile web add'],
    ['--all', 'ACME_SEARCH_URL'],
  ])('%s gets one line', async ([option, naming]) => expectError(await run('search', 'otter', option), naming))

  test.for([
    ['- { id: search-local-notes, config: { rooot: x } }', 'config.rooot'],
    ['- { id: search-local-notes, confg: { root: x } }', 'confg'],
    ['- { id: search-acme, config: { response: { row: x } } }', 'config.response.row'],
    ['- { id: search-acme, config: { timeoutMs: soon } }', 'timeoutMs'],
    ['- { id: search-local-note, config: { root: x } }', '"search-local-note"'],
    ['- insert: [{ id: mine, name: absent-plugin }]', 'absent-plugin'],
    ['- id: [\n', 'patch.yml'],
  ])('the patch %j gets one line', async ([patch, naming]) => {
    using home = openHome({ 'patch.yml': patch })
    expectError(await home.run(['search', 'otter', '--patch', 'patch.yml']), naming)
  })

  test.for(['20.20.2', '22.9.0'])('Node %s gets one line', async (version) => {
    using home = openHome({ 'old.cjs': `Object.defineProperty(process.versions, 'node', { value: '${version}' })` })
    expectError(await home.run(['search', 'otter'], { NODE_OPTIONS: '--require ./old.cjs' }), 'needs Node 22.19')
  })

  test('no verb prints the control characters of a note or of its name', async () => {
    const hostile = `${ESCAPE}]0;x\x07\x9b2J`
    using home = openHome({ [`notes/ink${ESCAPE}[2J.md`]: `# ink ${hostile}\n- [ ] ink ${hostile}\n` })
    for (const line of ['search ink', 'search ink --json', 'list --tasks open', `read ink${ESCAPE}[2J.md`, 'doctor']) {
      const { stdout, stderr } = await home.run(line.split(' '))
      expect(stdout).toContain('ink')
      expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}/u)
    }
  })

  test('Ctrl-C ends a search that waits, quietly', async () => {
    using home = openHome()
    using api = await jsonApi()
    const child = home.run(['search', 'otter', '--all'], { ACME_SEARCH_URL: api.url })
    await expect.poll(() => api.requests.length, { timeout: 30_000 }).toBe(1)
    child.kill('SIGINT')
    expect(await child).toMatchObject({ signal: 'SIGINT', stdout: '', stderr: '' })
  })
})

describe.skipIf(process.platform !== 'linux')("on a terminal (needs util-linux's script)", () => {
  test('matches are highlighted unless NO_COLOR is set, and a note cannot add sequences of its own', async () => {
    using home = openHome({ 'notes/b.md': `# Pets${ESCAPE}[2J\nan ${ESCAPE}[2J otter\n` })
    const coloured = (await home.onTerminal('search otter')).stdout
    const plain = (await home.onTerminal('search otter', { NO_COLOR: '1' })).stdout
    expect(coloured).toContain(`${ESCAPE}[31motter${ESCAPE}[39m`)
    expect(plain).toBe('b.md\r\n   Pets [2J\r\n2: an  [2J otter')
    expect(stripVTControlCharacters(coloured)).toBe(plain)
  })

  test('slow indexing draws a bar', async () => {
    using home = openHome({
      'slow.mjs': `export const inject = ['search']
        export const apply = (ctx) => void ctx.search.register({ id: 'slow', kind: 'notes', available: () => true,
          index: async ({ onProgress }) => {
            onProgress({ done: 1, total: 4 })
            await new Promise((resolve) => setTimeout(resolve, 400))
            return { root: '/slow', notes: 4, skipped: [], bytes: 0, freshness: 'walk' }
          } })`,
      'patch.yml': '[{ insert: [{ id: slow, name: ./slow.mjs }] }, { id: search-local-notes, disabled: true }]',
    })
    expect((await home.onTerminal('index --patch patch.yml')).stdout).toMatch(/25% 1\/4.*4 notes in \/slow/s)
  })
})

describe("DSH's configuration", () => {
  test("--profile reads the installed profile's patch, DSH's .env and its credentials", async () => {
    using host = await openHost()
    using api = await jsonApi(WIKI)
    host.patch([{ id: 'search-acme', config: { url: api.url, apiKeyEnv: 'WIKI_KEY' } }])
    writeFiles(host.userHome, { 'vault/a.md': 'otter\n', 'dsh/.env': 'NOTES_ROOT=~/vault\n' })
    writeFileSync(join(host.home, '.credentials.yaml'), 'WIKI_KEY: secret-key\n', { mode: 0o600 })
    using home = openHome()
    const env = { ...isolatedEnv(host.userHome), DSH_HOME: host.home }
    const found = await home.run(['search', 'otter', '--all', '--profile', 'headless'], env)
    expect(found.stderr).toBe('')
    expect(found.stdout.split('\n').sort()).toEqual([
      'a.md:1:otter',
      'https://wiki.example/otters Otters: All about them',
    ])
    expect(api.requests[0].headers.authorization).toBe('Bearer secret-key')

    const report = await home.run(['doctor', '--profile', 'headless'], env)
    expect(report.stdout).toMatch(/ok +Source local-notes.*1 note in.*ok +Source acme.*ok +DSH profile headless/s)
    expect(report.stdout).not.toContain('secret-key')
    expect([report.exitCode, api.requests.length]).toEqual([0, 2])
  })

  test("the working directory's .env sets no folder or URL, even through !!js", async () => {
    using api = await jsonApi(WIKI)
    using home = openHome({
      '.env': `NOTES_ROOT="my vault"\nACME_SEARCH_URL=${api.url}\n`,
      'patch.yml': '- id: search-local-notes\n  config:\n    root: !!js process.env.NOTES_ROOT\n',
    })
    expect((await home.run(['search', 'otter', '--patch', 'patch.yml'])).stdout).toBe('b.md:1:otter')
    expectError(await home.run(['search', 'otter', '--all', '--patch', 'patch.yml']), 'ACME_SEARCH_URL')
  })

  test("--root replaces the patch's folder and keeps the rest of its config", async () => {
    using home = openHome({ 'patch.yml': '- { id: search-local-notes, config: { root: absent, exclude: [work] } }' })
    expect((await home.run(['list', '--patch', 'patch.yml', '--root', 'notes'])).stdout).toBe('b.md')
  })

  test("a source that fails is named beside the others' results, with status 2", async () => {
    using home = openHome()
    using api = await jsonApi({ unexpected: true })
    const result = await home.run(['search', 'otter', '--all'], { ACME_SEARCH_URL: api.url })
    expect(result).toMatchObject({
      exitCode: 2,
      stdout: 'b.md:1:otter',
      stderr: expect.stringContaining('acme failed'),
    })
  })
})

test('doctor gives each fault with its fix', async () => {
  using home = openHome({
    '.dsh/profiles/web/package.json': '{}',
    '.dsh/profiles/web/node_modules/@deepseek-ai/dsh-tools/package.json': '{}',
  })
  const { exitCode, stdout } = await home.run(['doctor', '--root', 'absent', '--json'])
  const faults = JSON.parse(stdout).checks.filter(({ state }) => state === 'fault')
  expect(exitCode).toBe(1)
  expect(faults.map(({ subject, details }) => [subject, details.join(' ')])).toEqual([
    ['Source local-notes', expect.stringContaining('`root`')],
    ['DSH profile web', expect.stringContaining('dsh plugin --profile web why @deepseek-ai/dsh-tools')],
  ])
})

test('doctor says of an empty folder that a saved one wins', async () => {
  using home = openHome({ 'empty/.keep': '' })
  expect((await home.run(['doctor', '--root', 'empty'])).stdout).toMatch(/nothing to search.*Settings > Plugins wins/s)
})

test('doctor checks every registered source and a mistyped one, but none that is turned off', async () => {
  using home = openHome({
    'extra.mjs': `export const inject = ['search']
      export const apply = (ctx) => void ctx.search.register({ id: 'extra', available: () => true,
        search: async () => ({ hits: [], truncated: false }) })`,
    'patch.yml': `- insert: [{ id: mine, name: ./extra.mjs }]
- { id: search-acme, disabled: true }
- { id: search-tool-notes, config: { provider: locl } }`,
  })
  const { checks } = JSON.parse((await home.run(['doctor', '--patch', 'patch.yml', '--json'])).stdout)
  expect(checks.map(({ subject, state }) => `${state} ${subject}`)).toEqual([
    'ok Configuration',
    'ok Source local-notes',
    'ok Source extra',
    'fault Source locl',
  ])
})
