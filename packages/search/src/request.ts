import { SearchError } from './errors.ts'
import type { SearchFeature, SearchProvider, SearchRequest } from './types.ts'

/** Room for a pasted paragraph or stack trace. */
export const MAX_QUERY_LENGTH = 4000
/** More hits than fit in a model's tool result. */
export const MAX_LIMIT = 100

function invalid(message: string): SearchError {
  return new SearchError(message, 'SEARCH_INVALID_REQUEST')
}

/** Throws `SEARCH_INVALID_REQUEST` for a request that no provider could answer. */
export function checkRequest({ query, limit, offset = 0 }: SearchRequest): void {
  if (query.trim() === '') throw invalid('query is empty. Give the words to search for.')
  if (query.length > MAX_QUERY_LENGTH) {
    throw invalid(`query has ${query.length} characters; the limit is ${MAX_QUERY_LENGTH}. Keep only its key words.`)
  }
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
    throw invalid(`limit is ${limit}. Use a whole number from 1 to ${MAX_LIMIT}.`)
  }
  if (!Number.isInteger(offset) || offset < 0) throw invalid(`offset is ${offset}. Use a whole number from 0.`)
}

/** Throws `SEARCH_UNSUPPORTED` if `provider` would ignore a part of `request`. */
export function checkFeatures(request: SearchRequest, provider: SearchProvider): void {
  const used: [SearchFeature, boolean][] = [
    ['exact', request.mode === 'exact'],
    ['offset', Boolean(request.offset)],
  ]
  for (const [feature, isUsed] of used) {
    if (isUsed && !provider.features?.includes(feature)) {
      throw new SearchError(
        `Search provider "${provider.id}" does not support ${feature}. Search again without it.`,
        'SEARCH_UNSUPPORTED',
      )
    }
  }
}
