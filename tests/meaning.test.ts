import * as fs from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { deflateSync } from 'node:zlib'
import { execa } from 'execa'
import { expect, onTestFinished, test, vi } from 'vitest'
import { pdfOf } from './support/documents.ts'
import { ENGLISH, hasModel, startEmbeddings } from './support/embedding/index.ts'
import { scriptedEndpoint } from './support/embedding/scripted.ts'
import { openHost } from './support/host.ts'
import { lastToolText } from './support/model.ts'
import { openNotes } from './support/runtime.ts'
import { tempFolder, writeFiles } from './support/vault.ts'

const VAULT = {
  'Errands.md': '## Shopping\n\nMilk and eggs.\n\n## Garage\n\nThe car needs new tyres.\n',
  'pets/Rex.md': '---\ntags: [home]\n---\n# Rex\n\nOur dog sleeps all day.\n',
  'work/Plan.md': '# Plan\n\nThe budget is tight, so no new vehicle.\n',
}
const manyNotes = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}.md`, `A dog, ${n}.`]))

async function setUp(files = VAULT, embedding = {}) {
  const endpoint = await scriptedEndpoint()
  const [root, indexDir] = [tempFolder(files), tempFolder()]
  onTestFinished(() => {
    for (const each of [endpoint, root, indexDir]) each[Symbol.dispose]()
  })
  const config = {
    root: root.path,
    indexDir: indexDir.path,
    embedding: { url: endpoint.url, model: 'm', ...embedding },
  }
  const vectorFile = () => fs.globSync(`${indexDir.path}/*/vectors.db`)[0]
  const countVectors = () => {
    using database = new DatabaseSync(vectorFile(), { readOnly: true, timeout: 5000 })
    return database.prepare('SELECT count(*) AS count FROM vectors').get().count
  }
  return {
    endpoint,
    root: root.path,
    vectorFile,
    countVectors,
    config,
    open: (more = {}) => openNotes({}, { config: { ...config, ...more } }),
  }
}

async function search(notes, query, more = {}) {
  const { value, text } = await notes.call('note_search', { query, ...more })
  return { ...value, text, places: value.hits.map(({ path, line, match }) => `${path}:${line} ${match ?? ''}`.trim()) }
}

test('a note in other words is found at the right line and marked, after the notes that hold the words', async () => {
  const { open, endpoint } = await setUp(VAULT, { queryPrefix: 'q: ', documentPrefix: 'd: ' })
  await using notes = await open()
  await notes.call('note_index', {})
  expect(endpoint.requests[0].url).toBe('/v1/embeddings')
  expect(endpoint.takePieces()).toContain('d: Errands > Garage\nThe car needs new tyres.')

  const found = await search(notes, 'automobile')
  expect(found.places).toEqual(['Errands.md:7 meaning', 'work/Plan.md:3 meaning'])
  expect(found.text).toContain('[meaning]: found by meaning')
  expect(found.notices).toBeUndefined()
  expect(endpoint.requests.splice(0).map(({ input }) => input)).toEqual([['q: automobile']])
  expect((await search(notes, 'vehicle')).places).toEqual(['work/Plan.md:3', 'Errands.md:7 meaning'])
  expect((await search(notes, 'vehicle', { offset: 1 })).places).toEqual(['Errands.md:7 meaning'])
  expect((await search(notes, 'automobile', { folder: 'work' })).places).toEqual(['work/Plan.md:3 meaning'])

  endpoint.requests.length = 0
  expect((await search(notes, 'automobile', { mode: 'exact' })).total).toBe(0)
  expect(endpoint.requests).toEqual([])
})

test('only the nearest few dozen join the list, and a filter chooses among all notes', async () => {
  const { open } = await setUp({ ...manyNotes(100), 'far/a.md': 'A dog in the rain, a storm, bad weather.' })
  await using notes = await open()
  await notes.call('note_index', {})
  expect((await search(notes, 'puppy')).total).toBe(36)
  expect((await search(notes, 'puppy', { folder: 'far' })).places).toEqual(['far/a.md:1 meaning'])
})

test('an edit embeds only what changed; a rename, a rebuild and a restart nothing; deleted text leaves no vector', async () => {
  const { open, endpoint, root, countVectors } = await setUp()
  await using notes = await open()
  const sent = async (args = {}) => notes.call('note_index', args).then(endpoint.takePieces)
  expect(await sent()).toHaveLength(4)
  writeFiles(root, { 'Errands.md': `\n\n${VAULT['Errands.md'].replace('Milk', 'Cash')}` })
  expect(await sent()).toEqual(['Errands > Shopping\nCash and eggs.'])
  fs.renameSync(join(root, 'Errands.md'), join(root, 'pets/Chores.md'))
  expect(await sent()).toEqual([])
  expect(await sent({ rebuild: true })).toEqual([])
  expect(countVectors()).toBe(4)

  await using second = await open()
  expect((await search(second, 'automobile')).places[0]).toBe('pets/Chores.md:9 meaning')
  expect(endpoint.takePieces()).toEqual([])
  fs.rmSync(join(root, 'pets'), { recursive: true })
  expect((await search(notes, 'automobile')).places).toEqual(['work/Plan.md:3 meaning'])
  expect(countVectors()).toBe(1)
})

test('a search does not wait for embedding, says how much is covered, and a later process resumes', async () => {
  const { open, endpoint } = await setUp(manyNotes(40))
  let batches = 0
  endpoint.fault = (_, input) => input.length > 1 && ++batches > 1
  {
    await using notes = await open()
    await vi.waitUntil(() => batches === 2, 30_000)
    const found = await search(notes, 'dog')
    expect(found.total).toBe(40)
    expect(found.notices).toEqual(['Search by meaning covers 16 of 40 notes so far; the rest are found by keyword.'])
    const progress = []
    notes.ctx.on('search/index-progress', (...args) => void progress.push(...args))
    const stop = new AbortController()
    const indexing = notes.call('note_index', {}, stop.signal)
    await vi.waitFor(
      () => expect(progress).toContainEqual(expect.objectContaining({ stage: 'embedding', done: 16, total: 40 })),
      30_000,
    )
    stop.abort()
    expect((await indexing).isError).toBe(true)
  }
  endpoint.fault = undefined
  endpoint.takePieces()
  await using first = await open()
  await using second = await open()
  for (const { value } of await Promise.all([first, second].map((notes) => notes.call('note_index', {}))))
    expect(value.notices).toBeUndefined()
  expect(endpoint.takePieces()).toHaveLength(24)
})

test.each([
  ['slow', () => true, 'did not answer in full within 3000 ms'],
  ['rate-limited', (response) => response.writeHead(429, { 'retry-after': '600' }).end(), 'answered 429'],
  ['redirecting', (response) => response.writeHead(307, { location: '/other' }).end(), 'never followed'],
  ['without the model', (response) => response.writeHead(400).end('no such model'), 'no such model'],
  ['answering nonsense', (response) => response.end('{"data":[{"embedding":[null]}]}'), 'one embedding for each'],
  ['dropping connections', (response) => response.destroy(), 'The connection to'],
])('an endpoint that is %s leaves keyword results and one line, until it recovers', async (_, fault, cause) => {
  const { open, endpoint } = await setUp()
  await using notes = await open()
  await notes.call('note_index', {})
  endpoint.fault = fault
  const found = await search(notes, 'vehicle')
  expect(found.places).toEqual(['work/Plan.md:3'])
  expect(found.notices).toEqual([expect.stringContaining(cause)])
  endpoint.fault = undefined
  expect((await search(notes, 'vehicle')).total).toBe(2)
})

test('note_index names the fault of an endpoint that is down', async () => {
  const { open, endpoint } = await setUp()
  endpoint.close()
  await using notes = await open()
  expect((await notes.call('note_index', {})).text).toMatch(/covers 0 of 3 notes.*connection refused/)
})

test('a text that is too long is embedded in halves, and one that is refused stops no other', async () => {
  const { open, endpoint } = await setUp({
    ...VAULT,
    'long.md': `${'Some words. '.repeat(60)}A storm.`,
    'x.md': 'taboo',
  })
  endpoint.fault = (response, input) =>
    input.some((text) => text.length > 200 || text.includes('taboo')) && response.writeHead(400).end()
  await using notes = await open()
  expect((await notes.call('note_index', {})).text).toMatch(/covers 4 of 5 notes.*refuses some/)
  expect((await search(notes, 'weather')).places).toEqual(['long.md:1 meaning'])
})

test('after a change of dimension or damage to the file, the notes are embedded again', async () => {
  const { open, endpoint, vectorFile } = await setUp()
  await using notes = await open()
  await notes.call('note_index', {})
  endpoint.padding = 7
  const found = await search(notes, 'vehicle')
  expect(found).toMatchObject({
    places: ['work/Plan.md:3'],
    notices: [expect.stringContaining('now have 12 dimensions')],
  })
  await notes.call('note_index', {})
  expect((await search(notes, 'vehicle')).total).toBe(2)
  fs.writeFileSync(vectorFile(), 'noise'.repeat(5000))
  await notes.call('note_index', {})
  expect((await search(notes, 'vehicle')).total).toBe(2)
})

test('a vector file that is deleted is made again, so that a later process embeds nothing', async () => {
  const { open, endpoint, vectorFile, countVectors } = await setUp()
  await using notes = await open()
  await notes.call('note_index', {})
  fs.rmSync(vectorFile())
  endpoint.takePieces()
  await notes.call('note_index', {})
  expect(endpoint.takePieces()).toHaveLength(4)
  expect(countVectors()).toBe(4)
})

test('a change of `exclude` embeds nothing, and what is left out is not found', async () => {
  const { open, endpoint } = await setUp()
  await using notes = await open()
  await notes.call('note_index', {})
  endpoint.takePieces()
  await using narrower = await open({ exclude: ['work'] })
  await narrower.call('note_index', {})
  expect((await search(narrower, 'automobile')).places).toEqual(['Errands.md:7 meaning'])
  expect((await search(notes, 'automobile')).total).toBe(2)
  expect(endpoint.takePieces()).toEqual([])
})

test.for(['vectors-*/vectors.db', '**'])('when %s is read-only, only new text is embedded', async (glob, { skip }) => {
  // Permissions do not bind root, but they bind the stranger that it is in a new user namespace.
  const wrapper = process.getuid?.() === 0 ? ['unshare', '--user'] : []
  const isBound = wrapper.length === 0 || !(await execa({ reject: false })`${wrapper} true`).failed
  skip(!isBound && process.env.CI !== 'true', 'this system cannot run `unshare --user`')
  const { open, config, endpoint, root } = await setUp()
  {
    await using notes = await open()
    await notes.call('note_index', {})
  }
  endpoint.takePieces()
  writeFiles(root, { 'new.md': 'A car.' })
  const script = `
    import { openNotes } from '${new URL('./support/runtime.ts', import.meta.url)}'
    const notes = await openNotes({}, { config: ${JSON.stringify(config)} })
    await notes.call('note_index', {})
    console.log((await notes.call('note_search', { query: 'automobile' })).value.total)
    await notes[Symbol.asyncDispose]()`
  const paths = fs.globSync(join(config.indexDir, glob))
  for (const path of paths) fs.chmodSync(path, 0o500)
  try {
    expect((await execa`${wrapper} ${process.execPath} --input-type=module --eval ${script}`).stdout).toBe('3')
    expect(endpoint.takePieces()).toEqual(['new\nA car.'])
  } finally {
    for (const path of paths) fs.chmodSync(path, 0o700)
  }
})

