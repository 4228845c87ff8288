import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import type { Tool, ToolAnnotations } from '@modelcontextprotocol/server'

const READS_NOTES = { readOnlyHint: true, openWorldHint: false }

/** DSH's tools declare none of this. A tool that is not here gets MCP's defaults, which assume the worst. */
const ANNOTATIONS: Record<string, ToolAnnotations> = {
  note_search: READS_NOTES,
  note_list: READS_NOTES,
  note_read: READS_NOTES,
  note_index: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  knowledge_search: { readOnlyHint: true, openWorldHint: true },
}

/** The registered tools, as MCP describes them. */
export function listTools(ctx: Context): Tool[] {
  return ctx.tools.schemas().map(({ name, description, parameters }) => {
    const input = parameters as Tool['inputSchema']
    // A job is read and stopped with tools that only DSH has.
    const { run_in_background: _, ...properties } = input.properties ?? {}
    const tool = ctx.tools.get(name)
    return {
      name,
      description,
      inputSchema: { ...input, properties },
      outputSchema: tool && outputSchema(tool),
      annotations: ANNOTATIONS[name],
    }
  })
}

/** A choice between objects must say at its root that it is an object, or the SDK wraps the value for older clients. */
export function outputSchema({ output: { schema } }: ToolDefinition): Record<string, unknown> {
  return { ...schema, ...(schema.oneOf?.every(({ type }) => type === 'object') && { type: 'object' }) }
}
