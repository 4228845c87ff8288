import type { ReactNode } from 'react'
import type { CallProps } from './call.ts'
import { Entry, Line } from './entry.tsx'
import type { Hit } from './meta.ts'
import type { T } from './texts.ts'

const MATCHES = ['partial', 'weak', 'meaning'] as const

/** Hits grouped by note or page: the groups in order of their best hit, and each in the order of its lines. */
export function Hits({ hits, call }: { hits: readonly Hit[]; call: CallProps }): ReactNode {
  const groups = Map.groupBy(hits, ({ source, path, url }) => JSON.stringify([source, path ?? url]))
  return (
    <ul className="dshs-list">
      {Array.from(groups, ([key, group]) => {
        const lines = group.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
        const { url, path, title, source, publishedAt } = group[0] as Hit
        return (
          <Entry key={key} {...{ url, path, title, source, call }} details={[publishedAt?.split('T')[0]]}>
            {lines.map((hit, at) => (
              <HitLine key={at} hit={hit} above={lines[at - 1]} t={call.t} />
            ))}
          </Entry>
        )
      })}
    </ul>
  )
}

function HitLine({ hit, above, t }: { hit: Hit; above?: Hit; t: T }): ReactNode {
  const { line, page, heading } = hit
  const match = MATCHES.find((known) => known === hit.match)
  return (
    <>
      {heading && heading !== above?.heading && <div className="dshs-heading">{heading}</div>}
      <Line at={page ? t('page', { page }) : line === 0 ? '' : line}>
        {line === 0 ? <i>{t('pathHit')}</i> : highlighted(hit)}{' '}
        {match && (
          <span className="dshs-match" title={t(`${match}.hint`)}>
            {t(match)}
          </span>
        )}
      </Line>
    </>
  )
}

/** The whole snippet, once, whatever the ranges are. */
function highlighted({ snippet = '', highlights = [] }: Hit): ReactNode[] {
  const parts: ReactNode[] = []
  let done = 0
  for (const [from, end] of highlights.toSorted(([a], [b]) => a - b)) {
    const start = Math.max(from, done)
    if (end <= start) continue
    parts.push(snippet.slice(done, start), <mark key={start}>{snippet.slice(start, end)}</mark>)
    done = end
  }
  return [...parts, snippet.slice(done)]
}
