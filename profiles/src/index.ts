import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Context, Fiber, Plugin } from '@deepseek-ai/cordis'
import { load } from 'js-yaml'

/** A few notes in Chinese and English to try the search on. */
export const DEMO_NOTES = fileURLToPath(new URL('../demo-notes', import.meta.url))

/** One plugin of a profile, as a DSH patch writes it. */
export interface Row {
  readonly id: string
  readonly name: string
  readonly config?: Record<string, unknown>
  readonly disabled?: boolean
}

/** The rows of the patch that DSH loads. Each of `overrides`, by row id, replaces fields of that row as a patch does. */
export function bundleRows(overrides: Record<string, Partial<Row>> = {}): Row[] {
  const patch = load(readFileSync(new URL('../cordis.patch.yml', import.meta.url), 'utf8')) as { insert: Row[] }[]
  return patch.flatMap(({ insert }) => insert).map((row) => ({ ...row, ...overrides[row.id] }))
}

/** Starts the enabled `rows` in order without DSH's loader, and returns their fibers by row id. */
export async function mountRows(ctx: Context, rows: readonly Row[]): Promise<Map<string, Fiber>> {
  const enabled = rows.filter(({ disabled }) => !disabled)
  const loaded = await Promise.all(enabled.map(async (row) => ({ row, plugin: await importPlugin(row.name) })))
  const fibers = new Map<string, Fiber>()
  for (const { row, plugin } of loaded) fibers.set(row.id, await ctx.plugin(plugin, row.config ?? {}))
  return fibers
}

async function importPlugin(name: string): Promise<Plugin> {
  const module: Plugin & { default?: Plugin } = await import(name)
  return module.default ?? module
}
