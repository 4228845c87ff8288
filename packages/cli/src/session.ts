import type { ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { ConfigOptions } from './flags.ts'
import { withProgress } from './output/progress.ts'
import type { Runtime } from './runtime.ts'

/** A call that takes longer than this is probably waiting for the index. */
const PATIENCE_MS = 700

/** A tool's value, and the text that the model would read. */
export interface Answer<Value> {
  readonly value: Value
  readonly text: string
}

export interface Session extends Runtime {
  /** Rejects with the tool's message. Unlike the model, it waits for as long as indexing takes. */
  call<Value>(tool: string, args: object): Promise<Answer<Value>>
}

/** Runs `work` in a runtime, and stops that. Nothing of it is imported before this, so that a usage error is instant. */
export async function withSession<Result>(
  options: ConfigOptions,
  scope: 'notes' | 'all',
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { NOTE_ROWS, openRuntime } = await import('./config/open.ts')
  const { callTool, textOf } = await import('./runtime.ts')
  const runtime = await openRuntime(options, scope === 'notes' ? NOTE_ROWS : undefined)

  async function callPatiently(tool: string, args: object): Promise<ToolExecutionResult> {
    // Only note_index reports progress.
    const index = (): Promise<unknown> => callTool(runtime, 'note_index', {})
    const timer = process.stderr.isTTY && tool !== 'note_index' ? setTimeout(index, PATIENCE_MS) : undefined
    const result = await callTool(runtime, tool, args)
    clearTimeout(timer)
    if (result.error?.info?.code !== 'SEARCH_INDEX_BUILDING') return result
    await index()
    return callTool(runtime, tool, args)
  }

  const session: Session = {
    ...runtime,
    async call<Value>(tool: string, args: object) {
      const result = await withProgress(runtime.ctx, () => callPatiently(tool, args))
      if (result.isError) throw new Error(forPeople(result.error.message, result.error.info?.code))
      return { value: result.value as Value, text: textOf(result) }
    },
  }
  return work(session).finally(runtime[Symbol.asyncDispose])
}

/** A tool's message speaks to the model, about the user. */
export function forPeople(message: string, code?: string): string {
  const direct = message.replace(/Ask the user to (.)/g, (_, first: string) => first.toUpperCase())
  return code === 'SEARCH_ROOT_UNAVAILABLE'
    ? `${direct.replace('their folder', 'your folder')} Or give --root.`
    : direct
}
