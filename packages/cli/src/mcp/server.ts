import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@dsh-search/search'
import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from '@modelcontextprotocol/server'
import { callTool, type Runtime, textOf } from '../runtime.ts'
import { listTools, outputSchema } from './tools.ts'

const { version } = createRequire(import.meta.url)('@dsh-search/cli/package.json')

/** The SDK's low-level server, because DSH's runtime already keeps the tools and checks their arguments and values. */
export async function createServer(runtime: Runtime): Promise<Server> {
  const { ctx } = runtime
  const server = new Server(
    { name: 'dsh-search', version },
    { capabilities: { tools: { listChanged: true } }, instructions: await toolAdvice(ctx) },
  )
  server.onclose = ctx.on('tools/change', () => void server.sendToolListChanged().catch(console.error))
  server.setRequestHandler('tools/list', () => ({ tools: listTools(ctx) }))
  server.setRequestHandler('tools/call', async ({ params: { name, arguments: args = {} } }, { mcpReq }) => {
    const tool = ctx.tools.get(name)
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name}".`)
    const stopReporting = name === 'note_index' ? reportProgress(ctx, mcpReq) : undefined
    const result = await callTool(runtime, name, args, mcpReq.signal).finally(stopReporting)
    const content = [{ type: 'text' as const, text: textOf(result) }]
    if (result.isError) return { content, isError: true }
    return server.projectCallToolResult({ content, structuredContent: result.value }, outputSchema(tool))
  })
  return server
}

/** What DSH's system prompt would say about the tools. */
async function toolAdvice(ctx: Context): Promise<string> {
  const { sections } = await ctx.systemPrompt.assemble()
  return sections.flatMap(({ name, text }) => (name.startsWith('tool:') ? [text] : [])).join('\n\n')
}

/** Sends the index's progress to a client that asked for it, until the returned function is called. */
function reportProgress(ctx: Context, request: ServerContext['mcpReq']): (() => void) | undefined {
  const progressToken = request._meta?.progressToken
  if (progressToken === undefined) return
  let last = -1
  let files = 0
  return ctx.on('search/index-progress', ({ stage, done, total }) => {
    // MCP requires each figure to be above the last, so pieces are counted on from the files.
    if (!stage) files = total
    const start = stage ? files : 0
    if (start + done <= last) return
    last = start + done
    const params = { progressToken, progress: last, total: start + total }
    request.notify({ method: 'notifications/progress', params }).catch(console.error)
  })
}
