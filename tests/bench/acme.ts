// `pnpm --filter @dsh-search/tests bench:acme`. The method is in docs/benchmarks.md. Exits with 1 if a target is missed.
import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { callTool, startRuntime } from '@dsh-search/cli'
import { bundleRows, DEMO_NOTES } from '@dsh-search/profiles'
import { Agent, request } from 'undici'
import { tempFolder } from '../support/vault.ts'

const QUERY = { query: 'caching', limit: 10 }
const CONCURRENT_CALLS = 200
const KEY = 'benchmark-key'
process.env.ACME_SEARCH_API_KEY = KEY

const server = fork(new URL('acme-server.ts', import.meta.url))
const origin = `http://127.0.0.1:${(await once(server, 'message'))[0]}`
const dispatcher = new Agent()

async function bare() {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${KEY}` }
  const { body } = await request(`${origin}/0`, { dispatcher, method: 'POST', headers, body: JSON.stringify(QUERY) })
  assert.equal((await body.json()).results.length, QUERY.limit)
}

const delays = { instant: 0, fast: 20, slow: 50 }
using indexDir = tempFolder()
await using runtime = await startRuntime([
  ...bundleRows({
    'search-local-notes': { config: { root: DEMO_NOTES, indexDir: indexDir.path } },
    'search-tool-search': { config: { providers: ['local-notes', ...Object.keys(delays)] } },
  }),
  ...Object.entries(delays).map(([id, delay]) => ({
    id,
    name: '@dsh-search/provider-acme',
    config: { id, url: `${origin}/${delay}` },
  })),
])

async function service() {
  assert.equal((await runtime.ctx.search.search(QUERY, { provider: 'instant' })).hits.length, QUERY.limit)
}

async function tool(...sources: string[]) {
  const { value, error } = await callTool(runtime, 'knowledge_search', { ...QUERY, sources })
  assert.ifError(error ?? value.failures)
  assert.equal(new Set(value.results.map(({ source }) => source)).size, sources.length)
}

/** Each call's median in ms. The calls take turns, and who goes first rotates; a further tenth of the rounds warms up. */
async function medians(rounds: number, calls: (() => Promise<void>)[]) {
  const times = calls.map(() => [])
  for (let round = 0; round < rounds * 1.1; round++) {
    for (let turn = 0; turn < calls.length; turn++) {
      const index = (round + turn) % calls.length
      const start = performance.now()
      await calls[index]()
      times[index].push(performance.now() - start)
    }
  }
  return times.map((all) => all.slice(-rounds).sort((a, b) => a - b)[rounds >> 1])
}

function report(met: boolean, line: string) {
  console.log(`${met ? 'met   ' : 'MISSED'} ${line}`)
  if (!met) process.exitCode = 1
}

const ms = (time: number) => `${time.toFixed(2)} ms`
const connections = async () => (await fetch(`${origin}/connections`)).json()

// The same tool with its answer ready: what DSH's runtime and the text for the model cost, with no search.
const args = { ...QUERY, sources: ['instant'] }
const { value: stored } = await callTool(runtime, 'knowledge_search', args)
runtime.ctx.tools.register({
  ...runtime.ctx.tools.get('knowledge_search'),
  name: 'stored',
  execute: async () => stored,
})
const noSearch = async () => assert.ifError((await callTool(runtime, 'stored', args)).error)

const [floor, viaService, viaTool, overhead] = await medians(3000, [bare, service, () => tool('instant'), noSearch])
for (const [name, time] of Object.entries({ 'ctx.search': viaService, knowledge_search: viaTool })) {
  report(time - floor <= 1, `${name} adds ${ms(time - floor)} to a bare request's ${ms(floor)} (target: 1 ms)`)
}
console.log(`       of which the tool call alone, with a stored answer: ${ms(overhead)}`)

const [slowest, fused] = await medians(100, [() => tool('slow'), () => tool('local-notes', 'fast', 'slow')])
const ratio = fused / slowest
report(ratio <= 1.1, `fused ${ms(fused)}, slowest source ${ms(slowest)}: ${ratio.toFixed(3)} times (target: 1.1)`)

await connections()
const start = performance.now()
const outcomes = await Promise.allSettled(Array.from({ length: CONCURRENT_CALLS }, () => tool('slow')))
const elapsed = performance.now() - start
const succeeded = outcomes.filter(({ status }) => status === 'fulfilled').length
const used = await connections()
report(
  succeeded === CONCURRENT_CALLS && used <= CONCURRENT_CALLS / 2,
  `${succeeded} of ${CONCURRENT_CALLS} concurrent calls succeeded in ${ms(elapsed)} over ${used} connections`,
)

await dispatcher.close()
server.disconnect()
