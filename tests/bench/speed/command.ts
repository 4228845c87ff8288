// The built `dsh-search` command, on the index that our engine left in `home`.
import { execFileSync } from 'node:child_process'
import { isolatedEnv } from '../../support/host.ts'
import { CLI_BIN, connectMcp } from '../../support/mcp.ts'
import type { Running } from './contestants.ts'
import { LIMIT } from './engines/engine.ts'
import { median, sample } from './sample.ts'

/** A whole `dsh-search search` process, from its launch to its exit. One that finds nothing fails the run. */
export async function measureCommand(root: string, home: string, queries: string[]): Promise<number> {
  async function time(query: string): Promise<number> {
    const args = [CLI_BIN, 'search', '--root', root, '--limit', `${LIMIT}`, '--', query]
    const start = performance.now()
    execFileSync(process.execPath, args, { env: isolatedEnv(home), stdio: 'pipe' })
    return performance.now() - start
  }
  // Brings the command's code into the page cache.
  await time(queries[0])
  return median(await sample(queries, time))
}

/** A search's round trip from the SDK's client, less the same search inside `running`: the median over the queries. */
export async function measureMcp(running: Running, root: string, home: string, queries: string[]): Promise<number> {
  await using mcp = await connectMcp(['--root', root], isolatedEnv(home))
  async function timeAdded(query: string): Promise<number> {
    const args = { query, limit: LIMIT }
    const direct = await running.ask('tool', 'note_search', args)
    const start = performance.now()
    const { isError, content } = await mcp.client.callTool({ name: 'note_search', arguments: args })
    if (isError) throw new Error(`MCP: ${JSON.stringify(content)}`)
    return performance.now() - start - direct.ms
  }
  // The first pass leaves both processes equally warm.
  await sample(queries, timeAdded)
  return median(await sample(queries, timeAdded))
}
