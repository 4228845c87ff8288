export type Role = 'definition' | 'library' | 'provider' | 'consumer' | 'composition' | 'entry' | 'tests'

export const SCOPE = '@dsh-search/'

/** Every package's role, by its name within the scope. A package that is not here fails the check. */
export const ROLES: ReadonlyMap<string, Role> = new Map([
  ['search', 'definition'],
  ['notes-index', 'library'],
  ['http', 'library'],
  ['provider-local-notes', 'provider'],
  ['provider-acme', 'provider'],
  ['tool-notes', 'consumer'],
  ['tool-search', 'consumer'],
  ['web-bridge', 'consumer'],
  ['ui-cards', 'consumer'],
  ['opensearch-sync', 'consumer'],
  ['profiles', 'composition'],
  ['cli', 'entry'],
  ['tests', 'tests'],
])

export const MAY_USE: Record<Role, readonly Role[]> = {
  definition: [],
  library: [],
  provider: ['definition', 'library'],
  consumer: ['definition'],
  composition: ['definition', 'provider', 'consumer'],
  entry: ['definition', 'composition'],
  tests: ['definition', 'library', 'provider', 'consumer', 'composition', 'entry'],
}

/** Roles that load plugins by name. In any other, a computed import could hide a breach. */
export const LOADERS: readonly Role[] = ['composition', 'entry', 'tests']

export const HOST_SCOPE = '@deepseek-ai/'

/** Packages that know nothing of DSH. */
export const HOST_FREE: readonly string[] = [`${SCOPE}notes-index`, `${SCOPE}http`]

export function roleOf(name: string): Role | undefined {
  return name.startsWith(SCOPE) ? ROLES.get(name.slice(SCOPE.length)) : undefined
}
