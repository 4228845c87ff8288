import { HttpError, type HttpErrorCode } from '@dsh-search/http'
import { SearchError } from '@dsh-search/search'
import { URL_SETTING } from './config.ts'

const FIXES: Record<HttpErrorCode, string> = {
  ABORTED: '',
  INVALID_CONFIG: `Correct that setting. The endpoint is ${URL_SETTING}.`,
  UNREACHABLE: `Check that the server is up, and check ${URL_SETTING}, the VPN, HTTPS_PROXY and NO_PROXY.`,
  TIMEOUT: 'Try again, or raise timeoutMs.',
  REDIRECTED: `Set ${URL_SETTING} to the final endpoint. If that is a login page, the API needs a valid key.`,
  UNAUTHORIZED: '',
  FORBIDDEN: '',
  NOT_FOUND: `Set ${URL_SETTING} to the search endpoint itself, with its path.`,
  RATE_LIMITED: 'Wait before searching again.',
  HTTP_ERROR: 'After a 5xx status, try again later. After a 4xx, check that preset and request describe this API.',
  BAD_RESPONSE: `Check that ${URL_SETTING} is the JSON endpoint, and that the key gets past any sign-on gateway.`,
  RESPONSE_TOO_LARGE: 'Use a lower limit, or ask for fewer fields in request.',
}

/** HTTP's statuses for a request that is too long, and Lucene's words for a query with too many terms. */
const TOO_LONG = /answered (?:413|414|431)\b|maxClauseCount|too[_ ]many[_ ](?:nested[_ ])?clauses/

function fixFor({ code, message }: HttpError, refusalAdvice: string): string {
  if (code === 'UNAUTHORIZED' || code === 'FORBIDDEN') return refusalAdvice
  if (code === 'HTTP_ERROR' && TOO_LONG.test(message)) return 'Shorten the query to its key words.'
  return FIXES[code]
}

/** An `HttpError` as a `SearchError` that ends with the fix. `refusalAdvice` is the fix for a 401 or 403. */
export function explain(error: unknown, refusalAdvice: string): unknown {
  if (!(error instanceof HttpError)) return error
  const fix = fixFor(error, refusalAdvice)
  return new SearchError(`${error.message} ${fix}`.trim(), `SEARCH_${error.code}`)
}
