import { addAbortListener } from 'node:events'
import { SearchError } from './errors.ts'

/**
 * Runs a provider's `work`, and rejects only with a `SearchError`. A stop is `SEARCH_ABORTED` at once, whatever the
 * provider makes of the signal.
 */
export function callProvider<T>(id: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const stop = (): void => reject(stopped())
    if (signal?.aborted) return stop()
    const listener = signal && addAbortListener(signal, stop)
    const run = async (): Promise<T> => work()
    run()
      .then(resolve, (error: unknown) => reject(coded(id, error)))
      .finally(() => listener?.[Symbol.dispose]())
  })
}

/** `error` as a `SearchError`; one without a code is put down to the provider `id`. */
export function coded(id: string, error: unknown): SearchError {
  if (error instanceof SearchError) return error
  const reason = error instanceof Error ? error.message : String(error)
  return new SearchError(`Search provider "${id}" failed: ${reason}`, 'SEARCH_PROVIDER_ERROR', { cause: error })
}

export function stopped(): SearchError {
  return new SearchError('The search was stopped.', 'SEARCH_ABORTED')
}
