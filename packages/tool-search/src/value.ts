import type { FusedResult, SearchHit, Sourced } from '@dsh-search/search'
import { hitDetails } from '@dsh-search/search/presentation'
import type { KnowledgeSearchValue, Result } from './schema.ts'

/** Copies only the declared fields that are there: DSH refuses any other property, and an `undefined` one. */
export function toValue({
  hits,
  truncated,
  failures,
  skipped,
  skippedCount,
  notices,
}: FusedResult): KnowledgeSearchValue {
  return {
    results: hits.map(toResult),
    truncated,
    ...(failures.length > 0 && { failures: [...failures] }),
    ...(skippedCount > 0 && {
      skipped: skipped.map(({ source, path, reason }) => ({ source, path, reason })),
      skippedCount,
    }),
    ...(notices.length > 0 && { notices: [...notices] }),
  }
}

function toResult(hit: Sourced<SearchHit>): Result {
  const { source, url, title, snippet, publishedAt, path, line } = hit
  return {
    source,
    url,
    ...(title && { title }),
    ...(snippet && { snippet }),
    ...(publishedAt && { publishedAt }),
    ...(path && { path }),
    ...(line !== undefined && { line }),
    ...hitDetails(hit),
  }
}
