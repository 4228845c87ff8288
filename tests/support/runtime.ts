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
  // No DisposableStack: Node 22 lacks it, and a polyfill would hide its use in the product.
  const folders = [tempFolder(files), tempFolder()]
  const removeFolders = () => {
    for (const folder of folders) folder[Symbol.dispose]()
  }
  const settings = { root: folders[0].path, indexDir: folders[1].path, ...config }
  const defaults = { 'search-local-notes': { config: settings }, 'search-acme': { disabled: true } }
  const runtime = await startRuntime(bundleRows({ ...defaults, ...rows })).catch((error) => {
    removeFolders()
    throw error
  })
  return {
    ...runtime,
    root: settings.root,
    indexDir: settings.indexDir,
    /** The tool's result, with the model's `text` beside it. */
    async call(name: string, args: unknown, signal?: AbortSignal) {
      const result = await callTool(runtime, name, args, signal)
      return { ...result, text: textOf(result) }
    },
    async [Symbol.asyncDispose]() {
      await runtime[Symbol.asyncDispose]()
      removeFolders()
    },
  }
}
