import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pushNotes } from '@dsh-search/opensearch-sync'
import { execa, execaNode } from 'execa'
import * as fc from 'fast-check'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { docxOf, paragraph, pdfOf } from './support/documents.ts'
import { isolatedEnv } from './support/host.ts'
import { REPOSITORY } from './support/install.ts'
import { openNotes } from './support/runtime.ts'
import { admin, useServers } from './support/servers/index.ts'
import { openTeammate } from './support/team-index.ts'
import { tempFolder, writeFiles } from './support/vault.ts'

const servers = useServers()
const BIN = join(REPOSITORY, 'packages/cli/bin.js')
const FILES = { 'a.md': 'sea otter', 'b.md': 'river otter', 'deep/c.md': 'giant otter' }
const NOTHING = { added: [], updated: [], deleted: [], failed: [] }

afterEach(() => vi.unstubAllEnvs())

/** A loopback server in front of OpenSearch. `intercept` may answer a request itself, or call `forward`. */
async function gateway(intercept) {
  const requests = []
  const server = createServer(async (request, response) => {
    const { method, headers } = request
    const { pathname, search } = new URL(request.url, 'http://gateway')
    const call = { method, headers, path: pathname, body: await text(request), isBulk: pathname === '/_bulk' }
    requests.push(call)
    const forward = async (body = call.body) => {
      const options = { method, headers: { 'content-type': headers['content-type'] }, body: body || undefined }
      const reply = await fetch(servers.opensearch.url + pathname + search, options)
      return { status: reply.status, body: await reply.text() }
    }
    const reply = (await intercept?.(call, forward)) ?? (await forward())
    response.writeHead(reply.status, reply.headers).end(reply.body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

/** A folder of notes called `name`, and an index of its own unless one is given. */
async function openVault(files = FILES, { name = 'handbook', index = `push-${randomUUID()}` } = {}) {
  const home = tempFolder()
  const root = join(home.path, name)
  writeFiles(root, files)
  const notes = await openNotes({}, { config: { root } })
  onTestFinished(async () => {
    await notes[Symbol.asyncDispose]()
    home[Symbol.dispose]()
  })
  const { url } = servers.opensearch
  const processOptions = (env) => ({ env: { ...isolatedEnv(home.path), ...env }, extendEnv: false, reject: false })
  const args = (server = url) => ['push', '--root', root, '--url', server, '--index', index]
  return {
    root,
    index,
    args,
    processOptions,
    push: (options = {}) => pushNotes(notes.ctx, { url, index, ...options }),
    command: (flags = [], { server, env } = {}) => execaNode(BIN, [...args(server), ...flags], processOptions(env)),
    /** What the index holds: each text by its path. */
    async stored(vault = name) {
      await admin(servers.opensearch, 'POST', `/${index}/_refresh`)
      const { hits } = await admin(servers.opensearch, 'GET', `/${index}/_search?size=1000`)
      const own = hits.hits.map(({ _source }) => _source).filter((document) => document.vault === vault)
      return Object.fromEntries(own.map(({ path, content }) => [path, content]))
    },
    async search(query) {
      await using teammate = await openTeammate(url, index)
      const { value } = await teammate.call('knowledge_search', { query })
      expect(value.failures).toBeUndefined()
      return value.results
    },
  }
}

describe('mirroring', () => {
  test('after each push, knowledge_search shows exactly the current notes, with their links', async () => {
    const vault = await openVault()
    const link = ['--link', 'https://git.example/blob/main/{path}']
    const shown = async () =>
      Object.fromEntries((await vault.search('otter')).map(({ url, snippet }) => [url.slice(30), snippet]))
    expect(await vault.command(link)).toMatchObject({ exitCode: 0, stderr: '' })
    expect(await shown()).toEqual(FILES)

    writeFiles(vault.root, { 'a.md': 'a sleepy otter' })
    rmSync(join(vault.root, 'b.md'))
    renameSync(join(vault.root, 'deep/c.md'), join(vault.root, 'deep/C# 水獭?.md'))
    const dryRun = await vault.command([...link, '--dry-run'])
    expect(dryRun.stdout.split('\n').slice(0, -1).sort()).toEqual([
      'add deep/C# 水獭?.md',
      'delete b.md',
      'delete deep/c.md',
      'update a.md',
    ])
    expect(await shown()).toEqual(FILES)

    expect((await vault.command(link)).stdout).toContain('1 added, 1 updated, 2 deleted, 0 unchanged')
    expect(await shown()).toEqual({ 'a.md': 'a sleepy otter', 'deep/C%23%20%E6%B0%B4%E7%8D%AD%3F.md': 'giant otter' })
  })

  test('any series of folders is mirrored', async () => {
    const vault = await openVault()
    const paths = fc.constantFrom('a.md', 'b.txt', 'x/a.md', 'x/y/缓存.md')
    const folders = fc.dictionary(paths, fc.constantFrom('', 'one', '"two"\n\\', '三'), {
      minKeys: 1,
      noNullPrototype: true,
    })
    const property = fc.asyncProperty(folders, async (files) => {
      rmSync(vault.root, { recursive: true })
      writeFiles(vault.root, files)
      await vault.push()
      expect(await vault.stored()).toEqual(files)
    })
    await fc.assert(property, { seed: 1, numRuns: 12 })
  })

  test('a touch, and a clone with other line ends and spellings of accents, send no document', async () => {
    const vault = await openVault({ 'café.md': 'one\ntwo\n' })
    await vault.push()
    utimesSync(join(vault.root, 'café.md'), 1e9, 1e9)
    const clone = await openVault({ ['café.md'.normalize('NFD')]: '\uFEFFone\r\ntwo\r\n' }, { index: vault.index })
    const { url, requests } = await gateway()
    for (const { push } of [vault, clone]) expect(await push({ url })).toMatchObject({ ...NOTHING, unchanged: 1 })
    expect(requests.filter(({ isBulk }) => isBulk)).toEqual([])
  })

  test('a new link template reaches every document', async () => {
    const vault = await openVault()
    await vault.push()
    expect((await vault.push({ link: 'https://wiki.example/{page}' })).updated).toHaveLength(3)
    expect(await vault.search('giant')).toMatchObject([{ url: 'https://wiki.example/deep/c' }])
  })

  test('a rename that only respells an accent reaches the link', async () => {
    const decomposed = 'café.md'.normalize('NFD')
    const vault = await openVault({ [decomposed]: 'otter' })
    const link = 'https://git.example/{path}'
    await vault.push({ link })
    renameSync(join(vault.root, decomposed), join(vault.root, decomposed.normalize()))
    await vault.push({ link })
    expect(await vault.search('otter')).toMatchObject([{ url: 'https://git.example/caf%C3%A9.md' }])
    expect(await vault.push({ link })).toMatchObject(NOTHING)
  })

  test('PDF and Word files are pushed as their text', async () => {
    const vault = await openVault({ 'a.pdf': pdfOf(['sea otter']), 'b.docx': docxOf(paragraph('river otter')) })
    await vault.push()
    expect(await vault.stored()).toEqual({ 'a.pdf': 'sea otter', 'b.docx': 'river otter' })
  })

  test('a dry run creates no index', async () => {
    const vault = await openVault()
    expect((await vault.push({ dryRun: true })).added).toEqual(Object.keys(FILES))
    await expect(vault.stored()).rejects.toThrow('index_not_found')
  })

  test('Chinese, stems, names, dates and very long notes are found, and bookkeeping is not', async () => {
    const vault = await openVault({
      'zh.md': '# 缓存设计\n为避免缓存雪崩，过期时间要加随机值。',
      'glaze_recipes.md': '---\ndate: 2026-03-14\n---\nShe was firing <b>kilns</b> at the café',
      'long.md': `${'filler '.repeat(200_000)}needle`,
    })
    await vault.push()
    for (const query of ['雪崩', '崩', '怎样避免缓存雪崩？'])
      expect(await vault.search(query)).toMatchObject([{ title: '缓存设计' }])
    for (const query of ['KILN', 'cafe', 'recipe']) {
      expect(await vault.search(query)).toMatchObject([
        { publishedAt: '2026-03-14', snippet: expect.stringContaining('<b>kilns</b>') },
      ])
    }
    expect(await vault.search('needle')).toMatchObject([{ snippet: expect.stringContaining('needle') }])
    expect(await vault.search('handbook')).toEqual([])
  })

  test.runIf(process.platform === 'linux')('a terminal gets a progress bar', async () => {
    const vault = await openVault()
    const line = [process.execPath, BIN, ...vault.args()].map((word) => `'${word}'`).join(' ')
    const { stdout } = await execa('script', ['-qec', line, '/dev/null'], vault.processOptions({ TERM: 'xterm' }))
    expect(stdout).toMatch(/Pushing .*\/3.*3 added/s)
  })
})

describe('several vaults', () => {
  test("do not touch each other's documents", async () => {
    const first = await openVault()
    const second = await openVault({ 'a.md': 'heron', 'z.md': 'stork' }, { name: 'birds', index: first.index })
    await first.push()
    await second.push()
    rmSync(join(second.root, 'a.md'))
    await second.push()
    expect([await first.stored(), await second.stored()]).toEqual([FILES, { 'z.md': 'stork' }])
  })

  test('another folder of the same name changes nothing until the vault is named', async () => {
    const first = await openVault()
    const second = await openVault({ 'a.md': 'heron' }, { index: first.index })
    await first.push()
    await expect(second.push()).rejects.toThrow('give --vault "handbook"')
    expect(await first.stored()).toEqual(FILES)
    await second.push({ vault: 'handbook' })
    expect(await first.stored()).toEqual({ 'a.md': 'heron' })
  })

  test('a clone under another name is recognised', async () => {
    const first = await openVault()
    const clone = await openVault({ ...FILES, 'd.md': 'new' }, { name: 'checkout', index: first.index })
    await first.push()
    await expect(clone.push()).rejects.toThrow('already, as the vault "handbook"')
    expect(await clone.push({ vault: 'handbook' })).toMatchObject({ added: ['d.md'], unchanged: 3 })
  })
})

describe('nothing is deleted', () => {
  test('when the root is missing or empty', async () => {
    const vault = await openVault()
    await vault.push()
    rmSync(vault.root, { recursive: true })
    await expect(vault.push()).rejects.toMatchObject({ code: 'SEARCH_ROOT_UNAVAILABLE' })
    mkdirSync(vault.root)
    await expect(vault.push()).rejects.toThrow('holds no note')
    expect(await vault.stored()).toEqual(FILES)
  })

  test('for a note or a folder that cannot be read', async () => {
    const vault = await openVault()
    await vault.push()
    writeFiles(vault.root, { 'a.md': Buffer.from([0xb2, 0xe2, 0xff]) })
    rmSync(join(vault.root, 'deep'), { recursive: true })
    symlinkSync(join(vault.root, 'unmounted'), join(vault.root, 'deep'))
    expect(await vault.push()).toMatchObject({ ...NOTHING, skipped: [{ path: 'a.md' }, { path: 'deep' }] })
    expect(await vault.stored()).toEqual(FILES)
  })

  test('when the listing shifts during the push', async () => {
    const vault = await openVault()
    await vault.push()
    rmSync(join(vault.root, 'b.md'))
    writeFiles(vault.root, { 'a.md': 'edited' })
    const { url } = await gateway(({ isBulk }) => void (isBulk && writeFiles(vault.root, { 'b.md': FILES['b.md'] })))
    expect(await vault.push({ url })).toMatchObject({ deleted: [], failed: [{ path: 'b.md' }] })
    expect(await vault.stored()).toEqual({ ...FILES, 'a.md': 'edited' })
  })

  test('or emptied, when a note vanishes between the listing and its reading', async () => {
    const vault = await openVault()
    const { url } = await gateway(({ method }) => void (method === 'PUT' && rmSync(join(vault.root, 'b.md'))))
    expect(await vault.push({ url })).toMatchObject({ added: ['a.md', 'deep/c.md'], failed: [{ path: 'b.md' }] })
    expect(await vault.stored()).not.toHaveProperty(['b.md'])
  })
})

describe('faults', () => {
  test('an item that fails in a 200 reply is named, fails the command, and is sent by the next push', async () => {
    const vault = await openVault()
    const spoil = ({ isBulk, body }, forward) =>
      isBulk ? forward(body.replace('"name":"b"', '"name":{"x":1}')) : undefined
    const run = await vault.command([], { server: (await gateway(spoil)).url })
    expect(run).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/b\.md: refused with 400 \(mapper_parsing/),
    })
    expect(await vault.push()).toMatchObject({ added: ['b.md'], unchanged: 2 })
  })

  test('a request that is too large is split, and a note that is too large alone holds up no other change', async () => {
    const many = Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`old/${at}.md`, 'otter']))
    const vault = await openVault(many)
    await vault.push()
    rmSync(join(vault.root, 'old'), { recursive: true })
    writeFiles(vault.root, { ...FILES, 'big.md': 'otter '.repeat(500) })
    const { url } = await gateway(({ isBulk, body }) => (isBulk && body.length > 1000 ? { status: 413 } : undefined))
    expect(await vault.push({ url })).toMatchObject({
      failed: [{ path: 'big.md', reason: expect.stringContaining('413 (larger than') }],
    })
    expect(await vault.stored()).toEqual(FILES)
  })

  test('a 429, for a request and then for its items, is waited out', async () => {
    const vault = await openVault()
    const busyItems = JSON.stringify({ errors: true, items: Array(3).fill({ index: { status: 429 } }) })
    const replies = [
      { status: 429, headers: { 'retry-after': '1' }, body: '{}' },
      { status: 200, body: busyItems },
    ]
    const times = []
    const { url } = await gateway(({ isBulk }) =>
      isBulk && times.push(performance.now()) ? replies.shift() : undefined,
    )
    expect(await vault.push({ url })).toMatchObject({ failed: [] })
    expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThan(900)
    expect(await vault.stored()).toEqual(FILES)
  })

  test.each([1, 2])('a push that is killed during bulk request %i converges on the next run', async (fatal) => {
    const vault = await openVault()
    await vault.push()
    await admin(servers.opensearch, 'PUT', `/${vault.index}/_settings`, { refresh_interval: -1 })
    rmSync(vault.root, { recursive: true })
    writeFiles(vault.root, { 'a.md': 'edited', 'brief.md': 'soon gone', 'e.md': 'new' })
    let bulks = 0
    const { url } = await gateway(async ({ isBulk, body }, forward) => {
      if (!isBulk || ++bulks < fatal) return
      const half = await forward(`${body.split('\n', fatal === 1 ? 4 : 1).join('\n')}\n`)
      run.kill('SIGKILL')
      return half
    })
    const run = vault.command([], { server: url })
    expect((await run).signal).toBe('SIGKILL')
    rmSync(join(vault.root, 'brief.md'))
    await vault.push()
    expect(await vault.stored()).toEqual({ 'a.md': 'edited', 'e.md': 'new' })
  })

  test('an index with another mapping is refused by name', async () => {
    const vault = await openVault()
    await admin(servers.opensearch, 'PUT', `/${vault.index}`, {
      mappings: { properties: { content: { type: 'text' } } },
    })
    await expect(vault.push()).rejects.toThrow(`"${vault.index}" exists with another mapping`)
    expect(await vault.stored()).toEqual({})
  })

  test.each([
    ['a redirect', { status: 302, headers: { location: '/login' } }, 'SEARCH_REDIRECTED'],
    ['a login page', { status: 200, body: '<html>' }, 'SEARCH_BAD_RESPONSE'],
    ['other JSON', { status: 200, body: '{}' }, 'SEARCH_BAD_RESPONSE'],
  ])('%s in answer to a bulk request is an error', async (_, reply, code) => {
    const vault = await openVault()
    const { url, requests } = await gateway(({ isBulk }) => (isBulk ? reply : undefined))
    await expect(vault.push({ url })).rejects.toMatchObject({ code })
    expect(requests.at(-1).isBulk).toBe(true)
  })

  test('the key is sent, and stays out of the output when the server echoes it', async () => {
    const vault = await openVault()
    const key = 'writer:s3cret/"pass'
    const token = Buffer.from(key).toString('base64')
    const { url, requests } = await gateway(({ headers }) => ({
      status: 401,
      body: JSON.stringify({ error: { reason: `${headers.authorization} ${key} ${encodeURIComponent(key)}` } }),
    }))
    const run = await vault.command(['--api-key-env', 'PUSH_KEY'], { server: url, env: { PUSH_KEY: key } })
    expect(requests[0].headers.authorization).toBe(`Basic ${token}`)
    expect(run).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining('401 (Basic *** *** ***). Check that the credential PUSH_KEY'),
    })
  })

  test.each([
    ['--api-key=writer:s3cret', '--api-key'],
    ['-uwriter:s3cret', '-u'],
  ])('the key in the unknown flag %s is not shown', async (argument, flag) => {
    const { exitCode, stderr } = await (await openVault()).command([argument])
    expect(exitCode).toBe(2)
    expect(stderr).toContain(`unknown option '${flag}'`)
    expect(stderr).not.toContain('s3cret')
  })

  test('HTTP_PROXY is used, unless NO_PROXY names the server', async () => {
    const vault = await openVault()
    const proxy = await gateway()
    vi.stubEnv('http_proxy', proxy.url)
    vi.stubEnv('no_proxy', '127.0.0.1')
    await vault.push({ dryRun: true })
    expect(proxy.requests).toEqual([])
    vi.stubEnv('no_proxy', 'other.example')
    await vault.push()
    expect(proxy.requests.filter(({ isBulk }) => isBulk)).toHaveLength(1)
  })

  test.each([
    [{ url: 'localhost:9200' }, '--url is not a valid'],
    [{ url: 'http://me:s3cret@127.0.0.1' }, /^--url holds a user name or password\. [^3]*$/],
    [{ url: 'http://127.0.0.1:1/s3cret@127.0.0.1' }, /^--url holds a user name or password\. [^3]*$/],
    [{ index: 'team-*' }, 'not the name of one index'],
    [{ link: 'https://wiki.example/{file}' }, '--link needs {path}'],
    [{ vault: ' ' }, 'has no name'],
    [{ apiKeyEnv: 'UNSET_PUSH_KEY' }, 'Set the credential UNSET_PUSH_KEY'],
  ])('%o is refused with advice', async (options, message) => {
    await expect((await openVault()).push(options)).rejects.toThrow(message)
  })
})
