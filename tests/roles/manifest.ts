const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies']

function leaves(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return Object.values(value ?? {}).flatMap(leaves)
}

/** What a version range installs under another name: the package of `npm:name@1`, or the path of `link:../x`. */
function aliased(range: string): string[] {
  const target = /^(?:npm|workspace|link|file):(@?[^@]+)/.exec(range)?.[1]
  if (target) return [target]
  return range.startsWith('.') ? [range] : []
}

/** The packages and paths that a package.json names: dependencies of every kind, aliases and `imports` targets. */
export function dependenciesOf(manifest: Record<string, unknown>): string[] {
  return [
    ...DEPENDENCY_FIELDS.flatMap((field) => [
      ...Object.keys(manifest[field] ?? {}),
      ...leaves(manifest[field]).flatMap(aliased),
    ]),
    ...leaves([manifest.bundleDependencies, manifest.bundledDependencies, manifest.imports]),
  ]
}
