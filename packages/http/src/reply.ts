import type { Dispatcher } from 'undici'
import { readText } from './body.ts'
import { HttpError, type HttpErrorCode } from './errors.ts'
import { quote } from './redact.ts'
import { displayUrl } from './url.ts'

const STATUS_CODES: Record<number, HttpErrorCode> = {
  401: 'UNAUTHORIZED',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  429: 'RATE_LIMITED',
}

/** An error's body is only a detail: a slow one must not hide the status or use up the time for a retry. */
const ERROR_BODY_MS = 250

function isMarkup(text: string): boolean {
  return /^\s*</.test(text)
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // The parser's own message quotes a cut of the text, which could be part of a secret.
    const what = isMarkup(text)
      ? 'an HTML page, perhaps a login page, instead of JSON'
      : text.trim()
        ? 'malformed JSON'
        : 'an empty body'
    throw new HttpError(`${where} answered with ${what}.`, 'BAD_RESPONSE')
  }
}

/** The error for a status outside 2xx. It consumes the body. */
export async function statusError(
  reply: Dispatcher.ResponseData,
  url: URL,
  secrets: readonly string[],
): Promise<HttpError> {
  const { statusCode, headers, body } = reply
  const where = displayUrl(url)
  const timer = setTimeout(() => body.destroy(), ERROR_BODY_MS)
  const text = await readText(reply, where).catch(() => '')
  clearTimeout(timer)
  const answered = `${where} answered ${statusCode}`
  if (statusCode < 400) {
    const target = headers.location && URL.parse(String(headers.location), url.href)
    const to = target ? ` to ${quote(displayUrl(target), secrets)}` : ''
    return new HttpError(`${answered}, a redirect${to}. Redirects are never followed.`, 'REDIRECTED')
  }
  const detail = isMarkup(text) ? '' : quote(plainEscapes(text), secrets)
  const wait = headers['retry-after'] ? `, with Retry-After: ${quote(String(headers['retry-after']), secrets)}` : ''
  return new HttpError(
    `${answered}${wait}${detail && ` (${detail})`}.`,
    STATUS_CODES[statusCode] ?? 'HTTP_ERROR',
    statusCode,
  )
}

/** JSON has many ways to escape a character. Writing it again leaves the one that redaction knows. */
function plainEscapes(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text))
  } catch {
    return text
  }
}

/** A failure below HTTP: DNS, TCP, TLS or the proxy. */
export function connectionError(error: unknown, where: string, secrets: readonly string[]): HttpError {
  const { code, message } = error as NodeJS.ErrnoException
  const reason = quote(code === 'ECONNREFUSED' ? 'connection refused' : message || String(code), secrets)
  if (code === 'UND_ERR_INVALID_ARG')
    return new HttpError(`The request to ${where} cannot be sent: ${reason}.`, 'INVALID_CONFIG')
  const hint = /CERT|SIGNATURE/.test(String(code))
    ? ' For a private certificate authority, set NODE_EXTRA_CA_CERTS.'
    : ''
  return new HttpError(`The connection to ${where} failed: ${reason}.${hint}`, 'UNREACHABLE')
}
