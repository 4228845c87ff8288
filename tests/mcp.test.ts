import { once } from 'node:events'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execaNode } from 'execa'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { json, recordingServer } from './support/acme.ts'
import { isolatedEnv } from './support/host.ts'
import { CLI_BIN, connectMcp } from './support/mcp.ts'
import { openNotes } from './support/runtime.ts'
import { tempFolder } from './support/vault.ts'

const VAULT = { 'a.md': '# Otters\n\nAn otter met [[b]].', 'b.md': '一只水獭。' }
const WAIT = { timeout: 30_000 }

function folder(files) {
  const made = tempFolder(files)
  onTestFinished(made[Symbol.dispose])
  return made.path
}

const userWith = (files) => ({ ...isolatedEnv(folder()), NOTES_ROOT: folder(files) })

/** Arguments that load a plugin whose tool `once` logs, and then unregisters itself. */
function withPlugin() {
  const plugin = `export const inject = ['search', 'tools']
    export function apply(ctx) {
      const dispose = ctx.tools.register({
        name: 'once',
        description: 'Works once.',
        parameters: { type: 'object', properties: {} },
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        async execute() {
          console.log('chatter')
          setImmediate(dispose)
          return 'done'
        },
      })
    }`
  const name = pathToFileURL(join(folder({ 'plugin.mjs': plugin }), 'plugin.mjs')).href
  return ['--patch', join(folder({ 'patch.yml': JSON.stringify([{ insert: [{ id: 'once', name }] }]) }), 'patch.yml')]
}

describe.for([
  ['2025', 'legacy'],
  ['2026', { pin: '2026-07-28' }],
])('a client of the %s protocol', ([, mode]) => {
  const connect = (env, args = [], options = {}) => connectMcp(args, env, { versionNegotiation: { mode }, ...options })

  test("gets the registered tools, with the same text, values and errors as DSH's model", async () => {
    const env = userWith(VAULT)
    await using mcp = await connect(env)
    await using notes = await openNotes({}, { config: { root: env.NOTES_ROOT } })
    const { client, tools } = mcp
    expect(client.getInstructions()).toMatch(/^When the user asks.*note_search/)
    expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]))).toEqual({
      note_search: true,
      note_list: true,
      note_read: true,
      note_index: false,
    })
    for (const { name, description, parameters } of notes.ctx.tools.schemas()) {
      delete parameters.properties.run_in_background
      const offered = tools.find((tool) => tool.name === name)
      expect([offered.description, offered.inputSchema]).toEqual([description, parameters])
      expect(offered.outputSchema.type).toBe('object')
    }

    for (const [name, args, isError] of [
      ['note_search', { query: '水獭' }, false],
      ['note_list', undefined, false],
      ['note_read', { note: 'Otters' }, false],
      ['note_read', { note: 'missing' }, true],
      ['note_search', { query: 7 }, true],
      ['note_index', { run_in_background: true }, true],
    ]) {
      const [result, direct] = [await client.callTool({ name, arguments: args }), await notes.call(name, args ?? {})]
      expect(Boolean(result.isError)).toBe(isError)
      expect([result.content, result.structuredContent]).toEqual([[{ type: 'text', text: direct.text }], direct.value])
    }
    expect((await client.callTool({ name: 'note_index' })).structuredContent).toMatchObject({ notes: 2 })
    await expect(client.callTool({ name: 'nope' })).rejects.toThrow('There is no tool "nope"')
  })

  test('sees the progress of indexing', async () => {
    const words = (n) => Array.from({ length: 1000 }, (_, k) => `w${(n * 31 + k * 17) % 50_000}`).join(' ')
    const files = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`${n}.md`, words(n)]))
    await using mcp = await connect(userWith(files))
    const reports = []
    const onprogress = (report) => reports.push(report)
    const result = await mcp.client.callTool({ name: 'note_index', arguments: { rebuild: true } }, { onprogress })
    expect(result.structuredContent.notes).toBe(1500)
    expect(reports.at(-1).total).toBe(1500)
    const figures = reports.map(({ progress }) => progress)
    expect(figures).toEqual([...new Set(figures)].sort((a, b) => a - b))
  })

  test("can cancel a call, which closes its request to the company's server", async () => {
    const api = await recordingServer((response, _, count) => count > 1 && json({ results: [] })(response))
    const patch = [{ id: 'search-acme', config: { url: api.url, timeoutMs: 100_000 } }]
    const args = ['--patch', join(folder({ 'patch.yml': JSON.stringify(patch) }), 'patch.yml')]
    await using mcp = await connect(userWith(VAULT), args)
    const call = { name: 'knowledge_search', arguments: { query: 'otter', sources: ['acme'] } }
    expect(mcp.tools.find(({ name }) => name === call.name).annotations.readOnlyHint).toBe(true)
    const stop = new AbortController()
    const pending = mcp.client.callTool(call, { signal: stop.signal })
    await vi.waitFor(() => expect(api.received).toHaveLength(1), WAIT)
    stop.abort(new Error('Enough.'))
    await expect(pending).rejects.toThrow('Enough.')
    const closed = vi.fn()
    api.received[0].closed.then(closed)
    await vi.waitFor(() => expect(closed).toHaveBeenCalled(), WAIT)
    expect((await mcp.client.callTool(call)).structuredContent.results).toEqual([])
  })

  test('is told when the tool list changes', async () => {
    const onChanged = vi.fn()
    await using mcp = await connect(userWith(VAULT), withPlugin(), { listChanged: { tools: { onChanged } } })
    expect((await mcp.client.callTool({ name: 'once' })).content).toEqual([{ type: 'text', text: 'done' }])
    await vi.waitFor(() => expect(onChanged).toHaveBeenCalled(), WAIT)
    expect(onChanged.mock.lastCall[1]).toEqual(mcp.tools.filter(({ name }) => name !== 'once'))
  })
})

test('stdout holds only the protocol, a bad line is passed over, and the end of stdin ends the process', async () => {
  const server = execaNode(CLI_BIN, ['mcp', ...withPlugin()], { env: userWith(VAULT), extendEnv: false })
  const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'once' } }
  server.stdin.write(`not JSON\n${JSON.stringify(request)}\n`)
  await Promise.race([once(server.stdout, 'data'), server])
  server.stdin.end()
  const { stdout, stderr, exitCode } = await server
  expect(stdout.split('\n').map((line) => JSON.parse(line))[0]).toMatchObject({ id: 1, result: {} })
  expect(stderr).toContain('chatter')
  expect(exitCode).toBe(0)
})

test('with stdin closed from the start, the server ends at once', async () => {
  const { stdout } = await execaNode(CLI_BIN, ['mcp'], { env: userWith(VAULT), extendEnv: false, stdin: 'ignore' })
  expect(stdout).toBe('')
})
