import { bundleRows } from '@dsh-search/profiles'
import { callTool, startRuntime, textOf } from './runtime.ts'

/** The options that every verb takes. */
export interface CommonOptions {
  readonly root?: string
  readonly json?: boolean
}

/** Runs one tool of the bundle and prints its text, or its value as JSON. Rejects with the tool's error message. */
export async function runTool(name: string, args: object, { root, json }: CommonOptions): Promise<void> {
  await using runtime = await startRuntime(bundleRows(root ? { 'search-local-notes': { config: { root } } } : {}))
  const result = await callTool(runtime, name, args)
  if (result.isError) throw new Error(result.error.message)
  console.log(json ? JSON.stringify(result.value, null, 2) : textOf(result))
}
