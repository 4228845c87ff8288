import { json } from 'node:stream/consumers'
import { serveLoopback } from './loopback.ts'

export interface ModelRequest {
  messages: { role: string; content: string }[]
  tools?: { function: { name: string; description: string; parameters: object } }[]
}

/** A final answer, or a tool call. */
export type Reply = string | { tool: string; args: object }
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)

export const toolNames = (request: ModelRequest) => request.tools?.map((tool) => tool.function.name) ?? []
export const lastToolText = (request: ModelRequest) => request.messages.findLast(({ role }) => role === 'tool')?.content

/** A model on loopback that answers the agent's requests with `steps` in turn, and records them. */
export async function scriptedModel(steps: Step[]) {
  const requests: ModelRequest[] = []

  async function reply(request: ModelRequest): Promise<Reply> {
    if (!request.tools) return 'A title'
    const step = steps[requests.push(request) - 1]
    if (step === undefined) throw new Error('The script has no more steps.')
    return typeof step === 'function' ? step(request) : step
  }

  const { origin: url, close } = await serveLoopback(async (request, response) => {
    try {
      const choice = toChoice(await reply((await json(request)) as ModelRequest), `call_${requests.length}`)
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`)
    } catch (error) {
      // The host does not retry a 400, so a broken script fails the run at once.
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }))
    }
  })
  return {
    requests,
    /** Sends all of the host's model traffic here. */
    env: { DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: url, DEEPSEEK_SEARCH_BASE_URL: url },
    [Symbol.dispose]: close,
  }
}

function toChoice(reply: Reply, id: string) {
  if (typeof reply === 'string') return { delta: { role: 'assistant', content: reply }, finish_reason: 'stop' }
  const call = { index: 0, id, type: 'function', function: { name: reply.tool, arguments: JSON.stringify(reply.args) } }
  return { delta: { role: 'assistant', tool_calls: [call] }, finish_reason: 'tool_calls' }
}
