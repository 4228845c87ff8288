// A plugin that stands in for the tools of another version: each logs the `meta` that it is given.
import { defineTool } from '@deepseek-ai/dsh-tools'

export const name = 'replay-tools'
export const inject = ['tools']

export function apply(ctx, { tools }) {
  for (const name of tools) {
    ctx.tools.register(
      defineTool({
        name,
        description: 'Logs meta.',
        parameters: { json: { type: 'string', required: true } },
        output: {
          schema: { type: 'string' },
          render: (_args, text) => [{ type: 'text', text }],
          presentationMeta: ({ json }) => JSON.parse(json),
        },
        execute: async () => 'The <b>text</b> of the result.',
      }),
    )
  }
}
