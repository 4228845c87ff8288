import type { Dispatcher } from 'undici'

// undici's own retry handler does not fit: its wait cannot be aborted, and it retries before a long Retry-After is up.

const MAX_RETRIES = 2
const FIRST_BACKOFF_MS = 200
const RETRIED_STATUSES = new Set([429, 502, 503, 504])

/** Milliseconds to wait before the next try, or `undefined` if there is none. `retries` have been made so far. */
export function retryDelay({ statusCode, headers }: Dispatcher.ResponseData, retries: number): number | undefined {
  if (retries >= MAX_RETRIES || !RETRIED_STATUSES.has(statusCode)) return undefined
  const header = String(headers['retry-after'])
  const asked = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()
  // Jitter keeps concurrent calls from coming back together.
  const backoff = FIRST_BACKOFF_MS * 2 ** retries * (0.5 + Math.random() / 2)
  return Math.max(asked || 0, backoff)
}
