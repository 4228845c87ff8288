import type { Command } from 'commander'
import { addVerb, type ConfigOptions, examples } from '../flags.ts'
import { withSession } from '../session.ts'

export function mcp(program: Command): void {
  addVerb(program, 'mcp', 'Serve the tools to an MCP client over stdio.')
    .addHelpText('after', examples('mcp --root ~/vault', 'mcp --profile web'))
    .action((options: ConfigOptions) =>
      withSession(options, 'all', async (session) => {
        const { serveMcp } = await import('../mcp/serve.ts')
        await serveMcp(session)
      }),
    )
}
