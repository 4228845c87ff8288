import { HarnessError } from '@deepseek-ai/dsh-llm'

/** Every way a search can fail. Programs route on the code; the message is for the model and the user. */
export const SEARCH_ERRORS = {
  SEARCH_ABORTED: 'The caller stopped the call.',
  SEARCH_INVALID_REQUEST: 'An argument is empty, malformed or past a limit.',
  SEARCH_UNSUPPORTED: 'The chosen provider cannot honour a part of the request.',
  SEARCH_DUPLICATE_PROVIDER: 'Two providers have the same id.',
  SEARCH_PROVIDER_UNAVAILABLE: 'No usable provider is registered.',
  SEARCH_PROVIDER_AMBIGUOUS: 'Several providers are usable and none is named.',
  SEARCH_PROVIDER_CONFIGURED_MISSING: 'The named provider is not registered.',
  SEARCH_PROVIDER_CONFIGURED_UNAVAILABLE: 'The named provider is registered but not set up.',
  SEARCH_PROVIDER_ERROR: 'A provider failed in a way that has no code of its own.',
  SEARCH_DEADLINE_EXCEEDED: 'One of several sources had not answered by the deadline.',
  SEARCH_ALL_SOURCES_FAILED: 'Every source failed, for different reasons.',
  SEARCH_ROOT_UNAVAILABLE: 'The notes folder is missing, is not a folder or cannot be read.',
  SEARCH_NOTE_NOT_FOUND: 'No searchable note has that name, or the note has no such heading or line.',
  SEARCH_NOTE_AMBIGUOUS: 'Several notes have that name.',
  SEARCH_INDEX_BUILDING: 'The index is still being built.',
  SEARCH_INVALID_CONFIG: 'A URL, proxy or mapping in the configuration cannot be used.',
  SEARCH_CREDENTIAL_MISSING: 'The named credential is not set.',
  SEARCH_CREDENTIAL_INVALID: 'The credential cannot be read, or cannot be sent in a header.',
  SEARCH_UNAUTHORIZED: 'The server wants a key, or rejects the one sent (401).',
  SEARCH_FORBIDDEN: 'The server refuses this search (403).',
  SEARCH_NOT_FOUND: 'The URL is not a search endpoint (404).',
  SEARCH_RATE_LIMITED: 'The server still limits the rate after the retries (429).',
  SEARCH_REDIRECTED: 'The server answered with a redirect, which is never followed.',
  SEARCH_HTTP_ERROR: 'The server answered with another error status.',
  SEARCH_UNREACHABLE: 'The connection could not be made, or was lost.',
  SEARCH_TIMEOUT: 'A source did not answer in full before its deadline.',
  SEARCH_BAD_RESPONSE: 'The reply is not JSON, or not of the expected shape.',
  SEARCH_RESPONSE_TOO_LARGE: 'The reply is over the size limit.',
} as const

export type SearchErrorCode = keyof typeof SEARCH_ERRORS

/** A coded failure. Its message says what was wrong and what to do. */
export class SearchError extends HarnessError {
  declare readonly code: SearchErrorCode

  constructor(message: string, code: SearchErrorCode, options?: ErrorOptions) {
    super(message, code, options)
  }
}

export function invalid(message: string): SearchError {
  return new SearchError(message, 'SEARCH_INVALID_REQUEST')
}
