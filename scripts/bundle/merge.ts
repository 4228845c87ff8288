import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Manifest, Packed, Target } from './pack.ts'

/**
 * Writes to `folder` the package `name` with the other `packages` inside it, each with its files as published.
 *
 * DSH resolves a row from the profile, where only the outer package is visible. So `@scope/x` becomes the subpath
 * `<name>/x` wherever it is quoted: in imports, in patches, and as a client plugin's id, which must equal its row's name.
 */
export function mergePackages(name: string, packages: readonly Packed[], folder: string): Manifest {
  const outer = packages.find(({ manifest }) => manifest.name === name)
  if (!outer) throw new Error(`${name} was not packed.`)
  const inner = packages.filter((packed) => packed !== outer)
  const subpaths = new Map(inner.map(({ manifest }) => [manifest.name, `${name}/${posix.basename(manifest.name)}`]))

  cpSync(outer.folder, folder, { recursive: true })
  const exports = { ...outer.manifest.exports }
  for (const { folder: source, manifest } of inner) {
    const short = posix.basename(manifest.name)
    cpSync(source, join(folder, 'packages', short), { recursive: true })
    for (const [subpath, target] of Object.entries(manifest.exports)) {
      exports[`./${posix.join(short, subpath)}`] = moved(target, `packages/${short}`)
    }
  }

  for (const file of globSync(['**/dist/**/*.{js,cjs,mjs,ts}', '**/*.yml'], { cwd: folder })) {
    const text = readFileSync(join(folder, file), 'utf8')
    const renamed = text.replace(/(?<=["'`])@[\w-]+\/[\w-]+(?=["'`/])/g, (quoted) => subpaths.get(quoted) ?? quoted)
    writeFileSync(join(folder, file), renamed)
  }

  const manifest: Manifest = {
    ...outer.manifest,
    exports,
    dependencies: outsideRanges(packages, 'dependencies'),
    peerDependencies: outsideRanges(packages, 'peerDependencies'),
    // pnpm installs a git URL as it stands only if there is nothing to build.
    scripts: undefined,
    devDependencies: undefined,
    files: undefined,
  }
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
  return manifest
}

function moved(target: Target, folder: string): Target {
  if (typeof target === 'string') return `./${posix.join(folder, target)}`
  return Object.fromEntries(Object.entries(target).map(([condition, inner]) => [condition, moved(inner, folder)]))
}

/** What `packages` need from outside themselves. Throws if two of them want different ranges of one package. */
function outsideRanges(
  packages: readonly Packed[],
  field: 'dependencies' | 'peerDependencies',
): Record<string, string> {
  const ranges: Record<string, string> = {}
  for (const [name, range] of packages.flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))) {
    if (packages.some(({ manifest }) => manifest.name === name)) continue
    ranges[name] ??= range
    if (ranges[name] !== range) throw new Error(`${name} is wanted as ${ranges[name]} and as ${range}. Use one range.`)
  }
  return ranges
}
