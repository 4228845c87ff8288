import { bundleRows } from '@dsh-search/profiles'
import type { Command } from 'commander'
import { ToolFlag } from './flags.ts'
import { startRuntime } from './runtime.ts'

interface Parameter {
  readonly type: string
  readonly description?: string
  readonly enum?: readonly string[]
  readonly default?: unknown
}

/** Fills in each `ToolFlag`'s help from its tool's schema. No provider is started. */
export async function describeFlags(program: Command): Promise<void> {
  const runtime = await startRuntime(bundleRows().filter(({ id }) => ['search', 'search-tool-notes'].includes(id)))
  const schemas = new Map(runtime.ctx.tools.schemas().map(({ name, parameters }) => [name, parameters.properties]))
  await runtime[Symbol.asyncDispose]()
  for (const flag of program.commands.flatMap(({ options }) => options)) {
    if (!(flag instanceof ToolFlag)) continue
    const parameters = schemas.get(flag.tool) as Record<string, Parameter>
    flag.description = describe(parameters[flag.attributeName()] as Parameter)
  }
}

function describe({ type, description, enum: choices, default: usual }: Parameter): string {
  return [
    choices && `One of: ${choices.join(', ')}.`,
    description,
    type === 'array' && 'Repeat the flag for each.',
    usual && `Default: ${usual}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
