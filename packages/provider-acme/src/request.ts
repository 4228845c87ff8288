import type { JsonRequest } from '@dsh-search/http'
import type { SearchRequest } from '@dsh-search/search'
import { invalidConfig, URL_SETTING } from './config.ts'
import type { Mapping, RequestMapping } from './mapping.ts'

/** False if the server could store the search as a document. */
export function isSearchEndpoint({ pathname }: URL, { request, searchPath }: Mapping): boolean {
  return request.method !== 'POST' || !searchPath || searchPath.pattern.test(pathname)
}

/** Throws `SEARCH_INVALID_CONFIG` unless `isSearchEndpoint`. */
export function checkEndpoint(url: URL, mapping: Mapping): void {
  if (!isSearchEndpoint(url, mapping)) {
    throw invalidConfig(
      `The URL is not a search endpoint, and a POST to it could change data. End ${URL_SETTING} in ${mapping.searchPath?.example}.`,
    )
  }
}

/** `query` without what the server would read as syntax. It may be left empty. */
export function plainQuery(query: string, operators?: string): string {
  if (!operators) return query
  try {
    return query.replace(new RegExp(operators, 'gu'), ' ').trim()
  } catch (error) {
    throw invalidConfig(`Correct request.operators. ${(error as SyntaxError).message}.`)
  }
}

/** Fills values, not serialised text, and in one pass: nothing in the query can become structure or a placeholder. */
function fill(template: unknown, call: SearchRequest): unknown {
  if (template === '{limit}') return call.limit
  if (typeof template === 'string')
    return template.replace(/\{(query|limit)\}/g, (_, name: 'query' | 'limit') => String(call[name]))
  if (Array.isArray(template)) return template.map((item) => fill(item, call))
  if (typeof template !== 'object' || template === null) return template
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fill(value, call)]))
}

export function buildRequest(
  endpoint: URL,
  { method, params = {}, body }: RequestMapping,
  call: SearchRequest,
): Pick<JsonRequest, 'url' | 'method' | 'body'> {
  const url = new URL(endpoint)
  for (const [name, value] of Object.entries(params)) url.searchParams.set(name, String(fill(value, call)))
  return { url, method, body: fill(body, call) }
}
