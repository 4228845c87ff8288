import assert from 'node:assert/strict'
import { MAX_LIMIT } from '../request.ts'
import type { SearchHit, SearchRequest } from '../types.ts'
import type { Mounted } from './mount.ts'

/** A running provider, and a word that has several hits in it. */
export interface Subject extends Mounted {
  readonly query: string
}

export type Check = (subject: Subject) => Promise<void>

/** No source holds this word, or one near it. */
export const ABSENT = 'zqxjkvwpfh'

/** The hits for the subject's query, or for `changes` to that request. */
export async function hitsOf(
  { provider, query }: Subject,
  changes?: Partial<SearchRequest>,
): Promise<readonly SearchHit[]> {
  return (await provider.search({ query, limit: MAX_LIMIT, ...changes })).hits
}

/** As `hitsOf`, but fails on a list so short that a check of it would prove nothing. */
export async function severalHits(subject: Subject, changes?: Partial<SearchRequest>): Promise<readonly SearchHit[]> {
  const hits = await hitsOf(subject, changes)
  assert(
    hits.length >= 2 && hits.length < MAX_LIMIT,
    `"${subject.query}" has ${hits.length} hits. The checks need a query with 2 to ${MAX_LIMIT - 1}.`,
  )
  return hits
}

export function urlsOf(hits: readonly SearchHit[]): string[] {
  return hits.map(({ url }) => url)
}
