import type { Neighbour } from '../meaning/nearest.ts'
import { select } from '../select/filters.ts'
import { withNotices } from '../select/notices.ts'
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
 * and only when that is empty too is a typo assumed. The `neighbours` in meaning join the list in any case.
 */
export async function searchRanked(
  vault: Vault,
  request: Query,
  neighbours: readonly Neighbour[],
  signal: AbortSignal,
): Promise<Page> {
  const byWords = vault.store.read(() => rank(vault, request, neighbours))
  if (byWords.page) return topUp(byWords.page, byWords, request)
  const exact = await searchExact(vault, { ...request, query: request.query.trim() }, signal)
  const mayBeMistyped = exact.total === 0 && byWords.hasUnknownWord
  const guessed = mayBeMistyped ? vault.store.read(() => rank(vault, request, neighbours, true)) : undefined
  return topUp(guessed?.page ?? exact, guessed ?? byWords, request)
}

interface Outcome {
  /** Absent when no note matches by words. */
  readonly page: Page | undefined
  /** The hits by meaning, if there is no page to hold them. */
  readonly near: readonly Hit[]
  readonly weak: readonly Hit[]
  readonly hasUnknownWord: boolean
}

function rank(
  vault: Vault,
  { query: typed, filters, limit, offset = 0 }: Query,
  candidates: readonly Neighbour[],
  isLastResort = false,
): Outcome {
  const { store } = vault
  const selection = select(store, filters)
  const neighbours = candidates.filter(({ entry }) => store.catalog.byId[entry.id])
  const query = parseQuery(typed)
  const terms = lookUp(store, query.terms)
  const unknown = unknownWords(terms)
  const asTyped = new Ranking(vault, query, terms, selection, neighbours)
  const correction = asTyped.hasMatches || isLastResort ? correct(vault, typed, unknown, terms) : undefined
  const ranking = correction
    ? new Ranking(vault, correction.query, lookUp(store, correction.query.terms), selection, neighbours)
    : asTyped
  const notices = [...(correction?.notices ?? []), ...selection.notices]
  const page = ranking.hasMatches ? withNotices(ranking.page(offset, limit), notices) : undefined
  const weak = ranking.weakHits(Math.max(0, MIN_LIST_LENGTH - (page?.total ?? 0)))
  const near = page ? [] : ranking.page(0, neighbours.length).hits
  return { page, near, weak, hasUnknownWord: unknown.length > 0 }
}

function topUp(page: Page, { near, weak }: Outcome, { limit, offset = 0 }: Query): Page {
  const added = [...near, ...weak.slice(0, Math.max(0, MIN_LIST_LENGTH - page.total - near.length))]
  const onPage = added.slice(Math.max(0, offset - page.total), Math.max(0, offset + limit - page.total))
  return { ...page, hits: [...page.hits, ...onPage], total: page.total + added.length }
}
