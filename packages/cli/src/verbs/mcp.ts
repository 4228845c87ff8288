import type { Command } from 'commander'
import { addVerb, type ConfigOptions, examples } from '../flags.ts'
import { openSession } from '../session.ts'

export function mcp(program: Command): void {
  addVerb(program, 'mcp', 'Serve the tools to an MCP client over stdio.')
    .addHelpText('after', examples('mcp --root ~/vault', 'mcp --profile web'))
    .action(async (options: ConfigOptions) => {
      await using session = await openSession(options, 'all')
      const { serveMcp } = await import('../mcp/serve.ts')
      await serveMcp(session)
    })
}
