import { SearchError } from '@dsh-search/search'
import type { Server } from './server.ts'
import type { Sync, Vault } from './vault.ts'

const PAGE_SIZE = 5000
const FIELDS = ['path', 'version', 'link', 'origin'] as const

export type Stored = Omit<Sync, 'vault'>

/** What the index holds of `vault`, by key. Throws unless that is all of it. */
export async function readStored({ client }: Server, index: string, vault: Vault): Promise<Map<string, Stored>> {
  // A push that was killed has left writes that no search sees yet.
  await client.indices.refresh({ index })
  const body = {
    query: { term: { 'sync.vault': vault.stamp.vault } },
    size: PAGE_SIZE,
    sort: ['_doc'],
    stored_fields: '_none_',
    docvalue_fields: FIELDS.map((field) => `sync.${field}`),
  }
  const stored = new Map<string, Stored>()
  let total = 0
  for await (const page of client.helpers.scrollSearch({ index, body, allow_partial_search_results: false })) {
    const { hits } = page.body as unknown as {
      hits: { total: { value: number }; hits: { fields: Record<string, [string]> }[] }
    }
    total ||= hits.total.value
    for (const { fields } of hits.hits) {
      const document = Object.fromEntries(FIELDS.map((field) => [field, fields[`sync.${field}`]?.[0]])) as Stored
      stored.set(document.path, document)
    }
  }
  if (stored.size === total) return stored
  const message = `The index "${index}" listed ${stored.size} of the vault's ${total} documents. Check the cluster's health, and push again.`
  throw new SearchError(message, 'SEARCH_BAD_RESPONSE')
}
