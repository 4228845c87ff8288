import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { EntryOptions } from '@deepseek-ai/cordis-plugin-loader'
import {
  composeEntries,
  loadOverlayPatches,
  PROFILE_PATCH_FILENAME,
  readProfileManifest,
  resolveBundleDir,
  resolveProfileDir,
} from '@deepseek-ai/dsh-app-boot'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { BUNDLE_PATCH } from '@dsh-search/profiles'
import type { ConfigOptions } from '../flags.ts'
import { printRemarks } from '../output/print.ts'

export const HOST_SCOPE = '@deepseek-ai/'

/** The rows of DSH's base bundle that providers consult. The rest of it serves the agent. */
export const HOST_ROWS = [
  { id: 'settings', name: '@deepseek-ai/dsh-settings-file' },
  { id: 'credentials', name: '@deepseek-ai/dsh-credentials-local' },
]

/** Stacks the patches in DSH's order. `base` is the URL that the rows' names resolve from. */
export function composeLayers({ profile, patch = [] }: ConfigOptions): { entries: EntryOptions[]; base: string } {
  const manifest = profile === undefined ? undefined : join(resolveProfileDir(profile), 'package.json')
  const overlays = patch.map((file) => resolve(file))
  const files = [
    ...(profile === undefined ? [BUNDLE_PATCH] : profilePatches(profile)),
    ...[dshHomePath(PROFILE_PATCH_FILENAME)].filter((file) => existsSync(file)),
    ...overlays,
  ]
  const layers = files.map((file) => ({ file, patches: load(file) }))
  const entries = composeEntries([[{ insert: HOST_ROWS }], ...layers.map(({ patches }) => patches)])
  const ids = idsOf(entries)
  if (profile !== undefined && !ids.includes('search')) throw notInstalled(profile)
  for (const { file, patches } of layers) {
    for (const { id, insert } of patches) {
      if (id === undefined ? insert : ids.includes(id)) continue
      const problem = `${file} ${id === undefined ? 'has an entry with no id' : `names the row "${id}"`}`
      const choices = `The search rows are: ${ids.filter((each) => each.startsWith('search')).join(', ')}.`
      // Any other id may be one of DSH's own.
      if (id === undefined || String(id).startsWith('search')) throw new Error(`${problem}. ${choices}`)
      if (overlays.includes(file)) printRemarks([`${problem}, which this command does not use.`])
    }
  }
  return { entries, base: pathToFileURL(manifest ?? overlays[0] ?? BUNDLE_PATCH).href }
}

/** DSH's `loadProfile` needs DSH's installation, and creates a missing profile. This only reads. */
function profilePatches(profile: string): string[] {
  const folder = resolveProfileDir(profile)
  const anchor = join(folder, 'package.json')
  if (!existsSync(anchor)) throw notInstalled(profile)
  const { bundles = [] } = readProfileManifest('dsh', folder).dsh?.profile ?? {}
  return [
    ...bundles
      .filter((name) => !name.startsWith(HOST_SCOPE))
      .map((name) => resolveBundleDir('dsh', name, anchor, folder))
      .flatMap((bundle) => {
        const patch = readProfileManifest('dsh', bundle).dsh?.bundle?.patch
        return patch ? [join(bundle, patch)] : []
      }),
    ...[join(folder, PROFILE_PATCH_FILENAME)].filter((file) => existsSync(file)),
  ]
}

function notInstalled(profile: string): Error {
  return new Error(
    `No DSH profile "${profile}" with dsh-search is at ${resolveProfileDir(profile)}. Check the name, or add the bundle as docs/install.md says: dsh plugin --profile ${profile} add <bundle>`,
  )
}

function load(file: string): ReturnType<typeof loadOverlayPatches> {
  try {
    return loadOverlayPatches('dsh', file)
  } catch (error) {
    // After its first line, a YAML error quotes the file, which may hold a secret.
    throw new Error((error as Error).message.replace(/^dsh: |\n.*/gs, ''))
  }
}

function idsOf(entries: readonly EntryOptions[]): string[] {
  return entries.flatMap(({ id, group, config }) => [...(id ? [id] : []), ...(group ? idsOf(config ?? []) : [])])
}
