import { IconRightUpOutline14 } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import { filePath, webAddress } from './address.ts'
import type { CallProps } from './call.ts'

interface EntryProps {
  readonly url: string
  /** A note's. Without one, the entry is a page of some other source. */
  readonly path?: string
  readonly title?: string
  readonly source?: string
  readonly details?: readonly (string | false | undefined)[]
  readonly call: CallProps
  readonly children?: ReactNode
}

/** One note or page, above its lines. A click anywhere on it opens it. */
export function Entry({ source, details = [], children, ...target }: EntryProps): ReactNode {
  const site = target.path ? undefined : (webAddress(target.url)?.host ?? (target.title && target.url))
  return (
    <li className="dshs-entry">
      <div className="dshs-head">
        <Name {...target} />
        <span className="dshs-details">{[site, ...details].filter(Boolean).join(' · ')}</span>
        {source && <span className="dshs-source">{source}</span>}
      </div>
      {children}
    </li>
  )
}

function Name({ url, path, title, call: { openFile, t } }: EntryProps): ReactNode {
  const file = path && filePath(url)
  if (file) {
    const nameStart = path.lastIndexOf('/') + 1
    return (
      <button type="button" className="dshs-name" title={t('openNote', { path: file })} onClick={() => openFile(file)}>
        <span>{path.slice(0, nameStart)}</span>
        {path.slice(nameStart)}
      </button>
    )
  }
  const href = webAddress(url)?.href
  const name = path || title || url
  if (!href) return <span className="dshs-name">{name}</span>
  return (
    <a className="dshs-name" href={href} title={href} target="_blank" rel="noopener noreferrer">
      {name} <IconRightUpOutline14 size={8} />
    </a>
  )
}

/** A line of an entry, beside its number. */
export function Line({ at, children }: { at?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="dshs-line">
      {at !== undefined && <span className="dshs-at">{at}</span>}
      <div>{children}</div>
    </div>
  )
}
