import { readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { execaNode } from 'execa'

export const REPOSITORY = join(import.meta.dirname, '../..')

/** The folder of a package that the tests depend on. */
function packageDir(name: string): string {
  return realpathSync(join(import.meta.dirname, '../node_modules', name))
}

export const DSH_BIN = join(packageDir('@deepseek-ai/dsh'), 'lib/bin.js')

/**
 * Installs the built bundle into a profile of the DSH home `home`, with `dsh plugin add`. pnpm links a folder without
 * hoisting its dependencies, and DSH resolves rows from the profile, so the bundle's plugins are linked beside it.
 */
export async function installBundle(home: string, profile: 'headless' | 'web' = 'headless'): Promise<void> {
  const bundle = packageDir('@dsh-search/profiles')
  const { dependencies } = JSON.parse(readFileSync(join(bundle, 'package.json'), 'utf8'))
  const plugins = Object.keys(dependencies).filter((name) => name.startsWith('@dsh-search/'))
  const links = [bundle, ...plugins.map(packageDir)].map((folder) => `link:${folder}`)
  await execaNode(DSH_BIN, ['plugin', '--profile', profile, 'add', '--offline', ...links], {
    cwd: home,
    preferLocal: true,
    localDir: REPOSITORY,
    env: { DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', HOME: home, ...xdgFolders(home) },
  })
}

/** Keeps a child's caches and state below `home`. */
export function xdgFolders(home: string): Record<string, string> {
  return Object.fromEntries(
    ['CACHE', 'CONFIG', 'DATA', 'STATE'].map((kind) => [`XDG_${kind}_HOME`, join(home, kind.toLowerCase())]),
  )
}
