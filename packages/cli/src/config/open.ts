import { bundleRows, type Row } from '@dsh-search/profiles'
import type { ConfigOptions } from '../flags.ts'
import { type Runtime, startRuntime } from '../runtime.ts'

const NOTES_ROW = 'search-local-notes'

/** The bundle's rows that the note tools need. */
export const NOTE_ROWS = ['search', NOTES_ROW, 'search-tool-notes']

/** Starts what `options` configure. Of the plain bundle, it loads only the rows in `needed`, if that is given. */
export async function openRuntime(options: ConfigOptions, needed?: readonly string[]): Promise<Runtime> {
  if (options.profile === undefined && !options.patch) {
    const rows = bundleRows().filter(({ id }) => needed?.includes(id) ?? true)
    return startRuntime(withRoot(rows, options))
  }
  const { readDshConfig } = await import('./dsh.ts')
  const { rows, services } = await readDshConfig(options)
  return startRuntime(withRoot(rows, options), services)
}

/** DSH's saved settings would outrank the row's config, so `--root` sets them aside. */
function withRoot(rows: Row[], { root }: ConfigOptions): Row[] {
  if (!root) return rows
  if (!rows.some(({ id }) => id === NOTES_ROW)) {
    throw new Error(`--root sets the folder of the row "${NOTES_ROW}", which is off. Turn it on, or leave --root out.`)
  }
  return rows
    .filter(({ id }) => id !== 'settings')
    .map((row) => (row.id === NOTES_ROW ? { ...row, config: { ...row.config, root } } : row))
}
