import { beforeEach, inject } from 'vitest'

export { startOpenSearch } from './opensearch.ts'

const MISSING = 'OpenSearch and Meilisearch are not installed: run `pnpm servers`'

/**
 * The run's shared servers, `{ opensearch: { url }, meilisearch: { url, masterKey } }`, for a file named
 * `*backends.test.ts`. Give each index a name of its own. Without the servers it returns undefined and skips the
 * file's tests; under CI it throws.
 */
export function useServers() {
  const servers = inject('servers')
  if (!servers && process.env.CI === 'true') throw new Error(MISSING)
  beforeEach(({ skip }) => skip(!servers, MISSING))
  return servers
}

/** A request to set up or inspect a server. Returns the reply's JSON, and throws unless its status is a success. */
export async function admin({ url, masterKey }, method: string, path: string, body?: unknown) {
  const headers = { 'content-type': 'application/json', ...(masterKey && { authorization: `Bearer ${masterKey}` }) }
  const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) })
  if (!reply.ok) throw new Error(`${method} ${path} answered ${reply.status}: ${await reply.text()}`)
  return reply.json()
}
