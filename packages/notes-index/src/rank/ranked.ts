import { select, withNotices } from '../select/filters.ts'
import type { Vault } from '../sync/vault.ts'
import type { Hit, Page, Query } from '../types.ts'
import { searchExact } from './exact.ts'
import { lookUp } from './expand.ts'
import { parseQuery } from './query.ts'
import { Ranking } from './ranking.ts'
import { correct, unknownWords } from './typo.ts'

/** A shorter list is topped up with weak hits. */
const MIN_LIST_LENGTH = 10

/**
 * The best notes first. When no note matches by words the list is `exact`'s, so that a fragment or symbol is found,
 * and only when that is empty too is a typo assumed.
 */
export async function searchRanked(vault: Vault, request: Query, signal: AbortSignal): Promise<Page> {
  const byWords = vault.store.read(() => rank(vault, request))
  if (byWords.page) return topUp(byWords.page, byWords.weak, request)
  const exact = await searchExact(vault, { ...request, query: request.query.trim() }, signal)
  const guessed =
    exact.total === 0 && byWords.hasUnknownWord ? vault.store.read(() => rank(vault, request, true)) : undefined
  return topUp(guessed?.page ?? exact, (guessed ?? byWords).weak, request)
}

interface Outcome {
  /** Absent when no note matches by words. */
  readonly page: Page | undefined
  readonly weak: readonly Hit[]
  readonly hasUnknownWord: boolean
}

function rank(vault: Vault, { query: typed, filters, limit, offset = 0 }: Query, isLastResort = false): Outcome {
  const { store } = vault
  const selection = select(store, filters)
  const query = parseQuery(typed)
  const terms = lookUp(store, query.terms)
  const unknown = unknownWords(terms)
  const asTyped = new Ranking(vault, query, terms, selection)
  const correction = asTyped.hasMatches || isLastResort ? correct(vault, typed, unknown, terms) : undefined
  const ranking = correction
    ? new Ranking(vault, correction.query, lookUp(store, correction.query.terms), selection)
    : asTyped
  const notices = [...(correction?.notices ?? []), ...selection.notices]
  const page = ranking.hasMatches ? withNotices(ranking.page(offset, limit), notices) : undefined
  const weak = ranking.weakHits(Math.max(0, MIN_LIST_LENGTH - (page?.total ?? 0)))
  return { page, weak, hasUnknownWord: unknown.length > 0 }
}

function topUp(page: Page, weak: readonly Hit[], { limit, offset = 0 }: Query): Page {
  const added = weak.slice(0, Math.max(0, MIN_LIST_LENGTH - page.total))
  const onPage = added.slice(Math.max(0, offset - page.total), Math.max(0, offset + limit - page.total))
  return { ...page, hits: [...page.hits, ...onPage], total: page.total + added.length }
}
