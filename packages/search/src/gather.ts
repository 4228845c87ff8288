import { coded, stopped } from './call.ts'
import { SearchError } from './errors.ts'
import type { SearchResult, Sourced, SourceFailure, SourcesOptions } from './types.ts'

/** Room for a slow API and a retry, and well inside the 60 s that DSH gives `web_search`. */
export const DEFAULT_DEADLINE_MS = 15_000
/** A timer that is set for longer fires at once. */
export const MAX_DEADLINE_MS = 2 ** 31 - 1

interface Gathered {
  readonly answers: Sourced<SearchResult>[]
  readonly failures: SourceFailure[]
}

/**
 * Asks all of `ids` at once, and stops those that miss the deadline. `search` must reject as soon as its signal aborts.
 * Rejects if the caller stops, or if no source answers.
 */
export async function gather(
  ids: readonly string[],
  search: (id: string, signal?: AbortSignal) => Promise<SearchResult>,
  { deadlineMs = DEFAULT_DEADLINE_MS, signal }: SourcesOptions,
): Promise<Gathered> {
  const deadline = new AbortController()
  const timer = ids.length > 1 ? setTimeout(() => deadline.abort(), deadlineMs) : undefined
  const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal
  const outcomes = await Promise.all(
    ids.map((source) =>
      search(source, either).then(
        (result) => ({ source, result, error: undefined }),
        (error: unknown) => ({ source, error: deadline.signal.aborted ? tooSlow(deadlineMs) : coded(source, error) }),
      ),
    ),
  )
  clearTimeout(timer)
  if (signal?.aborted) throw stopped()
  const answers = outcomes.flatMap((each) => (each.error ? [] : [{ ...each.result, source: each.source }]))
  const failures = outcomes.flatMap(({ source, error }) =>
    error ? [{ source, code: error.code, message: error.message }] : [],
  )
  if (answers.length > 0) return { answers, failures }
  throw ids.length === 1 ? outcomes[0]?.error : allFailed(failures)
}

function tooSlow(deadlineMs: number): SearchError {
  return new SearchError(
    `No answer within ${deadlineMs} ms. Search this source alone to wait longer, or raise deadlineMs.`,
    'SEARCH_DEADLINE_EXCEEDED',
  )
}

function allFailed(failures: readonly SourceFailure[]): SearchError {
  const [code, other] = new Set(failures.map((failure) => failure.code))
  const reasons = failures.map(({ source, message }) => `\n${source}: ${message}`).join('')
  return new SearchError(`Every source failed.${reasons}`, code && !other ? code : 'SEARCH_ALL_SOURCES_FAILED')
}
