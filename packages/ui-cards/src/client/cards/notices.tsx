import {
  IconCloseOutline16,
  IconEllipsisOutline16,
  IconQuestionOutline14,
  IconSearchOutline16,
  IconWarningOutline16,
} from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import type { Remarks } from './meta.ts'
import { counted, type Key, type T } from './texts.ts'

const ICONS = {
  more: IconEllipsisOutline16,
  empty: IconSearchOutline16,
  remark: IconQuestionOutline14,
  skipped: IconWarningOutline16,
  failure: IconWarningOutline16,
  error: IconCloseOutline16,
}

interface NoticeProps {
  readonly kind: keyof typeof ICONS
  readonly title?: string
  readonly children: ReactNode
}

/** A strip that qualifies a result: `title` says what happened, and `children` what to do. */
export function Notice({ kind, title, children }: NoticeProps): ReactNode {
  const Icon = ICONS[kind]
  return (
    <div className="dshs-notice" data-notice={kind}>
      <Icon size={14} />
      <div>
        {title && <strong>{title} </strong>}
        {children}
      </div>
    </div>
  )
}

interface PagingProps {
  readonly offset: number
  readonly shown: number
  readonly total: number
  /** What to do if the whole list is empty. */
  readonly advice: Key
  readonly t: T
}

/** Says so when a page is not the whole list, or is empty. */
export function Paging({ offset, shown, total, advice, t }: PagingProps): ReactNode {
  if (total === 0)
    return (
      <Notice kind="empty" title={t('none')}>
        {t(advice)}
      </Notice>
    )
  if (shown === 0)
    return (
      <Notice kind="empty" title={t('pastEnd')}>
        {t('pastEndAdvice')}
      </Notice>
    )
  if (shown === total) return null
  const last = offset + shown
  return (
    <Notice kind="more" title={t('range', { first: offset + 1, last, total: total.toLocaleString('en') })}>
      {last < total && t('moreAdvice')}
    </Notice>
  )
}

export function RemarkNotices({ remarks, t }: { remarks: Remarks; t: T }): ReactNode {
  const { notices, skipped, skippedCount } = remarks
  const unlisted = skippedCount - skipped.length
  return (
    <>
      {notices.map((notice) => (
        <Notice key={notice} kind="remark">
          {notice}
        </Notice>
      ))}
      {skippedCount > 0 && (
        <Notice kind="skipped">
          <details>
            <summary>
              <strong>{counted(t, 'skipped', skippedCount)}</strong> <span>{t('skippedAdvice')}</span>
            </summary>
            {skipped.map(({ path, reason }, at) => (
              <p key={at}>
                <strong>{path}</strong>: {reason}
              </p>
            ))}
            {unlisted > 0 && <p>{t('skippedMore', { count: unlisted })}</p>}
          </details>
        </Notice>
      )}
    </>
  )
}

/** The row's state for a result that may lack something, so that a folded card shows it too. */
export function stateOf({ skippedCount, notices }: Remarks): 'warning' | undefined {
  return skippedCount > 0 || notices.length > 0 ? 'warning' : undefined
}
