import { randomUUID } from 'node:crypto'
import { Context, type Fiber } from '@deepseek-ai/cordis'
import type { ToolExecutionInput, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { mountRows, type Row } from '@dsh-search/profiles'

export interface Runtime extends AsyncDisposable {
  readonly ctx: Context
  /** The running plugins, by row id. */
  readonly fibers: ReadonlyMap<string, Fiber>
}

/**
 * DSH's tool runtime with `rows` mounted, and no agent or model. `services` are there before any row starts. Dispose
 * of it to stop the plugins.
 */
export async function startRuntime(rows: readonly Row[], services: Record<string, unknown> = {}): Promise<Runtime> {
  const ctx = new Context()
  const dispose = async (): Promise<void> => void (await ctx.fiber.dispose())
  try {
    for (const [name, service] of Object.entries(services)) ctx.provide(name, service)
    // The rows come first, so that the notes provider's worker checks the folder while the tool runtime loads.
    const fibers = await mountRows(ctx, rows)
    await ctx.plugin((await import('@deepseek-ai/dsh-system-prompt')).default)
    await ctx.plugin((await import('@deepseek-ai/dsh-tools')).default)
    for (const fiber of fibers.values()) await fiber.await()
    return { ctx, fibers, [Symbol.asyncDispose]: dispose }
  } catch (error) {
    await dispose()
    throw error
  }
}

/** Calls a tool as the model would. A failure is a result with `isError`, not a rejection. */
export function callTool(
  { ctx }: Runtime,
  name: string,
  args: unknown,
  signal: AbortSignal = new AbortController().signal,
): Promise<ToolExecutionResult> {
  return ctx.tools.execute({ callId: randomUUID() as ToolExecutionInput['callId'], name, arguments: args, signal })
}

/** What the model would read. */
export function textOf({ content }: Pick<ToolExecutionResult, 'content'>): string {
  return content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n')
}
