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
  SEARCH_ROOT_UNAVAILABLE: 'The notes folder is missing, is not a folder or cannot be read.',
  SEARCH_INDEX_BUILDING: 'The index is still being built.',
} as const

export type SearchErrorCode = keyof typeof SEARCH_ERRORS

/** A coded failure. Its message says what was wrong and what to do. */
export class SearchError extends HarnessError {
  declare readonly code: SearchErrorCode

  constructor(message: string, code: SearchErrorCode, options?: ErrorOptions) {
    super(message, code, options)
  }
}
