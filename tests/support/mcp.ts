import { join } from 'node:path'
import { Client, type ClientOptions } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { REPOSITORY } from './install.ts'

export const CLI_BIN = join(REPOSITORY, 'packages/cli/bin.js')

/** The SDK's client, connected to the built `dsh-search mcp`. Use it with `await using`. */
export async function connectMcp(args: string[], env: NodeJS.ProcessEnv, options?: ClientOptions) {
  const client = new Client({ name: 'dsh-search-tests', version: '0' }, options)
  const server = { command: process.execPath, args: [CLI_BIN, 'mcp', ...args], env: env as Record<string, string> }
  await client.connect(new StdioClientTransport(server))
  // The client checks a value against its schema only once it has listed the tool.
  const { tools } = await client.listTools()
  return { client, tools, [Symbol.asyncDispose]: () => client.close() }
}