test('in DSH, a headless turn answers and exits while a note is being embedded and a document read', async () => {
  // Either would go on for longer than the host is given to exit.
  const slowPdf = pdfOf(...Array(300).fill(deflateSync(Buffer.alloc(2 ** 24, 'q Q '))))
  const { endpoint, root } = await setUp({ ...VAULT, 'slow.pdf': slowPdf })
  endpoint.fault = (_, input) => input.length > 1
  using host = await openHost()
  host.patch([{ id: 'search-local-notes', config: { root, embedding: { url: endpoint.url, model: 'm' } } }])
  const { stdout } = await host.ask([{ tool: 'note_search', args: { query: 'dog' } }, lastToolText])
  expect(stdout).toContain('Our dog sleeps all day.')
  expect(stdout).toContain('covers 0 of 3 notes')
  expect(stdout).toContain('slow.pdf (is still being read')
  expect(endpoint.takePieces()).toHaveLength(4)
})

test('the key is read for each request and never shown, and a local endpoint is not reached through a proxy', async () => {
  await using proxy = await scriptedEndpoint()
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('http_proxy', proxy.url)
  vi.stubEnv('no_proxy', 'none.invalid')
  const { open, endpoint } = await setUp(VAULT, { apiKeyEnv: 'EMBEDDING_TEST_KEY' })
  await using notes = await open()
  expect((await search(notes, 'dog')).text).toContain('Set the credential EMBEDDING_TEST_KEY')
  expect(endpoint.requests).toEqual([])
  vi.stubEnv('EMBEDDING_TEST_KEY', 'sk-secret-123')
  endpoint.fault = (response) => response.writeHead(401).end('bad key sk-secret-123')
  const { text } = await search(notes, 'dog')
  expect(endpoint.requests.at(-1).headers.authorization).toBe('Bearer sk-secret-123')
  expect(text).toContain('answered 401')
  expect(text).not.toContain('sk-secret')
  expect(proxy.requests).toEqual([])
})

test('a real model finds the paragraph that answers in other words', async ({ skip }) => {
  skip(!hasModel(ENGLISH) && process.env.CI !== 'true', 'the embedding model is not installed: run `pnpm servers`')
  await using server = await startEmbeddings(':memory:')
  await using notes = await openNotes(VAULT, { config: { embedding: { url: server.url, model: ENGLISH } } })
  await notes.call('note_index', {})
  expect((await search(notes, 'groceries')).places[0]).toBe('Errands.md:3 meaning')
  expect((await search(notes, 'lazy canine')).places[0]).toBe('pets/Rex.md:6 meaning')
})
