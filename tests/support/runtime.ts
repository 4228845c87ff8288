import { callTool, startRuntime, textOf } from '@dsh-search/cli'
import { bundleRows, type Row } from '@dsh-search/profiles'
import { type Files, tempFolder } from './vault.ts'

interface Options {
  /** Config for the notes provider. A `root` here replaces the temporary vault. */
  config?: Record<string, unknown>
  /** Changes to the bundle's rows, by id. `search-acme` is off unless it is here, since the developer may have a URL set. */
  rows?: Record<string, Partial<Row>>
}

/** DSH's bare tool runtime with the bundle, on a temporary vault of `files`. Use it with `await using`. */
export async function openNotes(files: Files = {}, { config, rows }: Options = {}) {
  await using stack = new AsyncDisposableStack()
  const settings = { root: stack.use(tempFolder(files)).path, indexDir: stack.use(tempFolder()).path, ...config }
  const defaults = { 'search-local-notes': { config: settings }, 'search-acme': { disabled: true } }
  const runtime = stack.use(await startRuntime(bundleRows({ ...defaults, ...rows })))
  const owned = stack.move()
  return {
    ...runtime,
    root: settings.root,
    indexDir: settings.indexDir,
    /** The tool's result, with the model's `text` beside it. */
    async call(name: string, args: unknown, signal?: AbortSignal) {
      const result = await callTool(runtime, name, args, signal)
      return { ...result, text: textOf(result) }
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  }
}
