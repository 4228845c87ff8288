import { callTool, startRuntime, textOf } from '@dsh-search/cli'
import { bundleRows, mountRows } from '@dsh-search/profiles'
import { LIMIT, type Open } from './engine.ts'

export const open: Open = async (root, _, config) => {
  // The index goes to its default place in the contestant's home, where the command finds it too.
  const rows = bundleRows({ 'search-local-notes': { config: { root, ...config } } })
  const runtime = await startRuntime([])
  const start = performance.now()
  await mountRows(runtime.ctx, rows)
  const bootMs = performance.now() - start

  async function tool(name: string, args: object): Promise<unknown> {
    const result = await callTool(runtime, name, args)
    // A first index of several hundred thousand notes takes longer than one call waits.
    if (result.isError && result.error.info?.code === 'SEARCH_INDEX_BUILDING') return tool(name, args)
    if (result.isError) throw new Error(`${name} ${JSON.stringify(args)}: ${textOf(result)}`)
    return result.value
  }
  const searchIn = (mode: string) => async (query: string) => {
    const { hits } = (await tool('note_search', { query, mode, limit: LIMIT })) as { hits: { path: string }[] }
    return hits.map(({ path }) => path)
  }
  return {
    bootMs,
    tool,
    search: searchIn('ranked'),
    exact: searchIn('exact'),
    close: async () => runtime[Symbol.asyncDispose](),
  }
}
