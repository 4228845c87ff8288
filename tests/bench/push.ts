// `bench:push [notes folder] [--data <folder>] [--failover]`: see "OpenSearch" in docs/benchmarks.md.
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { startOpenSearch } from '../support/servers/opensearch.ts'
import { tryFailover } from './push/failover.ts'
import { measureRelevance } from './push/relevance.ts'
import { measureSpeed } from './push/speed.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { data: { type: 'string' }, failover: { type: 'boolean' } },
})
const given = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path)
const [root] = positionals
if (!root && !values.data && !values.failover) throw new Error('Give a folder of notes, --data <folder> or --failover.')

const targetsMet: boolean[] = []
if (root || values.data) {
  await using server = await startOpenSearch()
  if (values.data) targetsMet.push(await measureRelevance(server.url, given(values.data)))
  if (root) targetsMet.push(await measureSpeed(server.url, given(root)))
}
if (values.failover) targetsMet.push(await tryFailover())
if (targetsMet.includes(false)) {
  console.log('A target was missed.')
  process.exitCode = 1
}
