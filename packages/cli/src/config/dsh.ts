import { isAbsolute } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Plugin } from '@deepseek-ai/cordis'
import { type EntryOptions, interpolate } from '@deepseek-ai/cordis-plugin-loader'
import { loadLayeredEnv } from '@deepseek-ai/dsh-app-boot'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { bundleRows, importPlugin, type Row } from '@dsh-search/profiles'
import { resolve } from 'import-meta-resolve'
import type { ConfigOptions } from '../flags.ts'
import { checkRow } from './check.ts'
import { composeLayers, HOST_ROWS, HOST_SCOPE } from './layers.ts'

/** The rows of DSH's configuration that searching needs, and the services that DSH's launcher would give them. */
export async function readDshConfig(
  options: ConfigOptions,
): Promise<{ rows: Row[]; services: Record<string, unknown> }> {
  const launchEnvironment = loadEnvironment()
  const { entries, base } = composeLayers(options)
  const rows: Row[] = []
  for (const entry of enabled(entries)) {
    const { id = entry.name, name } = entry
    const isHost = HOST_ROWS.some((row) => row.name === name)
    if (!isHost && (name?.startsWith(HOST_SCOPE) || name?.startsWith('cordis:'))) continue
    try {
      if (!name) throw new Error("it has no name. Give the plugin's package as its name.")
      const location = isHost ? import.meta.resolve(name) : locate(name, base)
      const plugin = await importPlugin(location)
      if (!isHost && id !== 'search' && !usesSearch(plugin)) continue
      const config = evaluate(entry.config) ?? {}
      checkRow({ ...entry, config }, plugin)
      rows.push({ id, name: location, config })
    } catch (error) {
      throw new Error(`Row "${id}": ${(error as Error).message}`)
    }
  }
  return { rows, services: { launchEnvironment } }
}

/**
 * DSH's environment. The working directory's `.env` may hold a credential, but it is kept out of `process.env`, where
 * a patch's `!!js` could take a folder or URL from it.
 */
function loadEnvironment(): ReturnType<typeof loadLayeredEnv> {
  const environment = loadLayeredEnv('dsh-search')
  for (const name of Object.keys(process.env)) {
    const trusted = environment.getFrom(name, ['process', 'user-env'])
    if (trusted) process.env[name] = trusted.value
    else delete process.env[name]
  }
  return environment
}

/** The bundle's plugins run from the command's own copies, also where the one-package bundle names them by subpath. */
function locate(name: string, base: string): string {
  const own = name.replace('@dsh-search/profiles/', '@dsh-search/')
  if (bundleRows().some((row) => row.name === own)) return own
  return resolve(isAbsolute(name) ? pathToFileURL(name).href : name, base)
}

function evaluate<Value>(value: Value): Value {
  return interpolate({ dshHomePath }, value)
}

function enabled(entries: readonly EntryOptions[]): EntryOptions[] {
  return entries
    .filter(({ disabled }) => !evaluate(disabled))
    .flatMap((entry) => (entry.group ? enabled(entry.config ?? []) : [entry]))
}

function usesSearch({ inject = [] }: Plugin): boolean {
  return (Array.isArray(inject) ? inject : Object.keys(inject)).includes('search')
}
