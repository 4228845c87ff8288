import { Console } from 'node:console'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Runtime } from '../runtime.ts'
import { createServer } from './server.ts'

/** Serves the runtime's tools over stdio. Resolves when stdin closes, which also stops the calls in flight. */
export async function serveMcp(runtime: Runtime): Promise<void> {
  // Whatever a plugin logs would corrupt the protocol on stdout.
  Object.assign(console, new Console(process.stderr))
  const transport = new StdioServerTransport()
  serveStdio(() => createServer(runtime), { transport, onerror: ({ message }) => console.error(`mcp: ${message}`) })
  const { promise: closed, resolve } = Promise.withResolvers<void>()
  const { onclose } = transport
  transport.onclose = () => {
    onclose?.()
    resolve()
  }
  return closed
}
