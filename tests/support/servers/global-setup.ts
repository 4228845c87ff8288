import { isInstalled } from './installation.ts'
import { startMeilisearch } from './meilisearch.ts'
import { startOpenSearch } from './opensearch.ts'

/** Starts one of each server for the whole run. Vitest calls it only if a file of the `servers` project runs. */
export default async function setup(project) {
  if (!isInstalled()) return
  await using stack = new AsyncDisposableStack()
  const { url, masterKey } = stack.use(await startMeilisearch())
  const opensearch = { url: stack.use(await startOpenSearch()).url }
  project.provide('servers', { opensearch, meilisearch: { url, masterKey } })
  const owned = stack.move()
  return () => owned.disposeAsync()
}
