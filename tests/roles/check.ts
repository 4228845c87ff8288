import { readFileSync } from 'node:fs'
import { dirname, isAbsolute, join, posix, resolve, sep } from 'node:path'
import { getPackagesSync, type Package } from '@manypkg/get-packages'
import { globSync } from 'tinyglobby'
import { importsOf } from './imports.ts'
import { dependenciesOf } from './manifest.ts'
import { HOST_FREE, HOST_SCOPE, LOADERS, MAY_USE, type Role, roleOf, SCOPE } from './roles.ts'

/** Each file of a package, with the specifiers in it. */
function references({ dir, packageJson }: Package): [string, (string | undefined)[]][] {
  const sources = globSync('**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}', {
    cwd: dir,
    dot: true,
    ignore: ['**/node_modules/**', 'dist/**'],
  })
  return [
    ['package.json', dependenciesOf({ ...packageJson })],
    ...sources.map((file): [string, (string | undefined)[]] => {
      const path = join(dir, file)
      return [file, importsOf(path, readFileSync(path, 'utf8'))]
    }),
  ]
}

/** The name of the package that `specifier` leads to from `file`; empty if it leads to none. */
function targetOf(specifier: string, file: string, packages: Package[]): string {
  const installed = specifier.split('node_modules/').at(-1) ?? specifier
  if (!installed.startsWith('.') && !isAbsolute(installed)) {
    return installed.split('/', installed.startsWith('@') ? 2 : 1).join('/')
  }
  const path = resolve(dirname(file), specifier) + sep
  return packages.find(({ dir }) => path.startsWith(dir + sep))?.packageJson.name ?? ''
}

function mayUse(name: string, role: Role, target: string): boolean {
  if (target.startsWith(HOST_SCOPE)) return !HOST_FREE.includes(name)
  if (target === name || !target.startsWith(SCOPE)) return true
  return MAY_USE[role].some((allowed) => allowed === roleOf(target))
}

/** The composition's optional peers. The entry installs them for it, and still may not import them. */
function optionalPeers(packages: Package[]): string[] {
  return packages
    .filter(({ packageJson }) => roleOf(packageJson.name) === 'composition')
    .flatMap(({ packageJson }) => Object.keys(Object(packageJson).peerDependenciesMeta ?? {}))
}

/** One line for each breach of the roles in the pnpm workspace at `root`. */
export function findBreaches(root: string): string[] {
  const { packages } = getPackagesSync(root)
  const breaches = packages.flatMap((workspacePackage) => {
    const { dir, relativeDir, packageJson } = workspacePackage
    const folder = relativeDir.replaceAll(sep, '/')
    const role = roleOf(packageJson.name)
    if (!role) return [`${folder}: ${packageJson.name} has no role. Give it one in tests/roles/roles.ts.`]
    return references(workspacePackage).flatMap(([file, specifiers]) =>
      specifiers.flatMap((specifier) => {
        const prefix = `${posix.join(folder, file)}: this ${role} may not use`
        if (specifier === undefined) return LOADERS.includes(role) ? [] : [`${prefix} a computed import`]
        const target = targetOf(specifier, join(dir, file), packages)
        if (role === 'entry' && file === 'package.json' && optionalPeers(packages).includes(specifier)) return []
        return mayUse(packageJson.name, role, target) ? [] : [`${prefix} ${target}`]
      }),
    )
  })
  return [...new Set(breaches)].sort()
}
