export type HttpErrorCode =
  | 'ABORTED'
  | 'INVALID_CONFIG'
  | 'UNREACHABLE'
  | 'TIMEOUT'
  | 'REDIRECTED'
  | 'UNAUTHORIZED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'RATE_LIMITED'
  | 'HTTP_ERROR'
  | 'BAD_RESPONSE'
  | 'RESPONSE_TOO_LARGE'

/**
 * The message names the cause. The caller, who knows what its settings are called, adds the fix. There is no `cause`,
 * since the errors beneath may hold headers or the reply.
 */
export class HttpError extends Error {
  override readonly name = 'HttpError'
  readonly code: HttpErrorCode
  /** Of a 4xx or 5xx reply. */
  readonly status?: number

  constructor(message: string, code: HttpErrorCode, status?: number) {
    super(message)
    this.status = status
    this.code = code
  }
}
