import { execFileSync, execSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'

export type Target = string | { [condition: string]: Target }

export interface Manifest {
  name: string
  version: string
  exports: Record<string, Target>
  dependencies?: Record<string, string>
  peerDependencies?: Record<string, string>
  [field: string]: unknown
}

/** A package as it would be published, and the same unpacked in `folder`. */
export interface Packed {
  readonly tarball: string
  readonly folder: string
  readonly manifest: Manifest
}

/** Packs the built packages that the pnpm selector `filter` names into the empty folder `destination`. */
export function packWorkspace(filter: string, destination: string): Packed[] {
  // On Windows pnpm starts only through a shell, so the values travel in variables.
  const variable = (name: string): string => (process.platform === 'win32' ? `"%${name}%"` : `"$${name}"`)
  execSync(`pnpm --filter-prod ${variable('FILTER')} pack --pack-destination ${variable('DESTINATION')}`, {
    cwd: join(import.meta.dirname, '../..'),
    env: { ...process.env, FILTER: filter, DESTINATION: destination },
    encoding: 'utf8',
  })
  return readdirSync(destination).map((file) => {
    const folder = join(destination, basename(file, '.tgz'))
    mkdirSync(folder)
    execFileSync('tar', ['-xzf', `../${file}`, '--strip-components=1'], { cwd: folder })
    const manifest: Manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    return { tarball: join(destination, file), folder, manifest }
  })
}
