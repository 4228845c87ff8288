import { select, withNotices } from '../select/filters.ts'
import type { Vault } from '../sync/vault.ts'
import type { Hit, Page, Query } from '../types.ts'
import { searchExact } from './exact.ts'
import { lookUp } from './expand.ts'
import { parseQuery } from './query.ts'
import { Ranking } from './ranking.ts'

/** A shorter list is topped up with weak hits. */
const MIN_LIST_LENGTH = 10

/** The best notes first. When no note matches by words the list is `exact`'s, so a fragment or symbol is found. */
export async function searchRanked(vault: Vault, request: Query, signal: AbortSignal): Promise<Page> {
  const { limit, offset = 0 } = request
  const query = parseQuery(request.query)
  const { page, weak } = vault.store.read(() => {
    const selection = select(vault.store, request.filters)
    const ranking = new Ranking(vault, query, lookUp(vault.store, query.terms), selection)
    const page = ranking.hasMatches ? withNotices(ranking.page(offset, limit), selection.notices) : undefined
    return { page, weak: ranking.weakHits(Math.max(0, MIN_LIST_LENGTH - (page?.total ?? 0))) }
  })
  return topUp(page ?? (await searchExact(vault, { ...request, query: request.query.trim() }, signal)), weak, request)
}

function topUp(page: Page, weak: readonly Hit[], { limit, offset = 0 }: Query): Page {
  const added = weak.slice(0, Math.max(0, MIN_LIST_LENGTH - page.total))
  const onPage = added.slice(Math.max(0, offset - page.total), Math.max(0, offset + limit - page.total))
  return { ...page, hits: [...page.hits, ...onPage], total: page.total + added.length }
}
