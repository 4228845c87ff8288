import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Context, Fiber, Plugin } from '@deepseek-ai/cordis'
import { load } from 'js-yaml'

export type { NoteListValue, NoteReadValue, NoteSearchValue } from '@dsh-search/tool-notes'
export type { KnowledgeSearchValue } from '@dsh-search/tool-search'

/** A few notes in Chinese and English to try the search on. */
export const DEMO_NOTES = fileURLToPath(new URL('../demo-notes', import.meta.url))

/** The patch that DSH loads. */
export const BUNDLE_PATCH = fileURLToPath(new URL('../cordis.patch.yml', import.meta.url))

/** One plugin of a profile, as a DSH patch writes it. */
export interface Row {
  readonly id: string
  readonly name: string
  readonly config?: Record<string, unknown>
  readonly disabled?: boolean
}

/** The rows of the patch that DSH loads. Each of `overrides`, by row id, replaces fields of that row as a patch does. */
export function bundleRows(overrides: Record<string, Partial<Row>> = {}): Row[] {
  const patch = load(readFileSync(BUNDLE_PATCH, 'utf8')) as { insert: Row[] }[]
  return patch.flatMap(({ insert }) => insert).map((row) => ({ ...row, ...overrides[row.id] }))
}

/**
 * Starts the enabled `rows` without DSH's loader, and returns their fibers by row id. Each starts before the next is
 * imported, so that a provider's work overlaps the loading of the tools.
 */
export async function mountRows(ctx: Context, rows: readonly Row[]): Promise<Map<string, Fiber>> {
  const fibers = new Map<string, Fiber>()
  for (const { id, name, config, disabled } of rows) {
    if (!disabled) fibers.set(id, await ctx.plugin(await importPlugin(name), config ?? {}))
  }
  return fibers
}

/** The plugin that a row names: one of the bundle's packages, or a URL. */
export async function importPlugin(name: string): Promise<Plugin> {
  const module: Plugin & { default?: Plugin } = await import(name)
  return module.default ?? module
}
