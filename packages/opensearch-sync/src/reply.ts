import { SearchError, type SearchErrorCode } from '@dsh-search/search'
import type { Login } from './login.ts'

const STATUS_CODES: Record<number, SearchErrorCode> = {
  401: 'SEARCH_UNAUTHORIZED',
  403: 'SEARCH_FORBIDDEN',
  404: 'SEARCH_NOT_FOUND',
  429: 'SEARCH_RATE_LIMITED',
}

function parse(text: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(text))
  } catch {
    return undefined
  }
}

/** The `error` of a reply or of a bulk item, in words. Quote it before it is shown. */
export function describeError(error: unknown): string {
  if (typeof error === 'string') return error
  const { type, reason } = Object(error)
  return [type, reason].filter(Boolean).join(': ')
}

export function badReply(server: string, what: string): SearchError {
  return new SearchError(`${server} answered with ${what}. Check that --url is OpenSearch.`, 'SEARCH_BAD_RESPONSE')
}

/** The JSON of a successful reply. Throws a `SearchError` for any other. */
export function readReply(server: string, status: number, text: string, login: Login): Record<string, unknown> {
  const body = parse(text)
  if (status < 300) {
    if (body) return body
    throw badReply(server, 'something other than JSON, perhaps a login page')
  }
  const answered = `${server} answered ${status}`
  if (status < 400) {
    throw new SearchError(`${answered}, a redirect, which is never followed. Give the final URL.`, 'SEARCH_REDIRECTED')
  }
  const detail = login.quote(describeError(body?.error))
  const advice = status === 401 || status === 403 ? ` ${login.advice}` : ''
  const message = `${answered}${detail && ` (${detail})`}.${advice}`
  throw new SearchError(message, STATUS_CODES[status] ?? 'SEARCH_HTTP_ERROR')
}

/** A failure below HTTP: DNS, TCP, TLS or the proxy. */
export function connectionError(server: string, { code, message }: NodeJS.ErrnoException, login: Login): SearchError {
  const reason = login.quote(message || String(code))
  const hint = /CERT|SIGNATURE/.test(`${code}`) ? ' For a private certificate authority, set NODE_EXTRA_CA_CERTS.' : ''
  return new SearchError(`The connection to ${server} failed: ${reason}.${hint}`, 'SEARCH_UNREACHABLE')
}
