import { invalid, SearchError } from './errors.ts'
import { withCheckedFilters } from './filters.ts'
import { oneLine } from './presentation.ts'
import type { ListRequest, ReadRequest, SearchFeature, SearchProvider, SearchRequest } from './types.ts'

/** Room for a pasted paragraph or stack trace. */
export const MAX_QUERY_LENGTH = 4000
/** More hits than fit in a model's tool result. */
export const MAX_LIMIT = 100
/** Linux's longest path. */
const MAX_NOTE_LENGTH = 4096

/** Throws `SEARCH_INVALID_REQUEST` for an argument that a tool does not declare. DSH would let it pass unheeded. */
export function checkArguments(args: object, parameters: object): void {
  const unknown = Object.keys(args).filter((name) => !Object.hasOwn(parameters, name))
  if (unknown.length === 0) return
  const known = Object.keys(parameters).join(', ')
  throw invalid(`There is no argument "${oneLine(unknown.join('" or "'), 200)}". The arguments are: ${known}.`)
}

/** The request to send to a provider. Throws `SEARCH_INVALID_REQUEST` for one that no provider could answer. */
export function checkedSearch(request: SearchRequest): SearchRequest {
  const { query } = request
  if (query.trim() === '') throw invalid('query is empty. Give the words to search for.')
  if (query.length > MAX_QUERY_LENGTH) {
    throw invalid(`query has ${query.length} characters; the limit is ${MAX_QUERY_LENGTH}. Keep only its key words.`)
  }
  checkPage(request)
  return withCheckedFilters(request)
}

/** As `checkedSearch`. */
export function checkedList(request: ListRequest): ListRequest {
  checkPage(request)
  return withCheckedFilters(request)
}

/** As `checkedSearch`. Line 0, which a hit in a path has, is the start. */
export function checkedRead({ line = 0, column = 1, ...rest }: ReadRequest): ReadRequest {
  const { note, limit = 1, maxLength = 1 } = rest
  if (note.trim() === '') throw invalid('note is empty. Give a path, title, alias or [[wikilink]].')
  if (note.length > MAX_NOTE_LENGTH) {
    throw invalid(`note has ${note.length} characters; the limit is ${MAX_NOTE_LENGTH}. Give only its path or title.`)
  }
  checkWhole('line', line, 0)
  checkWhole('column', column, 1)
  checkWhole('limit', limit, 1)
  checkWhole('maxLength', maxLength, 1)
  if (column > 1 && line === 0) throw invalid(`column is ${column}, but there is no line. Give the line too.`)
  return { ...rest, ...(line > 0 && { line }), ...(column > 1 && { column }) }
}

function checkPage({ limit, offset = 0 }: Pick<ListRequest, 'limit' | 'offset'>): void {
  checkWhole('limit', limit, 1, MAX_LIMIT)
  checkWhole('offset', offset, 0)
}

function checkWhole(name: string, value: number, min: number, max?: number): void {
  if (Number.isSafeInteger(value) && value >= min && value <= (max ?? value)) return
  throw invalid(`${name} is ${value}. Use a whole number from ${min}${max ? ` to ${max}` : ''}.`)
}

/** Throws `SEARCH_UNSUPPORTED` if `provider` would ignore a part of `request`. */
export function checkFeatures(
  request: Pick<SearchRequest, 'mode' | 'offset' | 'filters'>,
  provider: SearchProvider,
): void {
  const used: [SearchFeature, boolean][] = [
    ['exact', request.mode === 'exact'],
    ['offset', Boolean(request.offset)],
    ['filters', Boolean(request.filters)],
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
