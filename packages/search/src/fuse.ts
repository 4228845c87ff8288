import type { FusedResult, SearchHit, SearchResult, Sourced } from './types.ts'

/** The usual constant of reciprocal rank fusion: agreement between sources outweighs a few ranks in one. */
const RRF_K = 60

interface Entry {
  hit: Sourced<SearchHit>
  rank: number
  score: number
}

/** Merges the answers of several sources, and keeps what each said about its own gaps. */
export function fuse(answers: readonly Sourced<SearchResult>[], limit: number): Omit<FusedResult, 'failures'> {
  const hits = ranked(answers)
  return {
    hits: hits.slice(0, limit),
    truncated: hits.length > limit || answers.some(({ truncated }) => truncated),
    skipped: answers.flatMap(({ source, skipped = [] }) => skipped.map((file) => ({ ...file, source }))),
    skippedCount: answers.reduce((sum, { skipped = [], skippedCount = skipped.length }) => sum + skippedCount, 0),
    notices: answers.flatMap(({ source, notices = [] }) => notices.map((notice) => `${source}: ${notice}`)),
  }
}

/**
 * A URL scores once per source, and is shown as the source that ranks it best gave it. Weak hits come last, since they
 * are a source's filler. A tie goes to a whole match, and then to the source that is listed first.
 */
function ranked(answers: readonly Sourced<SearchResult>[]): Sourced<SearchHit>[] {
  const entries = new Map<string, Entry>()
  for (const { source, hits } of answers) {
    const seen = new Set<string>()
    for (const hit of hits) {
      if (seen.has(hit.url)) continue
      const rank = seen.add(hit.url).size
      const earlier = entries.get(hit.url)
      const best = earlier && earlier.rank <= rank ? earlier : { hit: { ...hit, source }, rank }
      entries.set(hit.url, { ...best, score: (earlier?.score ?? 0) + 1 / (RRF_K + rank) })
    }
  }
  const is = ({ hit }: Entry, match: SearchHit['match']): number => Number(hit.match === match)
  return [...entries.values()]
    .sort((a, b) => is(a, 'weak') - is(b, 'weak') || b.score - a.score || is(a, 'partial') - is(b, 'partial'))
    .map(({ hit }) => hit)
}
